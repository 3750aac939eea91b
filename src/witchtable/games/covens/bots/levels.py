"""The bots, by name. Each plays either role."""

import importlib
import random
import sys
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from witchtable.core.errors import BadOptions
from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.core.shapes import quoted
from witchtable.core.words import listed
from witchtable.games.covens.bots import random_play
from witchtable.games.covens.bots.characters import characters_in
from witchtable.games.covens.bots.steady import hunter as steady_hunter
from witchtable.games.covens.bots.steady import town as steady_town
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.view import View

Bot = Callable[[Sight[View], random.Random], Entry]
"""A function, so that bots have no memory to share and nothing to lose in a restart."""


def _both(hunter: Bot, town: Bot) -> Bot:
    return lambda sight, rng: (hunter if sight.view.viewer == HUNTER else town)(sight, rng)


@cache
def _load_cunning() -> Bot:
    # Only now, since they import NumPy.
    from witchtable.games.covens.bots.cunning import hunter, town

    return _both(hunter.choose, town.choose)


def in_character(sight: Sight[View], rng: random.Random) -> Entry:
    """`cunning` as it plays at a table, where each town has its character's style."""
    from witchtable.games.covens.bots.cunning import town

    if (seat := int(sight.view.viewer)) == HUNTER:
        return _load_cunning()(sight, rng)
    return town.choose(sight, rng, characters_in(sight.history)[seat].style)


_LEVELS: Mapping[str, tuple[str, Bot]] = {
    "random": ("Any legal move", random_play.choose),
    "steady": ("Rules of thumb", _both(steady_hunter.choose, steady_town.choose)),
    "cunning": ("Plays to win", lambda sight, rng: _load_cunning()(sight, rng)),
}
BOTS: Mapping[str, Bot] = {level: bot for level, (_, bot) in _LEVELS.items()}
DEFAULT_LEVEL = "cunning"

_own_bots: dict[str, str] = {}
"""The `module:Class` of each bot that the operator has added to this process, by its level."""


def levels() -> dict[str, str]:
    """Each with a few words about it."""
    ours = {level: about for level, (about, _) in _LEVELS.items()}
    return ours | dict.fromkeys(_own_bots, "This server's own")


def bot_name(typed: str) -> str:
    """For whatever a visitor sends. It never imports anything."""
    if (name := typed.strip().lower()) in levels():
        return name
    raise BadOptions(f"There is no bot {quoted(typed)}: the bots are {listed(levels())}.")


def source_of(level: str) -> str:
    """What `load_bot` takes, in any process. `steady` plays for a bot that has since gone."""
    return level if level in BOTS else _own_bots.get(level, "steady")


def checked_source(typed: str) -> str:
    """For the command line alone: a level, or a `module:Class`, which is imported."""
    source = typed.strip() if ":" in typed else bot_name(typed)
    load_bot(source)
    return source


def add_own_bot(typed: str) -> None:
    """Offer a `module:Class` at tables, under its class's name."""
    if ":" not in typed:
        raise BadOptions(f"A bot of your own is named as module:Class, not {quoted(typed)}.")
    source = checked_source(typed)
    level = source.partition(":")[2].lower()
    if level in BOTS or _own_bots.setdefault(level, source) != source:
        raise BadOptions(f"There is already a bot named {level}. Give its class another name.")


@cache
def load_bot(source: str) -> Bot:
    """It does the bot's imports, so a worker calls it before a move's clock starts."""
    if source in BOTS:
        return _load_cunning() if source == "cunning" else BOTS[source]
    module, _, name = source.partition(":")
    if module.endswith(".py"):
        raise BadOptions(f"Name a bot by its module, with no .py: {module[:-3]}:{name}")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)  # last, so that no file here can stand in for a library
    try:
        kind = getattr(importlib.import_module(module), name)
        usable = isinstance(kind, type) and callable(kind())
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise BadOptions(f"The bot {quoted(source)} cannot be loaded ({cause}).") from error
    if not usable:
        raise BadOptions(f"{quoted(source)} must be a class with `__call__(self, sight, rng)`.")
    return lambda sight, rng: kind()(sight, rng)  # a new one each time, so towns share nothing
