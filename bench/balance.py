"""the Hunter's win rate in each match; `steady` beats `random` clearly in both roles."""

from itertools import product

import witchtable
from witchtable.lab.simulation import Match, simulate
from witchtable.lab.workers import cores

GAMES = 4_000
LEVELS = ("random", "steady")


def run() -> bool:
    met = True
    for towns in (3, 4, 5):
        options = witchtable.new_game("covens", towns=towns).options
        wins = {}
        for hunter, town in product(LEVELS, LEVELS):
            report = simulate(Match(options, hunter, town, seed=1), GAMES, jobs=cores())
            wins[hunter, town] = won = report.winners["hunter"]
            print(
                f"  {hunter} Hunter, {towns} {town} towns: "
                f"{won.rate:.1%} ({won.low:.1%} to {won.high:.1%})"
            )
        even = wins["random", "random"]
        met &= wins["random", "steady"].high < even.low < even.high < wins["steady", "random"].low
    return met
