"""How large a story can be. It imports nothing of the rules, since `--help` reads it."""

from typing import Final

MOST_WITCHES: Final = 6
