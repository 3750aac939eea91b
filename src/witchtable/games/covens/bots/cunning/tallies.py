"""Rough counts of the cards in every place, for many logs at once.

A card that moves unseen counts as an average card of the place that it left. The networks read
these counts; the Hunter's exact beliefs are in `beliefs.py`.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from witchtable.games.covens.bots.cunning.movements import (
    DECK,
    PLACES,
    REVEALED,
    UNSEEN,
    WHOLE_HAND,
    WILD,
    WOODS,
)
from witchtable.games.covens.bots.cunning.round_log import RoundLog
from witchtable.games.covens.rules.cards import KINDS

Array = NDArray[Any]

_ONE_OF = np.eye(WHOLE_HAND + 1, len(KINDS), dtype=np.float32)  # and none, of an unseen card
_ONES = np.ones(len(KINDS), np.float32)


class RoundLogs:
    """Round logs of one table size, as arrays."""

    def __init__(self, logs: Sequence[RoundLog]) -> None:
        self.towns = len(logs[0].shown)
        rows = [(t.unseen, t.vanished, t.revealed, *t.shown) for t in logs]
        census = _packed(chain.from_iterable(chain.from_iterable(rows))).astype(np.float32)
        census = census.reshape(len(logs), -1, len(KINDS))
        self.unseen, self.vanished, self.revealed = census[:, :3].transpose(1, 0, 2)
        self.shown = census[:, 3:]
        self.hidden = _packed(chain.from_iterable(t.hidden for t in logs)).reshape(-1, 4)
        self.lengths = np.array([len(log.movements) for log in logs])
        self.starts = np.cumsum(self.lengths) - self.lengths
        every = chain.from_iterable(log.movements for log in logs)
        self.movements = _packed(chain.from_iterable(every)).reshape(-1, 4)

    def tally(self, viewer: Array) -> tuple[Array, Array]:
        """For each row of viewers and each log: the expected cards, and the most there could be."""
        rows = np.tile(np.arange(len(self.lengths)), len(viewer))
        order = np.argsort(-self.lengths[rows], kind="stable")  # so that those left are a prefix
        rows, bits = rows[order], 1 << viewer.ravel()[order]
        expected = self._at_census(rows, bits).reshape(-1, len(KINDS))
        most = np.ceil(expected)
        lengths, starts = self.lengths[rows], self.starts[rows]
        decks = np.arange(len(rows)) * PLACES
        for step in range(lengths[0]):
            left = np.count_nonzero(lengths > step)
            source, target, card, seen_by = self.movements.take(starts[:left] + step, 0).T
            card = np.where((seen_by & bits[:left] > 0) | (card == WHOLE_HAND), card, UNSEEN)
            _move(expected, most, decks[:left] + source, decks[:left] + target, card)
        back = np.argsort(order).reshape(viewer.shape)
        shape = (len(rows), PLACES, len(KINDS))
        return expected.reshape(shape).take(back, 0), most.reshape(shape).take(back, 0)

    def traffic(self) -> Array:
        """How many cards have gone from each place to each."""
        owner = np.repeat(np.arange(len(self.lengths)), self.lengths)
        routes = (owner * PLACES + self.movements[:, 0]) * PLACES + self.movements[:, 1]
        counted = np.bincount(routes, minlength=len(self.lengths) * PLACES**2)
        return counted.reshape(-1, PLACES, PLACES)

    def _at_census(self, rows: Array, bits: Array) -> Array:
        unseen, (_, _, card, seen_by) = self.unseen[rows], self.hidden[rows].T
        guess = shares(likely_in_woods(self.vanished[rows], unseen))
        known = (seen_by & bits > 0) & (card != UNSEEN)
        places = np.zeros((len(rows), PLACES, len(KINDS)), np.float32)
        places[:, WOODS] = np.where(known[:, None], _ONE_OF[card], guess)
        places[:, DECK] = np.maximum(unseen - places[:, WOODS], 0)
        places[:, 1 : self.towns + 1] = self.shown[rows]
        places[:, REVEALED] = self.revealed[rows]
        return places


def likely_in_woods(vanished: Array, unseen: Array) -> Array:
    """A weight for each kind: probably a card that went missing, but it could be any unseen one."""
    return np.asarray(np.minimum(vanished, unseen) + unseen / 100)


def towards_covens(counts: Array) -> Array:
    """For each suit, the witches who could share its coven. A test holds it to `coven_in`."""
    return np.asarray(counts[..., :WILD] + counts[..., WILD, None])


def total(counts: Array) -> Array:
    """Much quicker than `sum`, along so short an axis."""
    flat = counts.reshape(-1, len(KINDS)) @ _ONES
    return flat.reshape(*counts.shape[:-1], 1)


def shares(counts: Array) -> Array:
    return np.asarray(counts / np.maximum(total(counts), 1e-6))


def _packed(numbers: Any) -> Array:
    return np.frombuffer(bytes(numbers), np.uint8)


def _move(expected: Array, most: Array, source: Array, target: Array, card: Array) -> None:
    held, could_hold = expected.take(source, 0), most.take(source, 0)
    size, seen = total(held), _ONE_OF.take(card, 0)
    unseen, whole = (card == UNSEEN)[:, None], (card == WHOLE_HAND)[:, None]
    taken = seen + held * (unseen / np.maximum(size, 1) + whole)
    size = np.maximum(np.rint(size) - 1, 0) * ~whole
    # Scaled, so that the size stays right even if the card was a surprise.
    expected[source] = shares(np.maximum(held - taken, 0)) * size
    expected[target] = expected.take(target, 0) + taken
    most[source] = np.minimum(np.maximum(could_hold - seen, 0), size)
    most[target] = most.take(target, 0) + seen + unseen * (could_hold > 0)
