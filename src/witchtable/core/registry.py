"""The games that Witchtable offers. Each is a folder in `games/`, which is imported only when used.

docs/contributing.md says what such a folder holds.
"""

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # `witchtable --help` reads the names, and must not wait for any rules
    from witchtable.core.rules import Rules

NAMES = [
    "covens",
    "shroud",
]


def versions_of(game: str) -> "dict[int, Rules[Any, Any]]":
    """Its rules in every version that a stored game may follow."""
    return {rules.version: rules for rules in module_of(game, "rules").RULES}


def module_of(game: str, name: str) -> ModuleType:
    return import_module(f"witchtable.games.{game}.{name}")


def folder_of(game: str) -> Path:
    return Path(__file__).parents[1] / "games" / game
