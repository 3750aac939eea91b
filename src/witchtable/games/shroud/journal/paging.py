"""A journal in pages, so that no story is too long to open. A page costs the same in any story."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from witchtable.core.game import Game, entry_at, events_at
from witchtable.core.notes import Versioned, Write, Wrote
from witchtable.core.rules import Event
from witchtable.core.versions import now
from witchtable.games.shroud.journal.moments import (
    Anchors,
    Block,
    begins_a_block,
    blocks_of,
    is_in_the_journal,
)

_PAGE = 400
"""In entries. A paragraph also counts as one more for each `_CHARACTERS` of its text."""
_CHARACTERS = 250
_MOST_GROWTH = 3


class Page(Struct, frozen=True):
    blocks: list[Block]
    first: int
    """The place at which it begins."""
    earlier: int | None
    """The place that is read just before it, unless it is the first page."""
    later: int | None
    """The place that is read just after it, unless it is the last."""


class Pager:
    """Keeps a game's places in reading order as it grows. An index is one into that order."""

    def __init__(self, game: Game[Any]) -> None:
        self._game = game
        self._anchors = Anchors()
        self._order: list[int] = []

    def page(self, at: int | None = None, showing: Page | None = None) -> Page:
        """The page around a place in the record, or else the last.

        One that is `showing` keeps its bounds until it is far too large, so that what is
        written on it pushes nothing off it.
        """
        self._catch_up()
        end = len(self._order)
        if showing:
            start = self._index(showing.first)
            stop = end if showing.later is None else self._index(showing.later)
            if self._reach(range(start, stop), _MOST_GROWTH * _PAGE) is None:
                return self._between(start, stop)
            if showing.later is None:
                at = None
        last = self._back_from(end, _PAGE)
        middle = end if at is None else self._index(at)
        if middle >= last:
            return self._between(last, end)
        full = self._reach(range(middle, last), _PAGE // 2)
        stop = last if full is None else self._cut(range(full + 1, last), last)
        return self._between(self._back_from(middle, _PAGE // 2), stop)

    def read_after(self, place: int, most: int) -> Iterator[tuple[int, Event]]:
        """What the journal has next, from at most that many entries."""
        self._catch_up()
        start = self._index(place) + 1
        for index in range(start, min(start + most, len(self._order))):
            yield from self._told(index)

    def last_first(self) -> Iterator[int]:
        self._catch_up()
        return reversed(self._order)

    def in_order(self, places: Iterable[int]) -> list[int]:
        self._catch_up()
        return sorted(places, key=self._anchors.rank)

    def spot_for(self, after: int | None, seen: int | None = None) -> tuple[int, tuple[int, ...]]:
        """The `after` and `order` of a new paragraph that is to follow a place, or to come last.

        Even then, it comes before any move that is past the position that its writer had `seen`.
        """
        self._catch_up()
        if after is not None and 0 <= after < self._game.position:
            anchor, order, _ = self._anchors.rank(after)
            return anchor, (order[0] if order else 0, now())
        for place in reversed(self._order):
            entry, (anchor, order, _) = entry_at(self._game, place), self._anchors.rank(place)
            is_read = isinstance(entry, Write) or not isinstance(entry, Versioned)
            if is_read and (seen is None or anchor < seen):
                return anchor, (max(now(), order[0] + 1 if order else 0),)
        return -1, (now(),)

    def _catch_up(self) -> None:
        known = len(self._order)
        for place, entry in enumerate(self._game.entries(known), known):
            if isinstance(entry, Write) and entry.after is not None:
                self._anchors.add(place, entry)
                insort(self._order, place, key=self._anchors.rank)
            else:
                self._order.append(place)

    def _index(self, place: int) -> int:
        return bisect_left(self._order, self._anchors.rank(place), key=self._anchors.rank)

    def _told(self, index: int) -> list[tuple[int, Event]]:
        place = self._order[index]
        return [(place, it) for it in events_at(self._game, place) if is_in_the_journal(it)]

    def _reach(self, indices: Iterable[int], room: int) -> int | None:
        """Where the room is used up, if it ever is."""
        for index in indices:
            if told := self._told(index):
                event = told[0][1]
                room -= 1 + (len(event.text) // _CHARACTERS if isinstance(event, Wrote) else 0)
                if room <= 0:
                    return index
        return None

    def _cut(self, indices: Iterable[int], otherwise: int) -> int:
        """The first of these at which a page can begin without splitting a block."""
        cuts = (at for at in indices if (told := self._told(at)) and begins_a_block(told[0][1]))
        return next(cuts, otherwise)

    def _back_from(self, stop: int, room: int) -> int:
        full = self._reach(reversed(range(stop)), room)
        return 0 if full is None else self._cut(range(full, 0, -1), 0)

    def _between(self, start: int, stop: int) -> Page:
        blocks = blocks_of(each for index in range(start, stop) for each in self._told(index))
        earlier = self._first_shown(reversed(range(start)))
        later = self._first_shown(range(stop, len(self._order)))
        return Page(blocks, self._order[start] if start else 0, earlier, later)

    def _first_shown(self, indices: Iterable[int]) -> int | None:
        return next((self._order[index] for index in indices if self._told(index)), None)
