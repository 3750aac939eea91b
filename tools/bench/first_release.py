"""The first release's `cunning` bots, frozen: their own code and weights, taken from git."""

import importlib
import io
import random
import subprocess
import sys
import tarfile
from pathlib import Path
from typing import Any

import msgspec

from witchtable.core.game import Game
from witchtable.games.covens.rules.view import View

COMMIT = "1cd41fb"
_PACKAGE = "witchtable_first_release"
_ROOT = Path(__file__).parents[2]
_FOLDER = _ROOT / "build" / "first-release"


def unpack() -> None:
    """Under another name, so that one process can import both releases."""
    command = ["git", "archive", f"{COMMIT}:src/witchtable"]
    archive = subprocess.run(command, cwd=_ROOT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(_FOLDER / _PACKAGE, filter="data")
    for path in _FOLDER.rglob("*.py"):
        path.write_bytes(path.read_bytes().replace(b"from witchtable", f"from {_PACKAGE}".encode()))


class FirstRelease:
    """Follows one game in that release's own `Game`, since its bots read only their own types."""

    def __init__(self, game: Game[View]) -> None:
        if str(_FOLDER) not in sys.path:
            sys.path.append(str(_FOLDER))
        self._game = game
        self._twin = importlib.import_module(_PACKAGE).new_game("covens", **game.options)
        self._bots = importlib.import_module(f"{_PACKAGE}.bots.levels").BOTS

    def move(self, seat: int, rng: random.Random) -> Any:
        for entry in self._game.entries(self._twin.position):
            self._twin.play(msgspec.to_builtins(entry))
        sight = self._twin.sight(seat)
        try:
            return msgspec.to_builtins(self._bots["cunning"](sight, rng))
        except IndexError:  # its one known fault, after which its tables also moved at random
            return msgspec.to_builtins(self._bots["random"](sight, rng))
