"""Guided starts. Each is a record in its game's `lessons/`, with the coach's words in TOML."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from witchtable.core import registry
from witchtable.core.catalogue import load, rules_of
from witchtable.core.errors import BadOptions
from witchtable.core.game import Game
from witchtable.core.notes import Note
from witchtable.core.rules import Entry
from witchtable.core.shapes import quoted
from witchtable.core.words import listed


class Instruction(Struct, frozen=True, forbid_unknown_fields=True):
    says: str
    """What has happened, and why the next move is a good one."""
    asks: str
    meanwhile: str = ""
    """Said while the others move, before this one is given."""
    look: bool = False
    """It asks the learner only to look and go on, which is no move of the record."""


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    seat: int
    steps: tuple[Instruction, ...]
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
    name: str
    game: Game[Any]
    script: Script
    beats: list[Beat]

    def essence(self, move: Entry) -> Mapping[str, Any]:
        written: dict[str, Any] = msgspec.to_builtins(move)
        return {key: value for key, value in written.items() if key not in self.script.free}

    def is_learners(self, move: Entry) -> bool:
        return getattr(move, "seat", None) == self.script.seat


@cache
def lesson_named(game: str, name: str) -> Lesson:
    scripts = {path.stem: path for path in sorted(registry.folder_of(game).glob("lessons/*.toml"))}
    if name not in scripts:
        has = f"it has {listed(map(quoted, scripts))}" if scripts else "it has none"
        raise BadOptions(f"{rules_of(game).title} has no lesson {quoted(name)}: {has}.")
    played = load(scripts[name].with_suffix(".json"))
    beats: list[Beat] = []
    for entry in played.entries():
        if isinstance(entry, Note):
            beats[-1].notes.append(entry)
        else:
            beats.append(Beat(entry, []))
    return Lesson(name, played, msgspec.toml.decode(scripts[name].read_bytes(), type=Script), beats)
