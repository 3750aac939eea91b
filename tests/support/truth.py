"""What is really so in a game of Covens, for checking the claims of reviews and hints."""

import random
from collections import defaultdict

from witchtable.games.covens.knowledge.worlds.sampling import Sampler
from witchtable.games.covens.rules import moves as m
from witchtable.games.covens.rules.cards import SUITS, WITCHES, coven_in
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.view import phase_of

TWINS = 4


def state_at(game, position):
    state = COVENS.start(game.options)
    for entry in game.entries()[:position]:
        if type(entry) in m.MOVES:
            state = COVENS.apply(state, entry)[0]
    return state


def worlds_at(game, place, seat):
    """The real state and events first, then those of games that the seat could not tell from it."""
    then = game.rewound(place)
    sampler, rng = Sampler(then.view(0).options, seat, then.history(seat)), random.Random(place)
    twins = [sampler.sample(rng) for _ in range(TWINS)]
    return [(state_at(game, place), then.events()), *((each.state, each.events) for each in twins)]


def measured(measure, state, town, move):
    """By the real rules. A hunt is measured before it is made, and an ask after its answer."""
    if isinstance(move, m.Ask):
        asked = COVENS.apply(state, move)[0]
        values = [measured(measure, asked, town, each) for each in COVENS.moves(asked, move.town)]
        return min(values) if measure == "witch" else max(values)
    hand = (state if isinstance(move, m.Hunt) else COVENS.apply(state, move)[0]).hand(town)
    if measure == "coven":
        return bool(coven_in(hand))
    if measure == "pair":
        alive = [s for s in SUITS if sum(card in (s, "wild") for card in state.captured) <= 1]
        return any(sum(card in (suit, "wild") for card in hand) >= 2 for suit in alive)
    kinds = WITCHES if measure == "witch" else (measure,)
    return sum(card in kinds for card in hand) / max(1, len(hand))


def can_force(states, moves=None):
    """Whether the Hunter wins this round in every one of them, told only what is turned up."""
    first = states[0]
    if phase_of(first) == "travel":
        (seat,) = COVENS.waiting(first)
        return all(can_force([COVENS.apply(first, it)[0]]) for it in COVENS.moves(first, seat))
    if phase_of(first) != "hunt":
        return first.winner == "hunter"
    if not COVENS.chances(first):
        options = moves or COVENS.moves(first, 0)
        return any(can_force([COVENS.apply(each, move)[0] for each in states]) for move in options)
    by_reveal = defaultdict(list)
    for state in states:
        for reveal in set(COVENS.chances(state)):
            by_reveal[reveal].append(COVENS.apply(state, reveal)[0])
    return all(map(can_force, by_reveal.values()))
