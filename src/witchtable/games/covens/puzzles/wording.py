"""A puzzle's claims in sentences. Nothing is worked out here."""

from collections.abc import Sequence

from witchtable.core.words import counted, listed, number, sentence
from witchtable.games.covens.advice.claims import HARMLESS
from witchtable.games.covens.advice.wording import names_of
from witchtable.games.covens.knowledge.movements import Movement
from witchtable.games.covens.puzzles import claims as c
from witchtable.games.covens.rules.cards import Cards, card_name, cards_name
from witchtable.games.covens.rules.names import Names


def step_text(claim: c.PuzzleStep, names: Names) -> str:
    """One step of the reasoning."""
    match claim:
        case c.Began(town, cards, unseen):
            more = f", and {counted(unseen, 'unseen card')}" if unseen else ""
            return f"{names.title(town)} began with {cards_name(cards)}{more}."
        case c.BeganWithCount(town, kinds, count):
            return f"{names.title(town)} began with {_counted(count, kinds)}."
        case c.BeganOnlyIn(towns, kinds):
            who = f"Only {listed(map(names.of, towns))}" if towns else "No town"
            return f"{who} began with {_one(kinds)}."
        case c.WoodsBegan(card):
            return f"The woods began with {card_name(card)}."
        case c.NoneUnseen(kinds, in_woods):
            so = ", so the woods did not begin with one" if in_woods else ""
            return f"No unseen card is {_one(kinds)}{so}."
        case c.AllUnseen(kinds):
            return f"Every unseen card is {_one(kinds)}."
        case c.Saw(leg):
            return _saw(leg, names)
        case c.Stayed(leg, kinds, count):
            left = f"In {_moves([leg.number])}, {_source(leg, names)} parted with only one card"
            return f"{left}, so at least {_counted(count, kinds)} stayed."
        case c.HadNone(leg, kinds, later):
            deed = "leave in the woods" if leg.how == "leave" else "give"
            had = f"{_source(leg, names)} had no {_noun(kinds)} to {deed}"
            too_late = f" {sentence(_moves([later]))} came too late for that." if later else ""
            return f"In {_moves([leg.number])}, {had}.{too_late}"
        case c.Carried(leg, kinds, was):
            return f"So {_card_on(leg, names)} was {'' if was else 'not '}{_one(kinds)}."
        case c.Forced(leg, kinds, only_card):
            one, many = names_of(kinds)
            held = f"{names.title(int(leg.source))} then held only {one if only_card else many}"
            return f"{held}, so {_card_on(leg, names)} was {one}."
        case c.NoOtherWay(leg, card):
            so = f"so {_card_on(leg, names)} was {card_name(card)}"
            return f"{names.title(int(leg.target))} had no other way to get it, {so}."
        case c.KeptOnlyCopy(leg, card, could_be):
            card_was = listed(map(card_name, could_be), "or") or f"not {card_name(card)}"
            kept = f"{names.title(int(leg.source))} had only one {_noun((card,))}, and kept it"
            return f"{kept}. So {_card_on(leg, names)} was {card_was}."
        case c.CannotHold(town, card):
            return f"So {names.of(town)} cannot hold {card_name(card)}."
        case c.SureToHold(town, kinds):
            return f"So {names.of(town)} is sure to hold {_one(kinds)}."
        case c.HoldsOnly("woods", kinds):
            return f"So the card in the woods is {_one(kinds)}."
        case c.HoldsOnly(int(town), kinds):
            return f"So {names.of(town)} holds only {names_of(kinds)[1]}."
        case c.HoldsAtMost(despite=moves):
            return f"{f'Even after {_moves(moves)},' if moves else 'So'} {_at_most(claim, names)}"
        case c.AllButOneWitches(town, size):
            return (
                f"So {names.of(town)} holds {number(size)} cards, and at most one is not a witch."
            )
        case c.OnlySuit(suit):
            return f"Only {suit} has enough witches in play for a coven."
        case c.CouldHaveCoven(town):
            return f"That leaves {names.of(town)}, who could have got the rest since."
        case c.Suppose(town, card):
            return f"Suppose that you hunt {names.of(town)}, and find {card_name(card)}."
        case c.InThatCase(town):
            return f"In that case, {names.of(town)} holds only witches."
        case c.HuntPlan(first, second, 2):
            return f"Hunt {names.of(first)} and then {names.of(second)}, for the last two witches."
        case c.HuntPlan(first, second) if first == second:
            again = "If that misses, only witches are left, so hunt there again."
            return f"Hunt {names.of(first)}. {again}"
        case c.HuntPlan(first, second):
            return f"Hunt {names.of(first)}, and if that misses, {names.of(second)}."
        case c.OwnHand(kinds, witches, harmless, others):
            besides = f", and also {cards_name(others)}" if others else ""
            cover = _counted(harmless, HARMLESS)
            return f"You hold {_counted(witches, kinds)} and {cover}{besides}."
        case c.AskingKeepsCover():
            return "Asking keeps all of your cover, whichever card comes."
        case c.CanSpare(card, True):
            return f"You can spare {card_name(card)}, which is one card fewer to be caught by."
        case c.CanSpare(card):
            return f"You can spare {card_name(card)}, and keep the coven whole."
        case c.Covered(town, size, harmless):
            some = f"{number(harmless)} of {names.whose(town)} {number(size)} cards"
            cover = f"at least {some} {'is' if harmless == 1 else 'are'} cover"
            return f"{names.does(town, 'end')} with a coven, and {cover}."
    raise TypeError(f"No puzzle takes the step {claim!r}")


