"""What `cunning` thinks, for hints and reviews: its favourite move, and its odds on each hand."""

import random

import numpy as np

from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.games.covens.bots.cunning import hunter, town
from witchtable.games.covens.bots.cunning.beliefs import Beliefs
from witchtable.games.covens.bots.cunning.hand_codes import code_of, every_hand
from witchtable.games.covens.bots.cunning.tallies import Array, shares
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.view import View


def favourite_move(sight: Sight[View]) -> Entry:
    if sight.view.viewer == HUNTER:
        return hunter.choose(sight, random.Random(0))
    moves, odds = town.move_mix(sight)
    return moves[odds.index(max(odds))]


def reveal_odds(beliefs: Beliefs) -> Array:
    """For each town, the chance that a hunt there turns up each kind of card."""
    return np.tensordot(beliefs.worlds.odds, shares(beliefs.hands), 1)


def coven_odds(beliefs: Beliefs) -> Array:
    return np.asarray(beliefs.worlds.odds @ every_hand().coven[code_of(beliefs.hands)])
