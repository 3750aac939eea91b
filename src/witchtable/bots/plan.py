"""The towns' plan for a round: which suit to gather, and in which town.

It follows from what everyone saw and heard at the Census, so bot towns need share no secret.
"""

from msgspec import Struct

from witchtable.bots.tally import last_census
from witchtable.core.rules import Event
from witchtable.covens.cards import SUITS, Card, Suit
from witchtable.covens.talk import Proposed


class Plan(Struct, frozen=True):
    suit: Suit
    gatherer: int

    def wants(self, card: Card) -> bool:
        return card in (self.suit, "wild")


def plan_for(history: tuple[Event, ...]) -> Plan:
    """The last plan proposed at this Census; failing that, the most promising one."""
    hands, since = last_census(history)
    for event in reversed(since):
        match event:
            case Proposed(
                plan="gather", card="love" | "nature" | "crystal" as suit, town=int(town)
            ):
                if 0 < town <= len(hands):
                    return Plan(suit, town)

    def promise(plan: Plan) -> tuple[int, int, int]:
        held = [sum(map(plan.wants, hand)) for hand in hands]
        return sum(held), held[plan.gatherer - 1], len(hands[plan.gatherer - 1])

    return max(
        (Plan(suit, town) for suit in SUITS for town in range(1, len(hands) + 1)), key=promise
    )
