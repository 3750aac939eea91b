"""The towns' plan for a round: which suit to gather, and in which town.

It follows from what everyone saw at the Census, so bot towns agree without sharing a secret.
"""

from msgspec import Struct

from witchtable.bots.tally import last_census
from witchtable.core.rules import Event
from witchtable.covens.cards import SUITS, Card, Suit


class Plan(Struct, frozen=True):
    suit: Suit
    gatherer: int

    def wants(self, card: Card) -> bool:
        return card in (self.suit, "wild")


def plan_for(history: tuple[Event, ...]) -> Plan:
    hands, _ = last_census(history)

    def promise(plan: Plan) -> tuple[int, int, int]:
        held = [sum(map(plan.wants, hand)) for hand in hands]
        return sum(held), held[plan.gatherer - 1], len(hands[plan.gatherer - 1])

    return max(
        (Plan(suit, town) for suit in SUITS for town in range(1, len(hands) + 1)), key=promise
    )
