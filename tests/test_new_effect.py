"""Adding a spell effect and a level as docs/contributing.md says, in a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

import witchtable
from witchtable.games.covens.rules.spells import PLAIN_ROUND, SWITCHES

EDITS = [
    ("rules/spells.py", "    ward: bool = False\n", "    refuge: bool = False\n"),
    ("rules/spells.py", "SWITCHES: Final = {\n", '"refuge": Switch("A refuge.", "a refuge"),\n'),
    (
        "rules/hunt.py",
        "def _why_not_hunted(state: State, town: int) -> str | None:\n",
        '    if state.effects.refuge and town == state.hat:\n        return "It is a refuge."\n',
    ),
    ("bots/levels.py", "Bot]] = {\n", '"first": ("The first move", lambda s, _: s.moves[0]),\n'),
]
PLAYING = """
from witchtable.games.covens.bots.simulation import Match, play_game
from witchtable.games.covens.web.looks import levels, spell_line

side = {"name": "Refuge", "effects": {"refuge": True}}
options = {"spells": [{"icons": ["love", "nature"], "charm": side, "curse": side}]}
shielded = set()
for number, hunter in enumerate(["cunning", "first"] * 3):
    game = play_game(Match(options, hunter, "steady", 1), number)
    for place, move in enumerate(game.entries()):
        if type(move).__name__ == "Hunt" and (view := game.rewound(place).view(0)).effects.refuge:
            assert move.town != view.hat
            shielded.add(spell_line(view.tiles[0].spell))
print(*shielded, levels()["first"], sep="; ")
"""


def test_every_effect_that_is_on_or_off_has_its_words():
    usual = msgspec.structs.asdict(PLAIN_ROUND)
    assert list(SWITCHES) == [name for name in usual if usual[name] is False]


@pytest.mark.slow
def test_an_effect_takes_two_files_and_a_level_one(tmp_path):
    package = shutil.copytree(Path(witchtable.__file__).parent, tmp_path / "witchtable")
    for name, line, added in EDITS:
        file = package / "games/covens" / name
        file.write_text(file.read_text("utf-8").replace(line, line + added, 1), "utf-8")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    played = subprocess.run([sys.executable, "-c", PLAYING], env=environment, capture_output=True)
    assert played.stdout.strip() == b"Spell cast: a refuge; The first move", played.stderr.decode()
