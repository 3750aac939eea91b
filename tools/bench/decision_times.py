"""Times `cunning`'s decisions. It imports only Witchtable, so that a browser can run it too."""

import random
import time
from functools import cache

import witchtable
from witchtable.games.covens.bots.cunning import beliefs, planning
from witchtable.games.covens.bots.levels import BOTS
from witchtable.games.covens.rules.seats import HUNTER

_SIZES_PLAYED = (3, 4, 5) * 15


@cache
def seconds_by_role(remembering: bool) -> dict[str, list[float]]:
    """Processor time for each decision that has a choice. A worker may not have met the game."""
    seconds: dict[str, list[float]] = {"hunter": [], "town": []}
    rng = random.Random("thinking")
    for towns in _SIZES_PLAYED:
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
