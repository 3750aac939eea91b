import argparse
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from tools.fitting import response
from tools.fitting.calibration import calibrated
from tools.fitting.league import practice
from tools.fitting.learning import Schedule, first_momentum, first_weights, improve
from tools.fitting.selfplay import Batch, input_sizes
from witchtable.games.covens.bots.cunning import networks
from witchtable.games.covens.rules.state import Side
from witchtable.games.covens.sizes import FEWEST_TOWNS, MOST_TOWNS

_SIZES = tuple(range(FEWEST_TOWNS, MOST_TOWNS + 1))
_GAMES = 140  # of each size, in each iteration
_CALIBRATION_GAMES = 250  # of each size
_RESPONSE_ITERATIONS = {"towns": 24, "hunter": 18}
_RESPONSE_GAMES = 560  # of each size, to measure the gain
_RESPONSES = Path("build/responses")
_GRAIN = 2**-10  # of a stored weight; finer ones only make the file larger
_EARLIER_SELF_EVERY = 4  # iterations
_MOVES_A_STEP, _ROUND_ENDS_A_STEP = 640, 64


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.fitting")
    parser.add_argument("--self-play", type=int, default=180, help="0 starts from today's weights")
    parser.add_argument("--league", type=int, default=80, help="0 for both only calibrates again")
    parser.add_argument(
        "--response",
        choices=list(_RESPONSE_ITERATIONS),
        help="only fits a best response, as that side",
    )
    asked = parser.parse_args()
    if asked.response:
        _respond(asked.response)
        return
    if asked.self_play:
        weights = _learn(first_weights(*input_sizes()), asked.self_play, in_league=False)
        _save({**weights, **_as_earlier(weights)})
    if asked.league:
        _save(_learn(dict(networks.fitted()), asked.league, in_league=True))
    _save(calibrated(_SIZES, _CALIBRATION_GAMES))


def _as_earlier(weights: networks.Weights) -> networks.Weights:
    """The Hunter keeps this policy, as a second idea of how good towns may play."""
    names = (name for name in weights if name.startswith("policy/"))
    return {name.replace("policy/", "earlier/"): weights[name] for name in names}


def _save(weights: networks.Weights) -> None:
    rounded = {name: np.float16(np.round(each / _GRAIN) * _GRAIN) for name, each in weights.items()}
    np.savez_compressed(Path(networks.__file__).with_name("weights.npz"), **rounded)
    networks.fitted.cache_clear()


def _learn(weights: networks.Weights, iterations: int, in_league: bool) -> networks.Weights:
    momentum, noise, began = first_momentum(weights), np.random.default_rng(1), time.monotonic()
    selves = []
    for iteration in range(iterations):
        schedule = (Schedule.in_league if in_league else Schedule.at)(1 - iteration / iterations)
        selves.append(weights)
        earlier = iteration % _EARLIER_SELF_EVERY == 0
        hunter = selves[noise.integers(len(selves)) if earlier else -1] if in_league else None
        # No other seed in the project starts with "fitting", so measurements never meet these.
        seed = f"fitting/{in_league}/{iteration}"
        batches = practice(weights, hunter, _SIZES, _GAMES, seed)
        weights, momentum, report = _improved(weights, momentum, batches, schedule, noise)
        if iteration % 10 == 9 or iteration == iterations - 1:
            print(f"{iteration + 1} ({time.monotonic() - began:.0f} s): {report}", flush=True)
    return weights


def _respond(side: Side) -> None:
    weights, iterations = response.first_weights(), _RESPONSE_ITERATIONS[side]
    momentum, noise = first_momentum(weights), np.random.default_rng(1)
    _RESPONSES.mkdir(parents=True, exist_ok=True)
    for iteration in range(iterations):
        schedule = Schedule.in_response(1 - iteration / iterations)
        batches = response.practice(side, weights, _SIZES, _GAMES, f"fitting/{side}/{iteration}")
        weights, momentum, report = _improved(weights, momentum, batches, schedule, noise)
        np.savez(_RESPONSES / side, **weights)
        print(f"{iteration + 1} ({_processor_time()}): {report}", flush=True)
    response.print_gains(side, weights, _SIZES, _RESPONSE_GAMES)
    print(f"That took {_processor_time()}.")


def _processor_time() -> str:
    return f"{sum(os.times()[:4]) / 60:.1f} minutes of processor time"


def _improved(
    weights: networks.Weights,
    momentum: Any,
    batches: list[tuple[Batch, ...]],
    schedule: Schedule,
    noise: np.random.Generator,
) -> tuple[networks.Weights, Any, str]:
    steps = [step for batch in batches for step in _steps(*batch, schedule.passes, noise)]
    reports = []
    for at in noise.permutation(len(steps)):
        weights, momentum, report = improve(weights, momentum, *steps[at], schedule)
        reports.append(report)
    means = (f"{name} {np.mean([r[name] for r in reports]):.3f}" for name in reports[0])
    return {name: np.asarray(values) for name, values in weights.items()}, momentum, " ".join(means)


def _steps(
    moves: Batch, round_ends: Batch, passes: int, noise: np.random.Generator
) -> Iterator[tuple[Batch, Batch]]:
    for _ in range(passes):
        order = noise.permutation(len(moves["result"]))
        for rows in order[: len(order) - len(order) % _MOVES_A_STEP].reshape(-1, _MOVES_A_STEP):
            ends = noise.integers(len(round_ends["result"]), size=_ROUND_ENDS_A_STEP)
            yield _taken(moves, rows), _taken(round_ends, ends)


def _taken(batch: Batch, rows: np.ndarray) -> Batch:
    return {name: values[rows] for name, values in batch.items()}


if __name__ == "__main__":
    main()
