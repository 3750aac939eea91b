"""searches for the simple habit that does best against the `cunning` Hunter."""

import statistics
from functools import cache, partial

from tools.bench.league import NEW, play
from tools.bench.luck import towns_luck
from tools.bench.matches import SIZES
from tools.fitting.simple_habits import SimpleHabit
from witchtable.core.process_pool import cores, spread
from witchtable.games.covens.rules.seats import HUNTER

GAMES = 300


def run() -> bool:
    """Changes one thing at a time, for as long as that helps. `league` then tries other seeds."""
    habit, before = SimpleHabit(), None
    while habit != before:
        before = habit
        for respect in SimpleHabit.__struct_fields__:
            habit = max([habit, *habit.variations(respect)], key=_score)
    print(f"  The best that was found: {habit}")
    return True


@cache
def _score(habit: SimpleHabit) -> float:
    score = statistics.fmean(spread(partial(_without_luck, habit), range(GAMES), cores()))
    print(f"  {score:.1%} {habit}", flush=True)
    return score


def _without_luck(habit: SimpleHabit, number: int) -> float:
    game = play(NEW, habit, SIZES[number % len(SIZES)], f"habits/{number}")
    return (game.view(HUNTER).winner == "towns") - towns_luck(game)
