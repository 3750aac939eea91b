"""Two tabletop games about witches. The names below are the whole public interface."""

from importlib import import_module
from typing import TYPE_CHECKING

from witchtable.core.errors import (
    BadFile,
    BadOptions,
    BadRecord,
    IllegalMove,
    MalformedMove,
    NoSuchSeat,
    WitchtableError,
)

if TYPE_CHECKING:
    from witchtable.core.catalogue import load, loads, new_game
    from witchtable.core.game import Game
    from witchtable.games.covens.rules.spell_file import load_spells

__all__ = [
    "BadFile",
    "BadOptions",
    "BadRecord",
    "Game",
    "IllegalMove",
    "MalformedMove",
    "NoSuchSeat",
    "WitchtableError",
    "load",
    "load_spells",
    "loads",
    "new_game",
]

# Imported on first use, so that `witchtable --help` does not wait for the rules to load.
_HOMES = {
    "Game": "core.game",
    "load": "core.catalogue",
    "load_spells": "games.covens.rules.spell_file",
    "loads": "core.catalogue",
    "new_game": "core.catalogue",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*__all__, *(name for name in globals() if name.startswith("__"))})
