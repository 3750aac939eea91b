"""What reviews and puzzles assert, as values that can be checked. `wording/` words them."""

from typing import Final, Literal

from msgspec import Struct

from witchtable.games.covens.knowledge.movements import Movement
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


# The steps of a puzzle's reasoning. A `leg` is one card's movement as the seat saw it, and `kinds`
# are the cards that are counted together, such as all the witches.


class Began(Claim, frozen=True, tag="began"):
    """A town began Travel with these cards, and so many more that the seat did not see."""

    town: int
    cards: Cards
    unseen: int


class BeganWithCount(Claim, frozen=True, tag="began_with_count"):
    town: int
    kinds: Cards
    count: int


class BeganOnlyIn(Claim, frozen=True, tag="began_only_in"):
    """These towns began Travel with such a card, and no others did."""

    towns: tuple[int, ...]
    kinds: Cards


class WoodsBegan(Claim, frozen=True, tag="woods_began"):
    card: Card


class NoneUnseen(Claim, frozen=True, tag="none_unseen"):
    """No such card is unaccounted for, so none arrived unseen, or none lay in the woods."""

    kinds: Cards
    in_woods: bool


class AllUnseen(Claim, frozen=True, tag="all_unseen"):
    """Every card that is unaccounted for is of these kinds."""

    kinds: Cards


class Saw(Claim, frozen=True, tag="saw"):
    leg: Movement


class Stayed(Claim, frozen=True, tag="stayed"):
    """At least so many stayed in the town that the leg left."""

    leg: Movement
    kinds: Cards
    count: int


class HadNone(Claim, frozen=True, tag="had_none"):
    """The town that the leg left had no such card then."""

    leg: Movement
    kinds: Cards
    later: int | None = None
    """A move that reached it only afterwards."""


class Carried(Claim, frozen=True, tag="carried"):
    """The leg's card was, or was not, of these kinds."""

    leg: Movement
    kinds: Cards
    was: bool = True


class Forced(Claim, frozen=True, tag="forced"):
    """The town that the leg left held only these kinds, so the leg carried one."""

    leg: Movement
    kinds: Cards
    only_card: bool


class NoOtherWay(Claim, frozen=True, tag="no_other_way"):
    """The leg carried this card, since the town that it reached was later seen to have one."""

    leg: Movement
    card: Card


class KeptOnlyCopy(Claim, frozen=True, tag="kept_only_copy"):
    """The town that the leg left kept its only such card, so the leg carried another."""

    leg: Movement
    card: Card
    could_be: Cards
    """The other kinds that it held, if they are known."""


class CannotHold(Claim, frozen=True, tag="cannot_hold"):
    town: int
    card: Card


class SureToHold(Claim, frozen=True, tag="sure_to_hold"):
    town: int
    kinds: Cards


class HoldsOnly(Claim, frozen=True, tag="holds_only"):
    place: int | Literal["woods"]
    kinds: Cards


class HoldsAtMost(Claim, frozen=True, tag="holds_at_most"):
    town: int
    kinds: Cards
    count: int
    despite: tuple[int, ...] = ()
    """The moves that may have brought it more."""


class AllButOneWitches(Claim, frozen=True, tag="all_but_one_witches"):
    town: int
    size: int


class OnlySuit(Claim, frozen=True, tag="only_suit"):
    """No other suit has enough witches in play for a coven."""

    suit: Suit


class CouldHaveCoven(Claim, frozen=True, tag="could_have_coven"):
    town: int


class Suppose(Claim, frozen=True, tag="suppose"):
    """The steps up to the next `InThatCase` assume that a hunt here turns up this card."""

    town: int
    card: Card


class InThatCase(Claim, frozen=True, tag="in_that_case"):
    """The town then holds only witches."""

    town: int


class HuntPlan(Claim, frozen=True, tag="hunt_plan"):
    first: int
    second: int
    captures: int
    """How many are needed."""


class OwnHand(Claim, frozen=True, tag="own_hand"):
    """The seat holds so many witches of a coven, so many harmless cards, and these others."""

    kinds: Cards
    witches: int
    harmless: int
    others: Cards


class AskingKeepsCover(Claim, frozen=True, tag="asking_keeps_cover"):
    pass


class CanSpare(Claim, frozen=True, tag="can_spare"):
    card: Card
    lessens_risk: bool


class Covered(Claim, frozen=True, tag="covered"):
    """After the right move, a town holds a coven and so much cover. It is the puzzle's goal."""

    town: int
    size: int
    harmless: int


# Why an answer to a puzzle is wrong.


class TooFewCards(Claim, frozen=True, tag="too_few_cards"):
    town: int
    size: int


class CouldHaveKept(Claim, frozen=True, tag="could_have_kept"):
    town: int
    card: Card


class CouldHaveGot(Claim, frozen=True, tag="could_have_got"):
    """By way of these moves, or at the Arrival if there are none."""

    town: int
    card: Card
    moves: tuple[int, ...]


class CouldHoldJust(Claim, frozen=True, tag="could_hold_just"):
    town: int
    cards: Cards
    after: tuple[int, ...]
    """The moves that would have taken away what is sought."""


class CouldTurnUp(Claim, frozen=True, tag="could_turn_up"):
    """The first hunt could turn up a card that ends the plan, at once or by what follows."""

    town: int
    card: Card
    then: Literal["empty", "shielded"] | None = None


class CouldMissNext(Claim, frozen=True, tag="could_miss_next"):
    """The first hunt could turn up one card, and the second could then `miss`."""

    town: int
    card: Card
    second: int
    miss: Card


class FallsShort(Claim, frozen=True, tag="falls_short"):
    """The move could leave the coven's town with no coven, too little cover or too many cards."""

    town: int
    of: Literal["coven", "cover", "size"]
    count: int = 0
    """Of the cover, or of all the cards."""
    got: Card | None = None
    """The card that would have come to the seat."""


PuzzleStep = (
    Began
    | BeganWithCount
    | BeganOnlyIn
    | WoodsBegan
    | NoneUnseen
    | AllUnseen
    | Saw
    | Stayed
    | HadNone
    | Carried
    | Forced
    | NoOtherWay
    | KeptOnlyCopy
    | CannotHold
    | SureToHold
    | HoldsOnly
    | HoldsAtMost
    | AllButOneWitches
    | OnlySuit
    | CouldHaveCoven
    | Suppose
    | InThatCase
    | HuntPlan
    | OwnHand
    | AskingKeepsCover
    | CanSpare
    | Covered
)
PuzzleFault = (
    Saw
    | HoldsAtMost
    | TooFewCards
    | CouldHaveKept
    | CouldHaveGot
    | CouldHoldJust
    | CouldTurnUp
    | CouldMissNext
    | FallsShort
)
