"""How large a game can be. It imports nothing of the rules, since `--help` reads it."""

from typing import Final

FEWEST_TOWNS: Final = 3
MOST_TOWNS: Final = 5
FEWEST_RITUALS: Final = 2
MOST_RITUALS: Final = 4
