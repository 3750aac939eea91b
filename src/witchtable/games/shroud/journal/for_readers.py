"""A story without the keys that merge its copies.

Histories and uids are made from hashes of earlier wordings, against which a reader could try names.
"""

import hashlib
from typing import Any, TypeVar

from msgspec.structs import replace

from witchtable.core.entries import entry_json
from witchtable.core.game import Game, rules_in
from witchtable.core.notes import Redo, Versioned, Write, Wrote
from witchtable.core.records import record_json
from witchtable.core.rules import Entry, Event
from witchtable.games.shroud.journal.story import Story
from witchtable.games.shroud.rules.notes import SubjectNote, SubjectNoted

E = TypeVar("E", bound=Event)


def readers_record(game: Game[Any]) -> str:
    """It opens as a story of its own, in which each entry's uid is just its place."""
    entries = game.entries()
    places = {it.uid: str(at) for at, it in enumerate(entries) if isinstance(it, SubjectNote)}

    def renamed(uid: str) -> str:
        return uid and places.get(uid, "gone")

    def plain(entry: Entry) -> Entry:
        if isinstance(entry, Versioned):
            entry = replace(entry, versions={}, rivals=())
        match entry:
            case Write(links=links):
                ties = {typed: renamed(uid) for typed, uid in links.items() if typed in entry.text}
                return replace(entry, uid="", links=ties)
            case SubjectNote():
                return replace(
                    entry, uid=renamed(entry.uid), merged_into=renamed(entry.merged_into)
                )
            case Redo():
                return replace(entry, elsewhere=())
        return entry

    moves = [entry_json(plain(each)) for each in entries]
    # Without an id it could be merged into its original, which would double the notes.
    own_id = hashlib.sha256("".join(moves).encode()).hexdigest()[:32]
    return record_json(game.name, rules_in(game).version, game.options, moves, own_id)


def readers_event(event: E) -> E:
    if isinstance(event, SubjectNoted):
        return replace(event, uid="", merged_into="")
    return replace(event, links=()) if isinstance(event, Wrote) else event


def readers_story(story: Story) -> Story:
    lists = {
        name: {place: readers_event(each) for place, each in getattr(story, name).items()}
        for name in ("characters", "places", "threads")
    }
    return replace(story, **lists, merged={})
