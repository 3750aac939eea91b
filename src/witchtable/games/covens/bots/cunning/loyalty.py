"""How well each of a town's moves serves a plan, as a person at the table would read it."""

from functools import lru_cache

import numpy as np

from witchtable.games.covens.bots.cunning.movements import FAKE, KIND, WILD
from witchtable.games.covens.bots.cunning.questions import COLUMNS, PICK
from witchtable.games.covens.bots.cunning.round_log import RoundLog
from witchtable.games.covens.bots.cunning.tallies import Array
from witchtable.games.covens.bots.plan import Plan

_DECOY = 0.3


def loyalty(log: RoundLog, plan: Plan, town: int) -> Array:
    """For each cell, from -1 to 1, where 1 brings the gatherer a witch that it needs."""
    holders = tuple(hand[KIND[plan.suit]] + hand[WILD] > 0 for hand in log.shown)
    return _loyalty(plan, town, holders)


@lru_cache(maxsize=4096)
def _loyalty(plan: Plan, town: int, holders: tuple[bool, ...]) -> Array:
    grid = np.zeros((len(holders), COLUMNS), np.float32)
    wanted, gatherer = [KIND[plan.suit], WILD], plan.gatherer - 1
    if town == plan.gatherer:
        grid[:, wanted] = -1
        grid[:, PICK] = np.where(holders, 0.7, _DECOY)
    else:
        grid[:, wanted] = -0.5
        grid[gatherer, wanted] = 1
        grid[gatherer, FAKE:PICK] = _DECOY
        grid[gatherer, PICK] = -_DECOY
    grid[town - 1, PICK] = 0
    return grid.ravel()
