"""What `cunning` thinks, for hints and reviews: its favourite move."""

import random

from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.games.covens.bots.cunning import hunter, town
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.view import View


def favourite_move(sight: Sight[View]) -> Entry:
    if sight.view.viewer == HUNTER:
        return hunter.choose(sight, random.Random(0))
    moves, odds = town.move_mix(sight)
    return moves[odds.index(max(odds))]
