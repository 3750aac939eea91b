"""The contributor's recipe for a game, followed to the letter in a copy of the package."""

import os
import re
import shutil
import subprocess
import sys

from tests.support.server import ROOT

RECIPE = (ROOT / "docs" / "contributing.md").read_text("utf-8").partition("## Adding a game")[2]
FIRST_VERSION, SECOND_VERSION = RECIPE.split("### A second version")


class Copy:
    def __init__(self, folder):
        self.folder, self.package = folder, folder / "witchtable"
        self.env = {"PYTHONPATH": str(folder)}
        shutil.copytree(ROOT / "src" / "witchtable", self.package)
        line = re.search(r"add the line `(.*?)` to `NAMES` in `core/registry.py`", RECIPE)[1]
        registry = self.package / "core/registry.py"
        registry.write_text(registry.read_text().replace("\n]\n", f"\n{line}\n]\n", 1))
        self.write(FIRST_VERSION)

    def write(self, part):
        files = re.findall(r"^`(games/candles/\S+)`[^\n]*\n\n```\w+\n(.*?)^```", part, re.M | re.S)
        for name, text in files:
            (self.package / name).parent.mkdir(parents=True, exist_ok=True)
            (self.package / name).write_text(text, "utf-8")
        assert files

    def run(self, *arguments, typed=""):
        done = subprocess.run(
            [sys.executable, *arguments],
            input=typed,
            capture_output=True,
            text=True,
            cwd=self.folder,
            env=os.environ | self.env,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def command(self, *arguments, typed=""):
        return self.run("-m", "witchtable", *arguments, typed=typed)
