"""random play of Covens makes at least as many decisions a second as RLCard's uno."""

import random
import statistics
import time
from collections.abc import Callable

import rlcard

import witchtable

ROUNDS = 5
SECONDS_A_ROUND = 2.0


def covens(rng: random.Random, *, with_views: bool) -> int:
    """One game through the public interface. Draws are played, but not counted as decisions."""
    game, decisions = witchtable.new_game("covens"), 0
    game.play_chance(rng)
    while waiting := game.waiting:
        seat = int(waiting[0])
        if with_views:
            game.view(seat)
        game.play(rng.choice(game.moves(seat)))
        game.play_chance(rng)
        decisions += 1
    return decisions


def uno(env: rlcard.envs.Env, rng: random.Random) -> int:
    state, _ = env.reset()
    decisions = 0
    while not env.is_over():
        state, _ = env.step(rng.choice(list(state["legal_actions"])))
        decisions += 1
    return decisions


def per_second(play: Callable[[], int]) -> float:
    start, decisions = time.process_time(), 0
    while (spent := time.process_time() - start) < SECONDS_A_ROUND:
        decisions += play()
    return decisions / spent


def run() -> bool:
    rng, env = random.Random(1), rlcard.make("uno", config={"seed": 1})
    players = {
        "covens": lambda: covens(rng, with_views=False),
        "covens, building each view": lambda: covens(rng, with_views=True),
        "uno": lambda: uno(env, rng),
    }
    # Taking turns spreads any noise on the machine over all of them.
    rounds = [{name: per_second(play) for name, play in players.items()} for _ in range(ROUNDS)]
    rates = {name: statistics.median(each[name] for each in rounds) for name in players}
    for name, rate in rates.items():
        print(f"  {name:<28}{rate:>9,.0f} decisions/s")
    return rates["covens"] >= rates["uno"]
