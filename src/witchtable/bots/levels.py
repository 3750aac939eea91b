"""The bots, by name. Each plays either role."""

import random
from collections.abc import Callable, Mapping

from witchtable.bots import random_play, steady_hunter, steady_town
from witchtable.core.errors import BadOptions
from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.core.shapes import quoted
from witchtable.core.words import listed
from witchtable.covens.seats import HUNTER
from witchtable.covens.view import View

Bot = Callable[[Sight[View], random.Random], Entry]
"""A function, so that bots have no memory to share and nothing to lose in a restart."""


def _steady(sight: Sight[View], rng: random.Random) -> Entry:
    choose = steady_hunter.choose if sight.view.viewer == HUNTER else steady_town.choose
    return choose(sight, rng)


BOTS: Mapping[str, Bot] = {"random": random_play.choose, "steady": _steady}


def bot_name(typed: str) -> str:
    if (name := typed.strip().lower()) in BOTS:
        return name
    raise BadOptions(f"There is no bot {quoted(typed)}: the bots are {listed(BOTS)}.")
