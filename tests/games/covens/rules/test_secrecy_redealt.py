"""Random games beside twins with some cards redealt, and the same moves in all other ways."""

import json
import random
from collections import Counter
from functools import cache

from tests.support.checks import moves_as_data, sight_of, viewers_of
from tests.support.knowledge import Witness
from tests.support.random_play import finished, random_covens
from witchtable.games.covens.rules.narration import narrate


def redealt(move, game, rng):
    """The move with the same card or another, or None if the twin cannot follow at all."""
    alike = [each for each in moves_as_data(game) if each | {"card": 0} == move | {"card": 0}]
    if move in alike and (move["do"] == "reveal" or rng.random() < 0.6):
        return move
    return rng.choice(alike) if alike else None


def twins(record, rng):
    """Yields both games after each move from where they part, for at most 25 moves."""
    first, second = Witness(record["options"]), Witness(record["options"])
    parting = max(0, rng.randrange(-10, len(record["moves"])))
    parted = False
    for place, move in enumerate(record["moves"][: parting + 25]):
        other = move if place < parting else redealt(move, second.game, rng)
        if other is None:
            return
        first.play(move)
        second.play(other)
        if first.game.over or second.game.over:
            return
        parted = parted or other != move
        if parted:
            yield first, second


def test_a_seat_can_tell_twins_apart_exactly_when_the_rules_let_it_know_a_difference(monkeypatch):
    monkeypatch.setattr(
        "witchtable.games.covens.rules.engine.narrate", cache(narrate)
    )  # most of the time
    rng = random.Random(1)
    kept_from = Counter()
    for seed in range(150):
        record = json.loads(finished(random_covens(seed)).record())
        for first, second in twins(record, rng):
            differ = first.game.summary() != second.game.summary()
            for viewer in viewers_of(first.game):
                may_tell = first.known_to(viewer) != second.known_to(viewer)
                can_tell = sight_of(first.game, viewer) != sight_of(second.game, viewer)
                assert can_tell == may_tell, f"seed {seed}, {viewer} at {first.game.position}"
                kept_from[viewer] += differ and not may_tell
    assert min(kept_from[viewer] for viewer in (0, 1, 2, 3, "spectator")) > 100
