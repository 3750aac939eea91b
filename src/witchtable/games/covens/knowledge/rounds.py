"""A round as one seat saw it: the hands at its Census, and every movement of a card since."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from witchtable.core.rules import Event
from witchtable.games.covens.knowledge.history import from_last_census
from witchtable.games.covens.knowledge.movements import Movement, movement_in
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.cards import Card, Cards, full_deck


class Round(Struct, frozen=True, cache_hash=True):
    """What was seen, with nothing deduced. `Round()` is the setup, which has no Census."""

    number: int = 0
    shown: tuple[Cards, ...] = ()
    revealed: Cards = ()
    """The cards that lay before the Hunter at the Census."""
    movements: tuple[Movement, ...] = ()
    is_over: bool = False
    refills: tuple[Movement, ...] = ()
    """What empty hands drew once it was over, before the next showing of the hands."""
    previous: "Round | None" = None

    @property
    def towns(self) -> range:
        return range(1, len(self.shown) + 1)

    @property
    def travels(self) -> int:
        """How many gifts, answers and swaps there have been."""
        return next((each.number for each in reversed(self.movements) if each.number), 0)

    def after(self, events: Iterable[Event]) -> "Round":
        """The round in play after these events, which may be a later one."""
        now = self
        for event in events:
            if isinstance(event, e.HandsShown):
                now = Round(now.number + 1, event.hands, now.revealed_now(), previous=now)
            elif isinstance(event, e.RoundBegan):
                now = replace(now, is_over=True)
            elif (movement := movement_in(event)) and movement.target != "undealt":
                now = now.with_movement(movement)
        return now

    def with_movement(self, movement: Movement) -> "Round":
        if self.is_over:
            return replace(self, refills=(*self.refills, movement))
        if movement.how in ("give", "answer", "swap", "more"):
            movement = movement._replace(number=self.travels + (movement.how != "more"))
        return replace(self, movements=(*self.movements, movement))

    def revealed_now(self) -> Cards:
        """The cards that lie before the Hunter."""
        cards = Counter(self.revealed)
        for movement in self.movements:
            if movement.target == "revealed":
                cards.update(filter(None, movement.cards))
            elif movement.source == "revealed":
                cards.subtract(filter(None, movement.cards))
        return tuple(cards.elements())

    def arrivals(self, town: int) -> tuple[Card | None, ...]:
        """The cards that a town got at the Arrival."""
        came = (each for each in self.movements if each.target == town)
        return tuple([each.card for each in came if each.how in ("draw", "deal")])

    def last_seen_in_woods(self) -> tuple[Card | None, bool]:
        """The last card that the seat saw go into the woods, and whether it is surely there."""
        hidden = [each.card for each in self.movements if each.target == "woods"]
        if card := next(filter(None, reversed(hidden)), None):
            return card, hidden[-1] is not None
        card, is_there = self.previous.last_seen_in_woods() if self.previous else (None, False)
        return card, is_there and not hidden

    def woods_at_census(self) -> Card | None:
        """The card in the woods at the Census, if the seat saw it go there."""
        card, is_there = self.previous.last_seen_in_woods() if self.previous else (None, False)
        return card if is_there else None

    def unseen_before_travel(self, rituals: int) -> Cards:
        """The cards that the seat had not seen in a hand, in the woods or before the Hunter."""
        seen = [self.revealed, *self.shown, *map(self.arrivals, self.towns)]
        cards = Counter(full_deck(rituals))
        cards.subtract(card for each in (*seen, [self.woods_at_census()]) for card in each if card)
        return tuple(cards.elements())


def round_of(history: Sequence[Event]) -> Round:
    """The round in play at the end of a seat's history."""
    recent = from_last_census(history)
    if len(recent) == len(history):
        return Round().after(history)
    return _at_census(tuple(history[: len(history) - len(recent) + 1])).after(recent[1:])


@lru_cache(maxsize=256)  # so that each decision reads only its own round
def _at_census(history: tuple[Event, ...]) -> Round:
    return round_of(history[:-1]).after(history[-1:])
