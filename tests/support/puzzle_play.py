"""Playing a puzzle's answers out on the real rules."""

from fractions import Fraction
from functools import cache

from msgspec.structs import replace

from witchtable.games.covens.rules.cards import coven_in
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.moves import Hunt, Rehome
from witchtable.games.covens.rules.seats import HUNTER


def after(state, move):
    return COVENS.apply(state, move)[0]


def hunted(state, town):
    """The state after each card that the hunt may turn up, once for each copy."""
    hunting = after(state, Hunt(HUNTER, town))
    return [(reveal.card, after(hunting, reveal)) for reveal in COVENS.chances(hunting)]


def rehomings(state):
    moves = [move for move in COVENS.moves(state, HUNTER) if isinstance(move, Rehome)]
    return {move.to: after(state, move) for move in moves} or {None: state}


def last_hunt_wins(state, town):
    if state.winner:
        return state.winner == "hunter"
    legal = Hunt(HUNTER, town) in COVENS.moves(state, HUNTER)
    return legal and all(end.winner == "hunter" for _, end in hunted(state, town))


def plan_wins(state, first, second):
    """A Townsfolk goes to a town that is chosen beforehand, without a look at any hand."""
    third = next(town for town in state.towns if town not in (first, second))
    between = (rehomings(each) for _, each in hunted(state, first))
    return all(last_hunt_wins(each.get(third) or each[None], second) for each in between)


def failing_cards(state, first, second):
    """The first cards after which the plan may fail, wherever a Townsfolk is sent."""
    return {
        card
        for card, each in hunted(state, first)
        if not any(last_hunt_wins(moved, second) for moved in rehomings(each).values())
    }


def outcomes(state, move):
    """The states in which the Hunt begins: after an `ask`, one for each answer."""
    state = after(state, move)
    (seat,) = state.agenda[0].waiting(state)
    return [state] if seat == HUNTER else [after(state, m) for m in COVENS.moves(state, seat)]


def towns_chance(state, quarry=None):
    """Of having won by the next Census, against a Hunter who sees every card."""
    moves = COVENS.moves(state, HUNTER)
    if not moves:
        # A Census may yet be waiting for an empty hand to draw.
        return Fraction(
            state.winner == "towns" if state.winner else any(map(coven_in, state.hands))
        )
    if isinstance(moves[0], Rehome):
        return min(towns_chance(after(state, move), quarry) for move in moves[: quarry and 1])
    towns = [move.town for move in moves]
    chances = []
    for town in [quarry] if quarry in towns else towns:
        ends = [towns_chance(each, quarry) for _, each in hunted(state, town)]
        chances.append(sum(ends) / len(ends))
    return min(chances)


def covens_chance(state, town):
    """The same, if that town is hunted and no other holds anything of note."""
    return _alone(state.hand(town), state.agenda, state.effects, state.rituals)


@cache
def _alone(hand, agenda, effects, rituals):
    hands = (hand, ("townsfolk",), ("townsfolk",))
    state = replace(COVENS.start({"towns": 3}), deck=(), hands=hands)
    return towns_chance(replace(state, agenda=agenda, effects=effects, rituals=rituals), 1)
