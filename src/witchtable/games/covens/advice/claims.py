"""What a review asserts, as values that can be checked. `review/voice.py` words them."""

from typing import Final, Literal

from msgspec import Struct

from witchtable.games.covens.rules.cards import Card, Cards, Suit

Measure = Literal["witch", "fake", "ritual", "coven", "pair"]
"""That a hunt in a hand turns up such a card, or that the hand holds a coven, or most of one."""
HARMLESS: Final[Cards] = ("townsfolk", "ritual")
"""The cards that a hunt can turn up without burying the hand."""


class Claim(Struct, frozen=True, tag_field="claim"):
    pass


class Link(Struct, frozen=True):
    """A movement as one hand met it, in the API's form. A card of None was not seen."""

    how: Literal["arrive", "receive", "send", "swap", "reveal", "rehome", "bury"]
    card: Card | None = None
    other: int | None = None
    """The town at the other end of a pass."""
    found: Card | None = None
    """In a swap, the card that came back."""
    could_be: Cards = ()
    """For a card that was passed or found unseen: the kinds that fit what was seen, if known."""


class Chain(Claim, frozen=True, tag="chain"):
    """A hand from the Census on, and how many cards of some kinds it must therefore hold."""

    town: int
    shown: Cards
    links: tuple[Link, ...]
    size: int
    kinds: Cards
    least: int
    most: int


class Odds(Struct, frozen=True):
    town: int
    chance: float
    """Exactly 0 or 1 only if that follows from the rules, whatever the towns' habits."""


class Contrast(Claim, frozen=True, tag="contrast"):
    """What sets two moves apart: in the hands that they hunt, or else just after each is made."""

    measure: Measure
    played: Odds
    better: Odds
    hunting: bool
    asking: bool
    """One move asks for a card, the answer matters, and the most helpful one is assumed."""
    captured: Cards
    rituals: int


class SureWin(Claim, frozen=True, tag="sure_win"):
    """After the better move, or as that move, a hunt here wins however the cards lie and fall."""

    town: int
    hunts: int
    """The most that it takes."""


class Planned(Claim, frozen=True, tag="planned"):
    """The towns had said where they would gather a suit, and the better move makes use of that."""

    suit: Suit
    town: int


class RealHand(Claim, frozen=True, tag="held"):
    """A hand as it really was, after the step."""

    town: int
    cards: Cards
    changed: bool
    """By this step."""


class Coven(Claim, frozen=True, tag="coven"):
    """One that stood after the step."""

    town: int
    suit: Suit


class TurnedUp(Claim, frozen=True, tag="turned_up"):
    town: int
    card: Card
    hand: Cards
    """As it was hunted."""
    captured: Cards
    rituals: int
    """Both as they were before."""


class Drawn(Claim, frozen=True, tag="drawn"):
    """A run of cards from the deck, and the witches among them."""

    count: int
    witches: Cards


class WoreHat(Claim, frozen=True, tag="wore_hat"):
    town: int


class Spelled(Claim, frozen=True, tag="spell"):
    effect: str


Reason = SureWin | Contrast | Planned | Chain
Fact = TurnedUp | Drawn | WoreHat | Spelled | RealHand | Coven


class HandOdds(Struct, frozen=True):
    """The chances about one hand, as far as a seat can know them."""

    town: int
    reveals: dict[Card, float]
    """The chance that a hunt there turns up each kind."""
    coven: float
    witch: float
    """That it turns up any real witch."""
