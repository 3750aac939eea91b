"""Whether a position is decided. The Hunter's win must be one to be found without seeing a hand."""

from collections.abc import Sequence

from witchtable.core.rules import Event
from witchtable.games.covens.knowledge.arrangements import (
    Arrangements,
    after_movements,
    arrangements,
)
from witchtable.games.covens.knowledge.chase import Chase
from witchtable.games.covens.knowledge.movements import movement_in
from witchtable.games.covens.knowledge.rounds import round_of
from witchtable.games.covens.rules.cards import coven_in
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.hunt import Hunting, Rehoming
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.state import LAST_ROUND, Side, State
from witchtable.games.covens.rules.view import phase_of


def sure_winner(state: State, events: Sequence[Event]) -> Side | None:
    """Of a game that is over, or at a choice in the Hunt."""
    if phase_of(state) != "hunt":
        return state.winner
    if _towns_cannot_lose(state):
        return "towns"
    face_up = frozenset([((), *state.hands)])  # the quick test comes first
    return "hunter" if _hunts_win(state, face_up) and _hunts_win(state, _known(events)) else None


def no_travel_escapes(state: State, events: Sequence[Event]) -> bool:
    """Whether the Hunter can be sure to win, whatever the towns do with the rest of Travel."""
    if phase_of(state) != "travel":
        return False
    to_try, tried = [(state, _known(events))], set[object]()
    while to_try:
        state, possible = to_try.pop()
        # Moves that look alike leave the Hunter with the same question, so one stands for all.
        if (state.agenda, possible) in tried:
            continue
        tried.add((state.agenda, possible))
        if phase_of(state) != "travel":
            if phase_of(state) != "hunt" or not _hunts_win(state, possible):
                return False
            continue
        for move in COVENS.moves(state, int(COVENS.waiting(state)[0])):
            after, caused = COVENS.apply(state, move)
            seen = filter(None, (movement_in(event.told_to(HUNTER)) for event in caused))
            to_try.append((after, after_movements(possible, seen)))
    return True


def _known(events: Sequence[Event]) -> Arrangements:
    return arrangements(round_of([event.told_to(HUNTER) for event in events]))


def _hunts_win(state: State, possible: Arrangements) -> bool:
    step, hunts = state.agenda[0], sum(isinstance(each, Hunting) for each in state.agenda)
    score = (state.options, state.captured, state.rituals)
    chase = Chase(possible, *score, state.effects, hunts, state.last_hunted)
    if isinstance(step, Rehoming):
        return chase.wins_after_rehoming(step.town)
    return chase.winning_town() is not None


def _towns_cannot_lose(state: State) -> bool:
    """Whatever is hunted and whatever turns up."""
    if state.winner or state.round == LAST_ROUND:
        return state.winner == "towns"
    if phase_of(state) != "hunt":
        return any(map(coven_in, state.hands))
    if not any(coven_in(hand) or "ritual" in hand for hand in state.hands):
        return False
    moves = dict.fromkeys(COVENS.chances(state) or COVENS.moves(state, HUNTER))
    return all(_towns_cannot_lose(COVENS.apply(state, move)[0]) for move in moves)
