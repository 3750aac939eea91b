"""`cunning` thinks for a median of 0.15 s at most, and under 1 s in 99% of its decisions."""

import random
import statistics
import time
from functools import cache

import witchtable
from bench.matches import SIZES
from witchtable.bots.cunning import beliefs, planning
from witchtable.bots.levels import BOTS
from witchtable.covens.seats import HUNTER

_GAMES = 15  # of each size


@cache
def seconds_by_role(remembering: bool) -> dict[str, list[float]]:
    """Processor time for each decision that has a choice. A worker may not have met the game."""
    seconds: dict[str, list[float]] = {"hunter": [], "town": []}
    rng = random.Random("thinking")
    for towns in SIZES * _GAMES:
        game = witchtable.new_game("covens", towns=towns)
        game.play_chance(rng)
        while game.waiting:
            seat = int(game.waiting[0])
            if not remembering:
                for cached in (beliefs._beliefs, planning.at_census, planning._own_plan):
                    cached.cache_clear()
            sight, began = game.sight(seat), time.process_time()
            move = BOTS["cunning"](sight, rng)
            if len(sight.moves) > 1:
                seconds["hunter" if seat == HUNTER else "town"].append(time.process_time() - began)
            game.play(move)
            game.play_chance(rng)
    return seconds


def run() -> bool:
    met = True
    for remembering in (True, False):
        for role, seconds in seconds_by_role(remembering).items():
            median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=100)[-1]
            print(
                f"  {role}, caches {'kept' if remembering else 'emptied'}: median {median:.3f} s, "
                f"99% under {slow:.3f} s, mean {statistics.fmean(seconds):.3f} s, "
                f"of {len(seconds):,} decisions"
            )
            met &= median <= 0.15 and slow < 1
    return met
