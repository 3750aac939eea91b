"""`make site ARGS="--games shroud"`"""

import argparse
from pathlib import Path

from tools.sitebuild.assembling import build
from tools.sitebuild.fetching import ROOT
from witchtable.core.catalogue import rules_of
from witchtable.core.errors import WitchtableError
from witchtable.core.registry import NAMES

parser = argparse.ArgumentParser(prog="make site", description="Build the static site.")
parser.add_argument("--games", default=",".join(NAMES), help="those to offer, with commas between")
parser.add_argument("--out", type=Path, default=ROOT / "build/site", help="the folder to write")
wanted = parser.parse_args()
try:
    games = list(dict.fromkeys(rules_of(name).name for name in wanted.games.split(",")))
except WitchtableError as error:
    parser.error(str(error))
sizes = build(wanted.out, games)
parts = ", ".join(f"{name} {size / 1e6:.2f} MB" for name, size in sizes.items() if size)
print(f"Wrote {wanted.out}: {parts}.")
