"""The towns' plan for a round: which suit to gather, and in which town.

It follows from what everyone saw and heard at the Census, so bot towns need share no secret.
"""

from collections import Counter
from functools import lru_cache

from msgspec import Struct

from witchtable.core.game import Sight
from witchtable.core.rules import Event
from witchtable.games.covens.knowledge.history import last_census
from witchtable.games.covens.rules.cards import SUITS, Card, Cards, Suit, living_suits
from witchtable.games.covens.rules.talk import Proposed
from witchtable.games.covens.rules.view import View


class Plan(Struct, frozen=True):
    suit: Suit
    gatherer: int

    def wants(self, card: Card) -> bool:
        return card in (self.suit, "wild")


def plan_for(sight: Sight[View]) -> Plan:
    """The last plan proposed at this Census for a living suit; failing that, the obvious one."""
    (hands, since), captured = last_census(sight.history), sight.view.captured
    heard = (plan for event in reversed(since) if (plan := plan_in(event, len(hands))))
    living = (plan for plan in heard if plan.suit in living_suits(captured))
    return next(living, None) or plain_plans(hands, captured)[0]


def plan_in(event: Event, towns: int) -> Plan | None:
    match event:
        case Proposed(plan="gather", card="love" | "nature" | "crystal" as suit, town=int(town)):
            return Plan(suit, town) if 0 < town <= towns else None
    return None


@lru_cache(maxsize=64)
def plain_plans(hands: tuple[Cards, ...], captured: Cards) -> tuple[Plan, ...]:
    """Those that a person would think of, from the most obvious down."""

    def promise(plan: Plan) -> tuple[int, int, int]:
        held = [sum(map(plan.wants, hand)) for hand in hands]
        return sum(held), held[plan.gatherer - 1], len(hands[plan.gatherer - 1])

    suits, towns = living_suits(captured) or SUITS, range(1, len(hands) + 1)
    plans = (Plan(suit, town) for suit in suits for town in towns)
    return tuple(sorted(plans, key=promise, reverse=True))


def wished_first(sight: Sight[View]) -> int | None:
    """The town that others want to go first, by their votes or else by their talk."""
    votes = Counter(town.nominated for town in sight.view.towns if town.nominated)
    talk = last_census(sight.history)[1]
    latest = {each.plan: each for each in talk if isinstance(each, Proposed)}
    wishes: list[int | None] = [town for town, _ in votes.most_common()]
    if first := latest.get("first"):
        wishes.append(first.town)
    if "fetch" in latest and (hide := latest.get("hide")):  # or there is nothing to fetch yet
        wishes.append(hide.town or hide.seat)
    return next((town for town in wishes if town and town <= len(sight.view.towns)), None)
