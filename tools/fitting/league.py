"""One iteration's practice games, shared out over the cores."""

import gc
from collections.abc import Callable, Sequence
from functools import partial
from unittest import mock

import numpy as np

from tools.fitting.selfplay import Batch, self_play
from witchtable.core.process_pool import cores, worker_pool
from witchtable.games.covens.bots.cunning import beliefs, networks

_GAMES_IN_STEP = 35  # few enough that the Hunter's beliefs about each stay in its cache
MOST_WORLDS = 600  # or a few games with much Travel would take most of the time


def practice(
    weights: networks.Weights,
    hunter: networks.Weights | None,
    sizes: Sequence[int],
    games: int,
    seed: str,
) -> list[tuple[Batch, ...]]:
    """`games` of each size, against the real Hunter with those weights, or else the policy."""
    return shared_out(partial(_play, weights, hunter, seed), sizes, games // _GAMES_IN_STEP)


def shared_out(
    play: Callable[[int, int], Sequence[Batch]], sizes: Sequence[int], parts: int
) -> list[tuple[Batch, ...]]:
    """For each size, largest first. `play` takes a size, and the number of a part of the games."""
    with worker_pool(cores()) as pool:  # a new one, since the bots cache what their weights said
        by_size = [pool.map(partial(play, size), range(parts)) for size in reversed(sizes)]
        played = [zip(*batches, strict=True) for batches in by_size]
    return [tuple(map(_joined, kinds)) for kinds in played]


def _play(
    weights: networks.Weights, hunter: networks.Weights | None, seed: str, size: int, part: int
) -> tuple[Batch, Batch]:
    gc.set_threshold(200_000)  # the games make a great many small objects, and no cycles
    with (
        mock.patch.object(networks, "fitted", return_value=hunter or weights),
        mock.patch.object(beliefs, "MOST_WORLDS", MOST_WORLDS),
    ):
        return self_play(weights, size, _GAMES_IN_STEP, f"{seed}/{size}/{part}", bool(hunter))


def _joined(batches: Sequence[Batch]) -> Batch:
    return {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}