def fault_text(claim: c.PuzzleFault, names: Names) -> str:
    """Why an answer is wrong."""
    match claim:
        case c.Saw(leg):
            return _saw(leg, names)
        case c.HoldsAtMost():
            return _at_most(claim, names)
        case c.TooFewCards(town, size):
            return f"{names.title(town)} holds only {counted(size, 'card')}."
        case c.CouldHaveKept(town, card):
            return f"{names.title(town)} began with {card_name(card)}, and could have kept it."
        case c.CouldHaveGot(town, card, ()):
            return (
                f"{names.title(town)} began with an unseen card, which could be {card_name(card)}."
            )
        case c.CouldHaveGot(town, card, moves):
            return f"{names.title(town)} could have got {card_name(card)} through {_moves(moves)}."
        case c.CouldHoldJust(town, cards, moves):
            who = f"After {_moves(moves)}, {names.of(town)}" if moves else names.title(town)
            return f"{who} could be holding just {cards_name(cards)}."
        case c.CouldTurnUp(town, card, then):
            return f"You could find {card_name(card)} with {names.of(town)}{_AFTERWARDS[then]}."
        case c.CouldMissNext(town, card, second, miss):
            missed = card_name(miss) + ("" if town == second else f" with {names.of(second)}")
            return f"You could find {card_name(card)} with {names.of(town)}, and then {missed}."
        case c.FallsShort():
            return _falls_short(claim, names)


_AFTERWARDS = {
    None: "",
    "empty": ", who would then have no cards left",
    "shielded": ", whom the spell would then shield",
}


def _falls_short(claim: c.FallsShort, names: Names) -> str:
    cover = ("only " if claim.count else "") + _counted(claim.count, HARMLESS)
    too_many = f"{counted(claim.count, 'card')}, which is too many"
    left = {"coven": "no coven", "cover": cover, "size": too_many}[claim.of]
    if claim.got:
        return f"You could get {card_name(claim.got)}, and be left with {left}."
    verb = "leaves" if claim.town == names.reader else "could leave"
    return f"That {verb} {names.of(claim.town)} with {left}."


def _saw(leg: Movement, names: Names) -> str:
    card = card_name(leg.card)
    match leg.how:
        case "reveal":
            return f"The first hunt found {card} with {_source(leg, names)}."
        case "rehome":
            return f"The Townsfolk from the first hunt went to {names.of(int(leg.target))}."
        case "leave":
            return f"You left {card} in the woods in {_moves([leg.number])}."
        case "take":
            return f"You took {card} from the woods in {_moves([leg.number])}."
    gave = f"{_source(leg, names)} gave {names.of(int(leg.target))} {card}"
    return f"In {_moves([leg.number])}, {gave}."


def _card_on(leg: Movement, names: Names) -> str:
    when = f"in {_moves([leg.number])}"
    if leg.how == "leave":
        return f"the card that {_source(leg, names)} left in the woods {when}"
    got = "took from the woods" if leg.how == "take" else "got"
    return f"the card that {names.of(int(leg.target))} {got} {when}"


def _source(leg: Movement, names: Names) -> str:
    return names.of(int(leg.source))


def _at_most(claim: c.HoldsAtMost, names: Names) -> str:
    held = _counted(claim.count, claim.kinds)
    return f"{names.of(claim.town)} holds {'at most ' if claim.count else ''}{held}."


def _one(kinds: Cards) -> str:
    return names_of(kinds)[0]


def _noun(kinds: Cards) -> str:
    return _one(kinds).partition(" ")[2]


def _counted(count: int, kinds: Cards) -> str:
    return counted(count, _noun(kinds), names_of(kinds)[1]) if count else f"no {_noun(kinds)}"


def _moves(numbers: Sequence[int]) -> str:
    return f"Move{'s' * (len(numbers) > 1)} {listed(map(str, numbers))}"
