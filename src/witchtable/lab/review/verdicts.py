"""What a review says of one choice."""

from msgspec import Struct

from witchtable.covens.cards import Card
from witchtable.lab.review.claims import Reason


class HandOdds(Struct, frozen=True):
    """One hand at a hunt, as far as the Hunter could know it."""

    town: int
    reveals: dict[Card, float]
    """The chance that a hunt there turns up each kind."""
    coven: float
    witch: float
    """That it turns up any real witch."""


class Verdict(Struct, frozen=True):
    place: int
    """Of the move, in the record."""
    seat: int
    played: str
    better: str | None
    why: str | None
    cost: float
    """How much of its side's chance to win the move gave away, against the better one."""
    odds: list[HandOdds]
    reasons: list[Reason] = []
    """The claims that `why` puts into words."""
