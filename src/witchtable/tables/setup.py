"""How a table is set up: all that matters to play but is no part of the game's record."""

import random

from msgspec import Struct

_SYSTEM_RANDOM = random.SystemRandom()


class Setup(Struct, frozen=True, omit_defaults=True):
    bots: dict[int, str] = {}
    """The level of the bot in each seat that has one."""
    seed: int | None = None
    real_dice: bool = False

    def rng(self, purpose: str) -> random.Random:
        """With a seed, each purpose has a stream of its own, so a resumed game goes on the same."""
        return _SYSTEM_RANDOM if self.seed is None else random.Random(f"{self.seed}/{purpose}")
