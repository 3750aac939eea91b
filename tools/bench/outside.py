"""`cunning` beats OpenSpiel's ISMCTS clearly in both roles, at equal thinking time."""

import math
import os
import random
import statistics
import time

import witchtable
from tools.bench.decision_times import seconds_by_role
from tools.bench.ismcts_bot import IsmctsBot
from tools.bench.matches import SIZES, hunter_wins, verdicts
from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.view import View

_TRIAL_SIMULATIONS = 20
_MANY_SIMULATIONS, _FEW_GAMES = 50, 50
_TRIAL_GAMES = 2  # of each size


class Ismcts:
    """Worker processes learn its budget from the environment."""

    def __call__(self, sight: Sight[View], rng: random.Random) -> Entry:
        return IsmctsBot(int(os.environ[f"ISMCTS_{_role(sight)}"]))(sight, rng)


class PatientIsmcts:
    def __call__(self, sight: Sight[View], rng: random.Random) -> Entry:
        return IsmctsBot(_MANY_SIMULATIONS)(sight, rng)


def run() -> bool:
    for role, each in _seconds_a_simulation().items():
        budget = statistics.fmean(seconds_by_role(remembering=True)[role])
        simulations = max(2, math.ceil(budget / each))
        os.environ[f"ISMCTS_{role}"] = str(simulations)
        print(f"  {role}: cunning's mean of {budget:.3f} s buys {simulations} simulations")
    ismcts, checks = f"{__name__}:Ismcts", {}
    for towns in SIZES:
        as_hunter = hunter_wins("cunning", ismcts, towns)
        as_towns = hunter_wins(ismcts, "cunning", towns)
        checks[f"it wins most games in both roles, with {towns} towns"] = (
            as_towns.high < 0.5 < as_hunter.low
        )
    met = verdicts(checks)
    given_longer()
    return met


def given_longer() -> None:
    """Equal time buys so few simulations that it is also given many more."""
    print(f"  with {_MANY_SIMULATIONS} simulations in either role:")
    patient = f"{__name__}:PatientIsmcts"
    hunter_wins("cunning", patient, 4, _FEW_GAMES)
    hunter_wins(patient, "cunning", 4, _FEW_GAMES)


def _role(sight: Sight[View]) -> str:
    return "hunter" if sight.view.viewer == HUNTER else "town"


def _seconds_a_simulation() -> dict[str, float]:
    seconds: dict[str, list[float]] = {"hunter": [], "town": []}
    bot, rng = IsmctsBot(_TRIAL_SIMULATIONS), random.Random("outside")
    for towns in SIZES * _TRIAL_GAMES:
        game = witchtable.new_game("covens", towns=towns)
        game.play_chance(rng)
        while game.waiting:
            sight, began = game.sight(int(game.waiting[0])), time.process_time()
            game.play(bot(sight, rng))
            if len(sight.moves) > 1:
                seconds[_role(sight)].append(time.process_time() - began)
            game.play_chance(rng)
    return {role: statistics.fmean(each) / _TRIAL_SIMULATIONS for role, each in seconds.items()}
