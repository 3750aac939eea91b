"""How each style leans, as an addition to the policy's logits. It tips only the closer choices."""

import numpy as np

from witchtable.games.covens.bots.characters import Style
from witchtable.games.covens.bots.cunning.movements import FAKE, KIND, RITUAL, TOWNSFOLK
from witchtable.games.covens.bots.cunning.questions import COLUMNS, PICK
from witchtable.games.covens.bots.cunning.round_log import RoundLog
from witchtable.games.covens.bots.cunning.tallies import Array
from witchtable.games.covens.rules.cards import WITCHES

_STRENGTH = 2.0


def leaning(style: Style | None, log: RoundLog, town: int) -> Array:
    """For each cell."""
    assert log.plan
    grid = np.zeros((len(log.shown), COLUMNS), np.float32)
    gatherer, is_gatherer = log.plan.gatherer - 1, town == log.plan.gatherer
    spare = [KIND[witch] for witch in WITCHES if not log.plan.wants(witch)]
    others = [each - 1 for each in log.towns if each not in (town, log.plan.gatherer)]
    match style:
        case "gathers" if is_gatherer:
            grid[others, PICK] = 1
        case "gathers":
            grid[gatherer, :FAKE] = 1
        case "spreads":
            grid[np.ix_([*others, town - 1], spare)] = 1
        case "traps" if is_gatherer:
            grid[:, [FAKE, RITUAL]] = -1
        case "traps":
            grid[gatherer, [FAKE, RITUAL]] = 1
        case "bluffs":
            feint = log.said.gatherer - 1 if log.said else None
            grid[[feint] if feint in others else others, TOWNSFOLK] = 1
    return grid.ravel() * _STRENGTH
