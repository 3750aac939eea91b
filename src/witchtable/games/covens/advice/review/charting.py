"""Working out the towns' chance to win after each step of a game.

The chance is the value network's, given every card: how the game would end if `cunning` played
every seat from there. Before a draw it is the mean over what might come, so the change across a
step is all the work of a choice, or all the work of the cards. It is exactly 0 or 1 only
where the game is decided.
"""

import math
import random
from collections import Counter
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from witchtable.core.game import Game
from witchtable.core.notes import Note
from witchtable.core.rules import Entry, Event
from witchtable.games.covens.advice.review.certainty import no_travel_escapes, sure_winner
from witchtable.games.covens.advice.review.chart import Step, spans
from witchtable.games.covens.bots.cunning.inference import towns_chances
from witchtable.games.covens.bots.cunning.planning import follow
from witchtable.games.covens.bots.cunning.round_log import RoundLog, first_round_log
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.state import State
from witchtable.games.covens.rules.view import View, phase_of

_DRAWS_TRIED = 48
_LEAST_DOUBT = 0.0001


class _Position(NamedTuple):
    state: State
    log: RoundLog
    events: tuple[Event, ...] = ()


def chart(game: Game[View]) -> list[Step]:
    state, entries = COVENS.start(game.options), game.entries()
    causes, ends = zip(*spans(game), strict=True)
    positions, starts = [_Position(state, first_round_log(state.options))], (0, *ends)
    for start, end in pairwise(starts):
        positions.append(reduce(_played, entries[start:end], positions[-1]))
    chances = list(map(_chance, positions))
    # Trying out all of Travel is costly, so it is done only on the way back from a sure win.
    for at, now in reversed(list(enumerate(positions))):
        if chances[at] and not any(chances[at + 1 : at + 2]):
            is_dealing = phase_of(now.state) == "arrival" and causes[at : at + 1] == ("hunter",)
            if is_dealing or no_travel_escapes(now.state, now.events):
                chances[at] = 0.0
    return [
        Step(starts[at], ends[at], positions[at].state.round, causes[at], new, round(new - old, 4))
        for at, (old, new) in enumerate(pairwise(chances))
    ]


def _played(now: _Position, entry: Entry) -> _Position:
    state, events = (
        (now.state, [entry.as_event()])
        if isinstance(entry, Note)
        else COVENS.apply(now.state, entry)
    )
    return _Position(state, reduce(follow, events, now.log), (*now.events, *events))


def _chance(now: _Position) -> float:
    rng = random.Random(0)
    firsts = Counter(COVENS.chances(now.state))
    repeats = math.ceil(_DRAWS_TRIED / max(1, firsts.total()))
    reached = [
        each
        for first, copies in firsts.items()
        for each in _after_draws(now, first, copies * repeats, rng)
    ] or [(now, 1)]
    winners = [(sure_winner(each.state, each.events), each, weight) for each, weight in reached]
    going_on = [(each, weight) for sure, each, weight in winners if each.state.agenda and not sure]
    won = sum(weight for sure, _, weight in winners if sure == "towns")
    rated = towns_chances([each.log for each, _ in going_on]).tolist() if going_on else []
    expected = won + sum(r * weight for r, (_, weight) in zip(rated, going_on, strict=True))
    doubt = _LEAST_DOUBT if going_on else 0
    return round(min(max(expected / sum(weight for _, weight in reached), doubt), 1 - doubt), 4)


def _after_draws(
    now: _Position, first: Entry, copies: int, rng: random.Random
) -> list[tuple[_Position, int]]:
    now = _drawn(now, first)
    if not COVENS.chances(now.state):
        return [(now, copies)]
    reached = []
    for _ in range(copies):
        later = now
        while chances := COVENS.chances(later.state):
            later = _drawn(later, rng.choice(chances))
        reached.append((later, 1))
    return reached


def _drawn(now: _Position, draw: Entry) -> _Position:
    state, events = COVENS.apply(now.state, draw)
    return _Position(state, reduce(RoundLog.after, events, now.log), (*now.events, *events))
