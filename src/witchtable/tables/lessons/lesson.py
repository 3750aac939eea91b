"""A lesson as it is packaged."""

from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct

from witchtable.core.notes import Note
from witchtable.core.rules import Entry
from witchtable.games import loads

LessonName = Literal["town", "hunter", "story"]


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    says: str
    """What has happened, and why the next move is a good one."""
    asks: str
    meanwhile: str = ""
    """Said while the others move, before this step."""
    look: bool = False
    """The Hunter's look at a Census, which is no move of the record."""


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    seat: int
    steps: tuple[Step, ...]
    closing: str
    before_closing: str = ""
    begins: int = 0
    """How many moves are made before the learner arrives."""
    free: tuple[str, ...] = ()
    """The keys of a move that the learner may fill as they like, since nothing later needs them."""


class Beat(NamedTuple):
    move: Entry
    notes: list[Entry]
    """Talk or writing that follows it."""


class Lesson(Struct, frozen=True):
    name: LessonName
    game: str
    options: dict[str, Any]
    script: Script
    beats: list[Beat]

    def essence(self, move: Entry) -> Mapping[str, Any]:
        written: dict[str, Any] = msgspec.to_builtins(move)
        return {key: value for key, value in written.items() if key not in self.script.free}

    def is_learners(self, move: Entry) -> bool:
        return getattr(move, "seat", None) == self.script.seat


@cache
def lesson_named(name: LessonName) -> Lesson:
    folder = resources.files(__package__)
    game = loads((folder / f"{name}.json").read_bytes())
    beats: list[Beat] = []
    for entry in game.entries():
        if isinstance(entry, Note):
            beats[-1].notes.append(entry)
        else:
            beats.append(Beat(entry, []))
    script = msgspec.toml.decode((folder / f"{name}.toml").read_bytes(), type=Script)
    return Lesson(name, game.name, game.options, script, beats)
