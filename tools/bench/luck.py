"""How much of a game's result came from the cards that the hunts happened to turn up.

Luck is nought on average, however well the positions are rated. So a result with its luck taken
out is still fair, and about a quarter as many games tell two teams apart.
"""

from collections import Counter
from functools import reduce
from itertools import takewhile

import numpy as np

import witchtable
from witchtable.core.game import Game
from witchtable.core.rules import CHANCE, Entry
from witchtable.games.covens.bots.cunning.inference import towns_chances
from witchtable.games.covens.bots.cunning.planning import follow
from witchtable.games.covens.bots.cunning.round_log import RoundLog, first_round_log
from witchtable.games.covens.rules.events import GameEnded, RoundBegan
from witchtable.games.covens.rules.moves import Reveal
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.view import View


def towns_luck(played: Game[View]) -> float:
    game = witchtable.new_game("covens", **played.options)
    log = reduce(follow, game.events(), first_round_log(game.view(HUNTER).options))
    luck = 0.0
    for entry in played.entries():
        luck += luck_of(entry, game, log)
        game.play(entry)
        log = reduce(follow, game.events(game.position - 1), log)
    return luck


def luck_of(entry: Entry, game: Game[View], log: RoundLog) -> float:
    """The towns' luck in the game's next entry. The log must know every card."""
    luck, outcomes, surprises = 0.0, [], []
    possible = game.moves(CHANCE) if isinstance(entry, Reveal) else ()
    for reveal, copies in Counter(possible).items():
        surprise, events = (reveal == entry) - copies / len(possible), game.foresee(reveal)
        if isinstance(events[-1], GameEnded):
            luck += surprise * (events[-1].winner == "towns")
        else:
            this_round = takewhile(lambda event: not isinstance(event, RoundBegan), events)
            outcomes.append(reduce(RoundLog.after, this_round, log))
            surprises.append(surprise)
    return luck + (float(np.dot(surprises, towns_chances(outcomes))) if outcomes else 0)
