"""A hint's claims in sentences. Nothing is worked out here."""

from collections.abc import Sequence

from witchtable.core.rules import Entry
from witchtable.core.words import counted
from witchtable.games.covens.advice import claims as c
from witchtable.games.covens.advice.claims import Contrast, Planned, Spelled, SureWin
from witchtable.games.covens.advice.wording import FOUND, HELD, percent
from witchtable.games.covens.rules.move_names import move_name
from witchtable.games.covens.rules.state import RITUALS_TO_WIN
from witchtable.games.covens.rules.view import View

_PLACES = ("first", "second", "third", "fourth")


def told(claims: Sequence[c.HintClaim], view: View) -> str:
    return " ".join(_sentence(claim, view) for claim in claims)


def _sentence(claim: c.HintClaim, view: View) -> str:
    match claim:
        case c.OnlyMove():
            return "It is the only move there is."
        case c.Promised():
            return "It keeps to what was agreed at the Census."
        case c.Wished():
            return "The towns' votes or talk already point to that town."
        case Spelled(effect):
            return effect
        case c.Order(suit, town, place):
            when = "last" if place == len(view.towns) else _PLACES[place - 1]
            return f"Town {town}, which is to gather {suit} witches, then travels {when}."
        case SureWin(town, hunts):
            if hunts == 1:
                return f"A hunt in Town {town} is sure to make the winning capture."
            return f"Starting in Town {town}, {counted(hunts, 'hunt')} are sure to win."
        case Planned(suit, town):
            return f"The spoken plan is to gather {suit} witches in {_hand(town, view)}."
        case c.Versus(rival, contrast):
            return _between_hunts(contrast) if contrast.hunting else _after(contrast, rival, view)
        case c.Rated(rival, chance, rivals_chance):
            wins, else_wins = percent(1 - chance), percent(1 - rivals_chance)
            other = "about the same" if wins == else_wins else else_wins
            return f"Your chance to win is rated {wins}, and {other} if you {_doing(rival, view)}."
        case c.Bait(card, town):
            outcome = _ritual_found(view) if card == "ritual" else _fake_found(view)
            return f"If a hunt in Town {town} turns it up, {outcome}."
        case c.Decoy(town, before, after):
            odds = f"from {percent(before)} to {percent(after)}"
            return f"The decoy cuts the chance that a hunt in Town {town} finds a witch {odds}."
        case c.Learned(share):
            often = "always" if share == 1 else f"{percent(share)} of the time"
            return f"No one figure explains it. It is what the bot learned to play here, {often}."


def _hand(town: int, view: View) -> str:
    return "your hand" if town == view.viewer else f"Town {town}"


def _doing(move: Entry, view: View) -> str:
    name = move_name(move, view)
    return name[0].lower() + name[1:]


def _between_hunts(claim: Contrast) -> str:
    here, there = percent(claim.better.chance), percent(claim.played.chance)
    what = FOUND.get(claim.measure)
    what = f"turning up {what}" if what else HELD[claim.measure]
    return f"The chance of {what} is {here} there, and {there} in Town {claim.played.town}."


def _after(claim: Contrast, rival: Entry, view: View) -> str:
    hand, found = _hand(claim.better.town, view), FOUND.get(claim.measure)
    what = f"a hunt in {hand} finds {found}" if found else f"{hand} has {HELD[claim.measure]}"
    answer = ", given the most helpful answer" if claim.asking else ""
    return (
        f"The chance that {what} is then {percent(claim.better.chance)}, and "
        f"{percent(claim.played.chance)} if you {_doing(rival, view)}{answer}."
    )


def _ritual_found(view: View) -> str:
    if view.rituals == RITUALS_TO_WIN - 1:
        return "the towns win"
    return "the Hunter gains the deal for the rest of the game, but loses to a second Ritual"


def _fake_found(view: View) -> str:
    freed = f"frees {counted(len(view.captured), 'captive')}, but " if view.captured else ""
    return f"it {freed}counts as a capture and buries that hand"
