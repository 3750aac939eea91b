"""OpenSpiel's own ISMCTS as one of our bots: the outside opponent of the benchmark."""

import random
from dataclasses import dataclass

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.games.covens.knowledge.worlds.sampling import Sampler
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.view import View
from witchtable.lab.openspiel import _State
from witchtable.lab.position import Position, returns_of


@dataclass(frozen=True)
class IsmctsBot:
    simulations: int
    uct_c: float = 1.4
    """Returns span 2, so this is the 0.7 that is usual where they span 1."""

    def __post_init__(self) -> None:
        if self.simulations < 2:
            raise ValueError("ISMCTS needs two simulations or more: the first only makes the root.")

    def __call__(self, sight: Sight[View], rng: random.Random) -> Entry:
        if len(sight.moves) == 1:
            return sight.moves[0]
        options, seat = sight.view.options, int(sight.view.viewer)
        game = pyspiel.load_game(
            "witchtable_covens", {"towns": options.towns, "rituals": options.rituals}
        )
        worlds = Sampler(options, seat, sight.history).stream(rng)

        def imagined(*_: object) -> _State:
            # The search never asks a state for its past actions, so they are not played again.
            world = next(worlds)
            return _State(game, Position(world.state, world.events, first=seat))

        search = ISMCTSBot(
            game,
            _Rollouts(rng),
            self.uct_c,
            self.simulations,
            random_state=np.random.RandomState(rng.getrandbits(32)),
        )
        search.set_resampler(imagined)
        root = imagined()
        return root._position.move(seat, int(search.step(root)))


class _Rollouts(RandomRolloutEvaluator):
    """One random rollout, played straight on the rules: through OpenSpiel it is far slower."""

    def __init__(self, rng: random.Random) -> None:
        self._choice = rng.choice

    def evaluate(self, state: _State) -> list[float]:
        now, choice = state._position.state, self._choice
        while waiting := COVENS.waiting(now):
            moves = COVENS.chances(now) or COVENS.moves(now, int(waiting[0]))
            now = COVENS.apply(now, choice(moves))[0]
        return returns_of(now)
