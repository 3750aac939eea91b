"""How large a table may grow. A refusal comes before anything is played, so it costs little."""

from collections import Counter
from typing import Any
from weakref import WeakKeyDictionary

import msgspec

from witchtable.core import limits
from witchtable.core.errors import IllegalMove
from witchtable.core.game import Game
from witchtable.core.notes import Note, Sit
from witchtable.core.rules import Entry
from witchtable.tables.table import Table

# More than one action can add, so that the record of a full story can still be imported.
_SPARE_BYTES = limits.MEGABYTE
_SPARE_MOVES = 100


class _Tally:
    """What a record holds. Each entry is counted once, and again only if it may have changed."""

    def __init__(self) -> None:
        self.size = 0
        self.remarks: Counter[int] = Counter()
        self.seat_changes: Counter[int] = Counter()
        self.counted = 0
        self.amended: dict[int, Entry] = {}

    def catch_up(self, game: Game[Any]) -> None:
        for place, old in self.amended.items():
            self.size += _size(game.entries(place)[0]) - _size(old)
        self.amended = {}
        if new := game.entries(self.counted):
            self.size += _size(new) + 3 * len(new)  # a record has one a line, indented
            for note in (entry for entry in new if isinstance(entry, Note)):
                (self.seat_changes if isinstance(note, Sit) else self.remarks)[note.seat] += 1
        self.counted = game.position


# By game and not by table, because a table that takes entries back gets a new game.
_tallies: WeakKeyDictionary[Game[Any], _Tally] = WeakKeyDictionary()


def check_room_in_story(table: Table[Any]) -> None:
    if table.game.position > limits.MOST_STORY_MOVES - _SPARE_MOVES:
        raise _full(f"{limits.MOST_STORY_MOVES:,} moves and notes")
    check_room_for_text(table)


def check_room_for_text(table: Table[Any]) -> None:
    if _tally(table).size > limits.LARGEST_RECORD - _SPARE_BYTES:
        raise _full(f"{limits.LARGEST_RECORD / limits.MEGABYTE:g} MB")


def check_room_to_talk(table: Table[Any], seat: int) -> None:
    """Each seat has its own share, so that nobody can use up another's."""
    if _tally(table).remarks[seat] >= limits.MOST_REMARKS:
        raise IllegalMove(
            f"A seat can make {limits.MOST_REMARKS:,} remarks in a game, and yours has. "
            "You can still play."
        )


def check_seat_may_change(table: Table[Any], seat: int) -> None:
    if _tally(table).seat_changes[seat] >= limits.MOST_SEAT_CHANGES:
        raise IllegalMove(
            f"That seat has changed hands {limits.MOST_SEAT_CHANGES:,} times, which is the limit."
        )


def notice_amendments(table: Table[Any]) -> None:
    """They are measured at the next check, when it is known whether they were saved."""
    if tally := _tallies.get(table.game):
        known = {place: old for place, old in table.amended.items() if place < tally.counted}
        tally.amended = known | tally.amended


def _tally(table: Table[Any]) -> _Tally:
    if (tally := _tallies.get(table.game)) is None:
        tally = _tallies[table.game] = _Tally()
    tally.catch_up(table.game)
    return tally


def _size(entries: object) -> int:
    return len(msgspec.json.format(msgspec.json.encode(entries), indent=0))


def _full(limit: str) -> IllegalMove:
    return IllegalMove(
        f"This story is full: the limit is {limit}. It can still be read and exported. "
        "Begin a new one to go on."
    )
