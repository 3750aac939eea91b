"""Reading a seat's history, and what the board shows of it."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from witchtable.core.rules import Event
from witchtable.games.covens.knowledge.memory.holding import Seen
from witchtable.games.covens.knowledge.memory.sentences import story_of
from witchtable.games.covens.knowledge.memory.tracker import Leg, Tracker
from witchtable.games.covens.knowledge.movements import Movement, movement_in
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.cards import KINDS, Card, Cards, full_deck
from witchtable.games.covens.rules.talk import Proposed
from witchtable.games.covens.rules.view import View

_MOST_CARDS_SPREAD = 5
_MOST_STACKS = 6

Stacks = tuple[tuple[Seen, int], ...]
"""Cards in the order that they came, each with its number of copies."""


class TownMemory(Struct, frozen=True, cache_hash=True):
    shown: Stacks
    since: Stacks
    left_unseen: int
    """How many of those that may have left did so."""
    story: str


class Arrow(Struct, frozen=True, cache_hash=True):
    """A face-down move. A swap has no `target`."""

    number: int
    how: str
    source: int
    target: int | None
    cards: tuple[Card | None, ...]
    """Where they are known. In a swap: the one that was left, then the one that was found."""


class Woods(Struct, frozen=True):
    kinds: Cards
    """It holds one of these."""
    was: Card | None
    """The last card that was known to be there, if that has been taken since."""


class Memory(Struct, frozen=True):
    towns: tuple[TownMemory, ...]
    arrows: tuple[Arrow, ...]
    woods: Woods
    unaccounted: Cards
    plans: tuple[Proposed, ...]
    """The last plan to gather, and each town's last promise to hide a card."""


class Reader:
    """It keeps its place, so that a live page pays only for the news."""

    def __init__(self, rituals: int) -> None:
        self.events_read = 0
        self._in_play = Counter(full_deck(rituals))
        self._first_woods: Cards = KINDS
        self._last_in_woods: Card | None = None
        self._tracker: Tracker | None = None
        self._ended: Tracker | None = None
        self._plans: dict[int | None, Proposed] = {}
        self._towns: dict[object, TownMemory] = {}
        self._memory: Memory | None = None

    def read(self, events: Iterable[Event]) -> None:
        for event in events:
            self.events_read += 1
            if isinstance(event, e.HandsShown):
                self._begin(event.hands)
            elif isinstance(event, e.RoundBegan):
                self._ended, self._tracker = self._tracker, None
            elif isinstance(event, Proposed) and event.plan in ("gather", "hide"):
                self._plans[(event.town or event.seat) if event.plan == "hide" else None] = event
                self._memory = None
            elif not isinstance(event, e.Drew | e.Gathered) and (moved := movement_in(event)):
                self._follow(moved)

    def memory(self, view: View) -> Memory | None:
        """There is none until the hands are shown, or once the game is over."""
        if self._tracker is None or view.phase == "over":
            return None
        memory = self._memory = self._memory or self._remember(self._tracker)
        if view.to_deal:
            unseen = Counter(memory.unaccounted) - Counter(view.to_deal)
            return replace(memory, unaccounted=tuple(unseen.elements()))
        return memory

    def _begin(self, shown: tuple[Cards, ...]) -> None:
        woods = self._ended.woods_at_census(shown) if self._ended else self._first_woods
        self._tracker = Tracker(shown, Counter(self._in_play), woods)
        self._plans, self._towns, self._memory = {}, {}, None
        self._note_the_woods(self._tracker)

    def _follow(self, moved: Movement) -> None:
        known = [card for card in moved.cards if card]
        if moved.target == "revealed":
            self._in_play.subtract(known)
        elif moved.source == "revealed":
            self._in_play.update(known)
        if self._tracker is None:
            self._first_woods = tuple(known) or KINDS
        elif moved.how != "free":
            for place in self._tracker.follow(moved):
                self._towns.pop(place, None)
            self._memory = None
            self._note_the_woods(self._tracker)

    def _note_the_woods(self, tracker: Tracker) -> None:
        known = (leg.card for leg in reversed(tracker.legs) if leg.target == "woods" and leg.card)
        self._last_in_woods = next(known, self._last_in_woods)

    def _remember(self, tracker: Tracker) -> Memory:
        towns = range(1, len(tracker.shown) + 1)
        self._towns = {town: self._towns.get(town) or _town(tracker, town) for town in towns}
        moves = groupby([leg for leg in tracker.legs if leg.arrow], attrgetter("arrow"))
        woods = tracker.places["woods"].kinds
        return Memory(
            tuple(self._towns.values()),
            tuple([_arrow(list(legs)) for _, legs in moves]),
            Woods(woods, self._last_in_woods if len(woods) > 1 else None),
            tracker.unaccounted(),
            tuple(self._plans.values()),
        )


def memory_of(view: View, history: Iterable[Event]) -> Memory | None:
    """For a position, as in `memory_of(sight.view, sight.history)`."""
    reader = Reader(view.options.rituals)
    reader.read(history)
    return reader.memory(view)


def _town(tracker: Tracker, town: int) -> TownMemory:
    now = tracker.places[town]
    cards = now.cards()
    story = story_of(town, tracker.shown[town - 1], tracker.legs, now)
    stacks = _stacked(cards)
    shown = sum(not seen.is_new for seen, _ in stacks)
    left_unseen = sum(seen.fate != "gone" for seen in cards) - now.size
    return TownMemory(stacks[:shown], stacks[shown:], left_unseen, story)


def _stacked(cards: list[Seen]) -> Stacks:
    """So as to fit a phone, a long row stacks its copies, and a longer one drops its numbers."""
    if len(cards) <= _MOST_CARDS_SPREAD:
        return tuple([(seen, 1) for seen in cards])
    if len(set(cards)) > _MOST_STACKS:
        cards = [replace(seen, came_by=0, left_by=0) for seen in cards]
    return tuple(Counter(cards).items())


def _arrow(legs: list[Leg]) -> Arrow:
    first = legs[0]
    assert isinstance(first.source, int)
    target = first.target if isinstance(first.target, int) else None
    return Arrow(first.arrow, first.how, first.source, target, tuple([leg.card for leg in legs]))
