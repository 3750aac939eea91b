"""A story has no use for NumPy, so it is imported only once `cunning` is needed."""

import subprocess
import sys

import pytest

NAMING = """
import sys
from witchtable.games.covens.bots import levels, talk
from witchtable.games.covens.advice.hints import Hint
from witchtable.games.covens.advice.review import Review, chart, conclusions, drafts
"""
HEAVY = [
    "numpy",
    "witchtable.games.covens.bots.cunning.hunter",
    "witchtable.games.covens.bots.cunning.town",
]


@pytest.mark.parametrize(("level", "expected"), [("steady", []), ("cunning", HEAVY)])
def test_only_loading_cunning_imports_it(level, expected):
    script = f"{NAMING}levels.load_bot({level!r})\nprint(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [name for name in HEAVY if name in modules] == expected
    assert ("witchtable.games.covens.bots.cunning" in modules) == bool(expected)
