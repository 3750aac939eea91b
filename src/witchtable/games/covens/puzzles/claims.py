"""The steps of a puzzle's reasoning, as values that can be checked. `wording.py` words them.

A `leg` is one card's movement as the seat saw it, and `kinds` are the cards that are counted
together, such as all the witches.
"""

from typing import Literal

from witchtable.games.covens.advice.claims import Claim
from witchtable.games.covens.knowledge.movements import Movement
from witchtable.games.covens.rules.cards import Card, Cards, Suit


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
