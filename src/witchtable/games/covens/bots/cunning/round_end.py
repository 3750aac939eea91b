"""What the `round_end` network reads: the table once the hunts are over."""

import numpy as np

from witchtable.games.covens.bots.cunning.features import SCALE
from witchtable.games.covens.bots.cunning.movements import FAKE
from witchtable.games.covens.bots.cunning.round_log import RoundLog
from witchtable.games.covens.bots.cunning.tallies import Array, shares, towards_covens
from witchtable.games.covens.rules.cards import COVEN_SIZE
from witchtable.games.covens.rules.state import CAPTURES_TO_WIN


def hand_inputs(counts: Array) -> Array:
    parts = [
        counts * SCALE,
        towards_covens(counts) >= COVEN_SIZE - 1,
        counts.sum(-1, keepdims=True) == np.arange(3),
        shares(counts)[..., :FAKE].sum(-1, keepdims=True),
    ]
    return np.concatenate(parts, -1, dtype=np.float32)


def table_inputs(revealed: Array, woods: Array, facts: Array) -> Array:
    score = revealed[..., : FAKE + 1].sum(-1, keepdims=True)
    facts = np.broadcast_to(facts, (*score.shape[:-1], facts.shape[-1]))
    parts = [revealed, score > np.arange(CAPTURES_TO_WIN - 1), woods, facts]
    return np.concatenate(parts, -1, dtype=np.float32)


def table_facts(log: RoundLog) -> Array:
    sizes = [len(log.shown) == towns for towns in range(3, 6)]
    return np.clip([*sizes, log.options.rituals - 2, *log.spells.next_pool], -3, 3)
