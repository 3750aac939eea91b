"""A puzzle's claims in sentences. Nothing is worked out here."""

from collections.abc import Sequence

from witchtable.core.words import counted, listed, number
from witchtable.games.covens.advice import claims as c
from witchtable.games.covens.advice.wording import names_of
from witchtable.games.covens.knowledge.movements import Movement
from witchtable.games.covens.rules.cards import Cards, card_name, cards_name, coven_in


def step_text(claim: c.PuzzleStep, seat: int) -> str:
    """One step of the reasoning, as it is told to the puzzle's seat."""
    match claim:
        case c.Began(town, cards, unseen):
            more = f", and {counted(unseen, 'unseen card')}" if unseen else ""
            return f"Town {town} began Travel with {cards_name(cards)}{more}."
        case c.BeganWithCount(town, kinds, count):
            return f"Town {town} began Travel with {_counted(count, kinds)}."
        case c.BeganOnlyIn(towns, kinds):
            who = f"Only {listed(f'Town {town}' for town in towns)}" if towns else "No town"
            return f"{who} began Travel with {_one(kinds)}."
        case c.WoodsBegan(card):
            return f"The woods held {card_name(card)} when Travel began."
        case c.NoneUnseen(kinds, True):
            return f"The Unseen cards include no {_noun(kinds)}, so the woods began without one."
        case c.NoneUnseen(kinds):
            so = "so none can have arrived out of your sight"
            return f"The Unseen cards include no {_noun(kinds)}, {so}."
        case c.AllUnseen(kinds):
            return f"Each of the Unseen cards is {_one(kinds)}."
        case c.Saw(leg):
            return _saw(leg)
        case c.Stayed(leg, kinds, count):
            took = f"Arrow {leg.number} took only one card from Town {leg.source}"
            return f"{took}, so at least {_counted(count, kinds)} stayed."
        case c.HadNone(leg, kinds, later):
            deed = "leave in the woods" if leg.how == "leave" else "pass on"
            said = f"At arrow {leg.number}, Town {leg.source} had no {_noun(kinds)} to {deed}"
            return f"{said}: arrow {later} reached it only afterwards." if later else f"{said}."
        case c.Carried(leg, kinds, was):
            return f"So {_card_on(leg)} was {'' if was else 'not '}{_one(kinds)}."
        case c.Forced(leg, kinds, only_card):
            one, many = names_of(kinds)
            held = f"Town {leg.source} then held only {one if only_card else many}"
            return f"{held}, so {_card_on(leg)} was {one}."
        case c.NoOtherWay(leg, card):
            so = f"so {_card_on(leg)} was {card_name(card)}"
            return f"Town {leg.target} had no other way to get it, {so}."
        case c.KeptOnlyCopy(leg, card, could_be):
            card_was = listed(map(card_name, could_be), "or") or f"not {card_name(card)}"
            kept = f"Town {leg.source} had kept its only {_noun((card,))}"
            return f"{kept}, so {_card_on(leg)} was {card_was}."
        case c.CannotHold(town, card):
            return f"So Town {town} cannot hold {card_name(card)}."
        case c.SureToHold(town, kinds):
            return f"So Town {town} is sure to hold {_one(kinds)}."
        case c.HoldsOnly("woods", kinds):
            return f"So the card in the woods is {_one(kinds)}."
        case c.HoldsOnly(town, kinds):
            return f"So Town {town} holds only {names_of(kinds)[1]}."
        case c.HoldsAtMost(despite=arrows):
            return f"{f'Even with {_arrows(arrows)},' if arrows else 'So'} {_at_most(claim)}"
        case c.AllButOneWitches(town, size):
            return f"So Town {town} holds {number(size)} cards, and at most one is not a witch."
        case c.OnlySuit(suit):
            return f"Only {suit} has enough witches in play for a coven."
        case c.CouldHaveCoven(town):
            return f"That leaves Town {town}, which could have got the rest since."
        case c.Suppose(town, card):
            return f"Suppose that you hunt Town {town}, and it turns up {card_name(card)}."
        case c.InThatCase(town):
            return f"In that case, Town {town} holds only witches."
        case c.HuntPlan(first, second, 2):
            return f"Hunt Town {first} and then Town {second}, for the last two captures."
        case c.HuntPlan(first, second) if first == second:
            return f"Hunt Town {first}. If that misses, only witches are left, so hunt there again."
        case c.HuntPlan(first, second):
            return f"Hunt Town {first}, and if that misses, Town {second}."
        case c.OwnHand(kinds, witches, harmless, others):
            besides = f", and also {cards_name(others)}" if others else ""
            cover = _counted(harmless, c.HARMLESS)
            return f"You hold {_counted(witches, kinds)} and {cover}{besides}."
        case c.AskingKeepsCover():
            return "Asking keeps all of your cover, even if the card that comes is not harmless."
        case c.CanSpare(card, True):
            return f"You can spare {card_name(card)}, which is one card fewer to be caught by."
        case c.CanSpare(card):
            return f"You can spare {card_name(card)}, and keep the coven whole."
        case c.Covered(town, size, harmless):
            who = "you hold" if town == seat else f"Town {town} holds"
            some = f"at least {number(harmless)} {'is' if harmless == 1 else 'are'} harmless"
            return f"After this move, {who} a coven among {number(size)} cards, and {some}."
        case c.HoldsLastRitual():
            return "The last Ritual is among them, and would win the game at once."
        case c.CovenChance(working, chance):
            times = " \N{MULTIPLICATION SIGN} "
            terms = " + ".join(times.join(f"{a}/{b}" for a, b in term) for term in working)
            best = "No move makes sure of more."
            return f"So its chance is at least {terms}, or {_odds(chance)}. {best}"


