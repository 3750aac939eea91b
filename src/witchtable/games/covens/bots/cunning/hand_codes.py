"""Every possible hand has a number, so that a search can look up all that it needs to know."""

from functools import cache
from typing import NamedTuple

import numpy as np

from witchtable.games.covens.bots.cunning import networks
from witchtable.games.covens.bots.cunning.movements import FAKE, TOWNSFOLK, cards_of, counts_of
from witchtable.games.covens.bots.cunning.round_end import hand_inputs
from witchtable.games.covens.bots.cunning.tallies import Array
from witchtable.games.covens.rules.cards import coven_in, full_deck
from witchtable.games.covens.sizes import MOST_RITUALS

_BASES = np.array(counts_of(full_deck(MOST_RITUALS))) + 1

ONE_MORE = np.cumprod([1, *_BASES[:-1]])
"""What a card of each kind adds to a hand's number."""
A_TOWNSFOLK = int(ONE_MORE[TOWNSFOLK])


class Hands(NamedTuple):
    counts: Array
    odds: Array
    """Of revealing each kind."""
    coven: Array
    worth: Array
    """As the `round_end` network reads it."""


def code_of(counts: Array) -> Array:
    return np.asarray(counts @ ONE_MORE)


@cache
def every_hand() -> Hands:
    codes = np.arange(_BASES.prod())
    counts = codes[:, None] // ONE_MORE % _BASES
    witches = ONE_MORE[FAKE]  # the hands below this number hold nothing else
    coven = np.array([bool(coven_in(cards_of(tuple(hand)))) for hand in counts[:witches]])
    odds = counts / np.maximum(counts.sum(1, keepdims=True), 1)
    worth = networks.round_end_hand(networks.fitted(), hand_inputs(counts.astype(np.float32)))
    return Hands(counts, odds, coven[codes % witches], worth)
