"""What the board draws of a round for one seat."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from witchtable.core.rules import Event
from witchtable.games.covens.knowledge.hand_bounds import TrackedCard
from witchtable.games.covens.knowledge.movements import Movement, joined
from witchtable.games.covens.knowledge.possibilities import Knowledge, LiveKnowledge
from witchtable.games.covens.knowledge.rounds import Round
from witchtable.games.covens.knowledge.sentences import story_of
from witchtable.games.covens.rules.cards import KINDS, Card, Cards
from witchtable.games.covens.rules.events import HandsShown
from witchtable.games.covens.rules.talk import Proposed
from witchtable.games.covens.rules.view import View

_MOST_CARDS_SPREAD = 5
_MOST_STACKS = 6

Stacks = tuple[tuple[TrackedCard, int], ...]
"""Cards in the order that they came, each with its number of copies."""


class TownMemory(Struct, frozen=True, cache_hash=True):
    shown: Stacks
    since: Stacks
    left_unseen: int
    """How many of those that may have left did so."""
    story: str


class Woods(Struct, frozen=True):
    kinds: Cards
    """It holds one of these."""
    was: Card | None
    """The last card that was known to be there, if that has been taken since."""


class Memory(Struct, frozen=True):
    towns: tuple[TownMemory, ...]
    arrows: tuple[Movement, ...]
    """The gifts, answers and swaps, with every card that is known filled in."""
    woods: Woods
    unaccounted: Cards
    plans: tuple[Proposed, ...]
    """The last plan to gather, and each town's last promise to hide a card."""


class Reader:
    """Builds a `Memory` from a growing history, so that a live page pays only for the news."""

    def __init__(self, rituals: int) -> None:
        self.events_read = 0
        self._rituals, self._round = rituals, Round()
        self._known: LiveKnowledge | None = None
        self._plans: dict[int | None, Proposed] = {}
        self._towns: dict[object, TownMemory] = {}
        self._memory: Memory | None = None

    def read(self, events: Iterable[Event]) -> None:
        news = list(events)
        self.events_read += len(news)
        self._round = self._round.after(news)
        for event in news:
            if isinstance(event, HandsShown):
                self._plans = {}
            elif isinstance(event, Proposed) and event.plan in ("gather", "hide"):
                self._plans[(event.town or event.seat) if event.plan == "hide" else None] = event
                self._memory = None

    def memory(self, view: View) -> Memory | None:
        """The memory now, or None before the hands are shown and once the game is over."""
        if not self._round.shown or self._round.is_over or view.phase == "over":
            return None
        known = self._known = self._known or LiveKnowledge(self._round, self._rituals)
        for place in known.catch_up(self._round):
            self._towns.pop(place, None)
            self._memory = None
        memory = self._memory = self._memory or self._remember(known)
        if view.to_deal:
            unseen = Counter(memory.unaccounted) - Counter(view.to_deal)
            return replace(memory, unaccounted=tuple(unseen.elements()))
        return memory

    def _remember(self, known: Knowledge) -> Memory:
        towns = known.round.towns
        self._towns = {town: self._towns.get(town) or _town(known, town) for town in towns}
        movements = enumerate(known.round.movements)
        woods = tuple([kind for kind in KINDS if known.bounds("woods", (kind,))[1]])
        return Memory(
            tuple(self._towns.values()),
            joined(_filled_in(known, at, each) for at, each in movements if each.number),
            Woods(woods, known.last_known_in_woods() if len(woods) > 1 else None),
            known.unaccounted(),
            tuple(self._plans.values()),
        )


def memory_of(view: View, history: Iterable[Event]) -> Memory | None:
    """The memory of one position, as in `memory_of(sight.view, sight.history)`."""
    reader = Reader(view.options.rituals)
    reader.read(history)
    return reader.memory(view)


def town_memory(cards: list[TrackedCard], size: int, story: str) -> TownMemory:
    """A town's row. So as to fit a phone, a long one stacks its copies."""
    stacks = Counter(cards).items() if len(cards) > _MOST_CARDS_SPREAD else [(c, 1) for c in cards]
    return TownMemory(
        shown=tuple([stack for stack in stacks if not stack[0].is_new]),
        since=tuple([stack for stack in stacks if stack[0].is_new]),
        left_unseen=sum(card.fate != "gone" for card in cards) - size,
        story=story,
    )


def _town(known: Knowledge, town: int) -> TownMemory:
    cards = known.cards_through(town)
    if len(set(cards)) > _MOST_STACKS:  # without their numbers, more of them stack
        cards = [replace(card, came_by=0, left_by=0) for card in cards]
    return town_memory(cards, known.size(town), story_of(town, known))


def _filled_in(known: Knowledge, at: int, movement: Movement) -> Movement:
    def card(found: bool) -> Card | None:
        kinds = known.kinds_moved(at, found)
        return kinds[0] if len(kinds) == 1 else None

    found = card(True) if movement.how == "swap" else None
    return movement._replace(cards=(card(False),), found=found)
