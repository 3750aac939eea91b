"""The towns' plan for a round: which suit to gather, and in which town.

It follows from what everyone saw and heard at the Census, so bot towns need share no secret.
"""

from collections import Counter
from functools import lru_cache

from msgspec import Struct

from witchtable.core.game import Sight
from witchtable.core.rules import Event
from witchtable.covens.cards import SUITS, Card, Cards, Suit
from witchtable.covens.history import last_census
from witchtable.covens.talk import Proposed
from witchtable.covens.view import View


class Plan(Struct, frozen=True):
    suit: Suit
    gatherer: int

    def wants(self, card: Card) -> bool:
        return card in (self.suit, "wild")


def plan_for(history: tuple[Event, ...]) -> Plan:
    """The last plan proposed at this Census; failing that, the obvious one."""
    hands, since = last_census(history)
    heard = (plan for event in reversed(since) if (plan := plan_in(event, len(hands))))
    return next(heard, None) or obvious_plan(hands)


def plan_in(event: Event, towns: int) -> Plan | None:
    match event:
        case Proposed(plan="gather", card="love" | "nature" | "crystal" as suit, town=int(town)):
            return Plan(suit, town) if 0 < town <= towns else None
    return None


@lru_cache(maxsize=64)
def obvious_plan(hands: tuple[Cards, ...]) -> Plan:
    def promise(plan: Plan) -> tuple[int, int, int]:
        held = [sum(map(plan.wants, hand)) for hand in hands]
        return sum(held), held[plan.gatherer - 1], len(hands[plan.gatherer - 1])

    return max(
        (Plan(suit, town) for suit in SUITS for town in range(1, len(hands) + 1)), key=promise
    )


def wished_first(sight: Sight[View]) -> int | None:
    """The town that others want to go first, by their votes or else by their talk."""
    votes = Counter(town.nominated for town in sight.view.towns if town.nominated)
    talk = reversed(last_census(sight.history)[1])
    proposed = (each.town for each in talk if isinstance(each, Proposed) and each.plan == "first")
    wishes = (*(town for town, _ in votes.most_common()), *proposed)
    return next((town for town in wishes if town and town <= len(sight.view.towns)), None)
