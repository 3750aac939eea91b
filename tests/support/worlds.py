"""Long games of Covens, and by brute force, the states that fit a history."""

import random
from collections import Counter

import witchtable
from tests.support.random_play import random_covens
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.events import HandsShown
from witchtable.games.covens.rules.rounds import opening
from witchtable.games.covens.rules.view import phase_of, view_of


def long_game(seed, rounds, **options):
    """A random game that takes back some moves whenever it would end before that round."""
    rng = random.Random(seed)
    options = options or next(random_covens(seed)).options
    path = [(None, COVENS.start(options))]
    longest = path
    for _ in range(400 * rounds):
        state = path[-1][1]
        if state.round > rounds or state.reason == "stalemate":
            break
        if waiting := COVENS.waiting(state):
            move = rng.choice(COVENS.chances(state) or COVENS.moves(state, rng.choice(waiting)))
            path.append((move, COVENS.apply(state, move)[0]))
        else:
            longest = max(longest, path, key=len)
            path = path[: max(1, len(path) - 1 - int(rng.expovariate(1 / 15)))]
    game = witchtable.new_game("covens", **options)
    for move, _ in max(longest, path, key=len)[1:]:
        game.play(move)
    return game


def posterior(options, viewer, history, most_states):
    """Each state's chance if unseen cards are picked blindly, or None if there are too many.

    It tries every move in every state, and keeps those that tell the viewer the same.
    """
    weights, told = {opening(options): 1}, 0
    first_hands = next(event.hands for event in history if isinstance(event, HandsShown))
    while told < len(history):
        after = Counter()
        for state, weight in weights.items():
            for move, copies in _blind_moves(state):
                new, events = COVENS.apply(state, move)
                if not _dealt_from(new, first_hands):
                    continue
                if all(
                    event.told_to(viewer) == heard
                    for event, heard in zip(events, history[told:], strict=False)
                ):
                    after[new] += weight * copies
                    caused = len(events)
            if len(after) > most_states:
                return None
        weights, told = after, told + caused
    return {state: weight / sum(weights.values()) for state, weight in weights.items()}


def distance(samples, chances, feature):
    """The total variation between how often each feature came up, and how often it should."""
    gaps = Counter()
    for state in samples:
        gaps[feature(state)] += 1 / len(samples)
    for state, chance in chances.items():
        gaps[feature(state)] -= chance
    return sum(map(abs, gaps.values())) / 2


def _dealt_from(state, first_hands):
    """A short cut through the setup, whose draws are all shown at the first Census."""
    pairs = zip(state.hands, first_hands, strict=True)
    return phase_of(state) != "setup" or all(
        card in shown for held, shown in pairs for card in held
    )


def _blind_moves(state):
    if chances := COVENS.chances(state):
        yield from Counter(chances).items()
        return
    for seat in COVENS.waiting(state):
        held = state.hand(seat) if seat else view_of(state, seat).to_deal
        for move in COVENS.moves(state, seat):
            yield move, held.count(move.card) if hasattr(move, "card") else 1
