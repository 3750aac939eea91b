"""The tables of self-play: mostly the usual ones, and some of every other kind."""

import random
from typing import NamedTuple

from tools.fitting.simple_habits import SimpleHabit, some_simple_habit
from witchtable.games.covens.bots.cunning.questions import Habit
from witchtable.games.covens.bots.levels import BOTS, Bot
from witchtable.games.covens.rules.options import Options
from witchtable.games.covens.rules.spells import Effects, Spell, Tile, tiles_of


class Towns(NamedTuple):
    habit: Habit
    """What a Hunter should take them for."""
    bot: Bot | None = None
    """None for the policy that is being fitted."""


def some_options(towns: int, rng: random.Random) -> Options:
    rituals = rng.choices((2, 3, 4), (8, 1, 1))[0]
    spells = rng.choices(("house", "charms", None), (14, 1, 5))[0]
    return Options(towns, rituals, spells or _some_tiles(rng))  # type: ignore[arg-type]


def some_towns(rng: random.Random) -> Towns:
    simple = some_simple_habit(rng)
    league = {
        Towns(Habit.CUNNING): 82,
        Towns(Habit.LOYAL, BOTS["steady"]): 3,
        Towns(Habit.AIMLESS, BOTS["random"]): 3,
        Towns(habit_of(simple), simple): 12,
    }
    return rng.choices(list(league), list(league.values()))[0]


def habit_of(simple: SimpleHabit) -> Habit:
    if simple.first in ("suit, then traps", "suit, then decoys"):
        return Habit.LOYAL
    return Habit.HOARDING if simple.first == "decoys" else Habit.PILING


def _some_tiles(rng: random.Random) -> tuple[Tile, ...]:
    return tuple(
        Tile(tile.icons, _some_spell(f"charm {n}", rng), _some_spell(f"curse {n}", rng))
        for n, tile in enumerate(tiles_of("house"))
    )


def _some_spell(name: str, rng: random.Random) -> Spell:
    choices = {
        "arrivals": rng.choice((0, 2, 2, 3)),
        "travels": rng.choice((0, 2, 2, 3)),
        "hunts": rng.choice((0, 1, 1, 3, 3, 4)),
        "passage": True,
        "fog": True,
        "ward": True,
    }
    chosen = rng.sample(sorted(choices), rng.choice((0, 1, 1, 1, 1, 2, 2)))
    return Spell(name, Effects(**{effect: choices[effect] for effect in chosen}))  # type: ignore[arg-type]
