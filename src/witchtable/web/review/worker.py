"""The process that works reviews out. It has the lowest priority, so live tables come first."""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import TypeVar

from witchtable.lab.workers import worker_pool

T = TypeVar("T")

_STUCK_SECONDS = 120  # generous, because a busy machine gives this process very little time
_NICEST = 19

_log = logging.getLogger(__name__)


class Worker:
    """It starts with its first job, and takes one at a time."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[], T]) -> T:
        """If the process dies or sticks, a new one gets one more try."""
        try:
            return await self._attempt(job)
        except (BrokenExecutor, TimeoutError):
            return await self._attempt(job)

    def stop(self, wait: bool = True) -> None:
        pool, self._pool = self._pool, None
        if pool:
            for process in list(pool._processes.values()):  # `kill_workers`, from Python 3.14
                process.kill()
            pool.shutdown(wait)

    async def _attempt(self, job: Callable[[], T]) -> T:
        try:
            if self._pool is None:
                self._pool = worker_pool(1)
                if hasattr(os, "nice"):  # first, so that even its imports give way
                    await _answer(self._pool, partial(os.nice, _NICEST))
            return await _answer(self._pool, job)
        except (BrokenExecutor, TimeoutError) as error:
            _log.error("The reviews' worker process is being replaced (%s).", type(error).__name__)
            self.stop(wait=False)
            raise


async def _answer(pool: ProcessPoolExecutor, job: Callable[[], T]) -> T:
    answer = asyncio.wrap_future(pool.submit(job))
    answer.add_done_callback(asyncio.Future.exception)  # expected, if it is given up on
    async with asyncio.timeout(_STUCK_SECONDS):
        return await asyncio.shield(answer)
