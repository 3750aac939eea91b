"""Bots think in worker processes, so that a slow or broken one holds up no table."""

import asyncio
import logging
import random
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any

from witchtable.bots.levels import BOTS
from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.lab.workers import cores, worker_pool

_BUDGET_SECONDS = 10
_MOST_WORKERS = 4

_log = logging.getLogger(__name__)


class Thinkers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def choose(self, level: str, sight: Sight[Any], rng: random.Random) -> Entry:
        """Always a legal move: if the bot fails or is late, a random one."""
        pool = self._pool = self._pool or worker_pool(max(1, min(cores() - 1, _MOST_WORKERS)))
        try:
            thought = pool.submit(_think, level, sight, rng.getrandbits(128))
            move = await asyncio.wait_for(asyncio.wrap_future(thought), _BUDGET_SECONDS)
            if move in sight.moves:
                return move
            _log.error("A %s bot chose an illegal move, so it moved at random.", level)
        except Exception as error:
            _log.error("A %s bot failed (%s), so it moved at random.", level, type(error).__name__)
            if isinstance(error, BrokenExecutor) and pool is self._pool:
                self.close()
        return BOTS["random"](sight, rng)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def _think(level: str, sight: Sight[Any], seed: int) -> Entry:
    return BOTS[level](sight, random.Random(seed))
