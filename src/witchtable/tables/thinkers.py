"""Bots think in worker processes, so that a slow or broken one holds up no table."""

import asyncio
import logging
import random
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import Any, TypeVar

from witchtable.bots.hints import Hint, hint
from witchtable.bots.levels import BOTS, load_bot, source_of
from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.lab.workers import cores, worker_pool

T = TypeVar("T")

_BUDGET_SECONDS = 10
_SECONDS_TO_START = 90  # or a busy machine would stop each new worker before it had begun
_MOST_WORKERS = 4

_log = logging.getLogger(__name__)


class Thinkers:
    def __init__(self) -> None:
        self._workers = max(1, min(cores() - 1, _MOST_WORKERS))
        self._pool: ProcessPoolExecutor | None = None
        self._started = False
        # A crowd waits here, off the clock, so that a busy worker is not taken for a stuck one.
        self._room = asyncio.Semaphore(2 * self._workers)

    async def choose(self, level: str, sight: Sight[Any], rng: random.Random) -> Entry:
        """Always a legal move: if the bot fails, or two workers in a row do, a random one."""
        try:
            move = await self._think(partial(_think, source_of(level), sight, rng.getrandbits(128)))
            if move in sight.moves:
                return move
            _log.error("A %s bot chose an illegal move, so it moved at random.", level)
        except Exception as error:
            _log.error("A %s bot failed (%s), so it moved at random.", level, type(error).__name__)
        return BOTS["random"](sight, rng)

    async def hint(self, sight: Sight[Any]) -> Hint:
        return await self._think(partial(hint, sight))

    def close(self) -> None:
        self._dismiss(wait=True)

    async def _think(self, job: Callable[[], T]) -> T:
        async with self._room:
            try:
                return await self._ask(job)
            except (BrokenExecutor, TimeoutError):  # which may be another bot's doing
                return await self._ask(job)

    async def _ask(self, job: Callable[[], T]) -> T:
        pool = self._pool = self._pool or worker_pool(self._workers)
        try:
            thought = asyncio.wrap_future(pool.submit(job))
            thought.add_done_callback(asyncio.Future.exception)  # expected, if it is given up on
            seconds = _BUDGET_SECONDS + (0 if self._started else _SECONDS_TO_START)
            move = await asyncio.wait_for(asyncio.shield(thought), seconds)
        except (BrokenExecutor, TimeoutError) as error:
            if pool is self._pool:
                fate = "was stuck" if isinstance(error, TimeoutError) else "died"
                _log.error("A bots' worker process %s, and is being replaced.", fate)
                self._dismiss(wait=False)
            raise
        self._started |= pool is self._pool
        return move

    def _dismiss(self, wait: bool) -> None:
        pool, self._pool, self._started = self._pool, None, False
        if pool:
            for worker in list(pool._processes.values()):  # `kill_workers`, from Python 3.14
                worker.kill()
            pool.shutdown(wait)


def _think(source: str, sight: Sight[Any], seed: int) -> Entry:
    return load_bot(source)(sight, random.Random(seed))