def fault_text(claim: c.PuzzleFault, seat: int) -> str:
    """Why an answer is wrong, as it is told to the puzzle's seat."""
    match claim:
        case c.Saw(leg):
            return _saw(leg)
        case c.HoldsAtMost():
            return _at_most(claim)
        case c.TooFewCards(town, size):
            return f"Town {town} holds only {counted(size, 'card')}."
        case c.CouldHaveKept(town, card):
            return f"Town {town} began Travel with {card_name(card)}, and could have kept it."
        case c.CouldHaveGot(town, card, arrows):
            how = f"by way of {_arrows(arrows)}" if arrows else "unseen, at the Arrival"
            return f"Town {town} could have got {card_name(card)} {how}."
        case c.CouldHoldJust(town, cards, arrows):
            after = f"After {_arrows(arrows)}, " if arrows else ""
            return f"{after}Town {town} could be holding just {cards_name(cards)}."
        case c.CouldTurnUp(town, card, then):
            return f"You could turn up {card_name(card)} in Town {town}{_AFTERWARDS[then]}."
        case c.CouldMissNext(town, card, second, miss):
            missed = card_name(miss) + ("" if town == second else f" in Town {second}")
            return f"You could turn up {card_name(card)} in Town {town}, and then {missed}."
        case c.CouldLeave(town, hand, chance, asked):
            who = "you" if town == seat else f"Town {town}"
            that = f"Even Town {asked}'s best answer" if asked else "That"
            worth = f"a chance of {_odds(chance)}" if chance[0] else "no chance"
            left = worth if coven_in(hand) else "no coven"
            return f"{that} could leave {who} with {cards_name(hand)}: {left}."


_AFTERWARDS = {
    None: "",
    "empty": ", which would then have no cards left",
    "shielded": ", which the spell would then shield",
}


def _saw(leg: Movement) -> str:
    card = card_name(leg.card)
    match leg.how:
        case "reveal":
            return f"The first hunt turned up {card} in Town {leg.source}."
        case "rehome":
            return f"The Townsfolk from the first hunt went to Town {leg.target}."
        case "leave":
            return f"You left {card} in the woods at arrow {leg.number}."
        case "take":
            return f"You took {card} from the woods at arrow {leg.number}."
    return f"You saw {card} go from Town {leg.source} to Town {leg.target} on arrow {leg.number}."


def _card_on(leg: Movement) -> str:
    if leg.how == "leave":
        return f"the card that Town {leg.source} left in the woods at arrow {leg.number}"
    if leg.how == "take":
        return f"the card that Town {leg.target} took from the woods at arrow {leg.number}"
    return f"the card on arrow {leg.number}"


def _at_most(claim: c.HoldsAtMost) -> str:
    held = _counted(claim.count, claim.kinds)
    return f"Town {claim.town} holds {'at most ' if claim.count else ''}{held}."


def _one(kinds: Cards) -> str:
    return names_of(kinds)[0]


def _noun(kinds: Cards) -> str:
    return _one(kinds).partition(" ")[2]


def _counted(count: int, kinds: Cards) -> str:
    return counted(count, _noun(kinds), names_of(kinds)[1]) if count else f"no {_noun(kinds)}"


def _arrows(arrows: Sequence[int]) -> str:
    return f"arrow{'s' * (len(arrows) > 1)} {listed(map(str, arrows))}"


def _odds(chance: c.Ratio) -> str:
    return f"{chance[0]} in {chance[1]}"
