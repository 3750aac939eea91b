"""the time to replay a record grows in line with its length."""

import random
import timeit
from functools import partial

import witchtable

LENGTHS = (2_000, 20_000, 200_000)
MOST_GROWTH_PER_MOVE = 1.5


def story(length: int) -> str:
    """Random play, with writing and undos mixed in."""
    game, rng = witchtable.new_game("shroud"), random.Random(1)
    while game.position < length:
        game.play(rng.choice(game.moves(game.waiting[0])))
        if rng.random() < 0.1:
            game.play({"do": "write", "seat": 0, "text": "The candle gutters. " * 10})
        if rng.random() < 0.02:
            game.play({"do": "undo", "seat": 0, "count": 1})
    return game.record()


def run() -> bool:
    costs = []
    for length in LENGTHS:
        replay = partial(witchtable.loads, story(length))
        seconds = min(timeit.repeat(replay, setup="import gc; gc.enable()", number=1, repeat=3))
        costs.append(seconds / length)
        print(f"  {length:>8,} entries{seconds:>8.3f} s{costs[-1] * 1e6:>7.1f} us an entry")
    return costs[-1] <= costs[0] * MOST_GROWTH_PER_MOVE
