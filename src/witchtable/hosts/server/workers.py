"""Slow work on a server: threads, and processes that are killed if they stick.

Pebble's pool does not fit: it puts no time limit on a worker that sticks while loading or between
jobs, and an idle worker's death breaks the whole pool.
"""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from witchtable.core.process_pool import cores, worker_pool
from witchtable.tables.background import Job, Queue, WorkFailed

T = TypeVar("T")

_BOT_SECONDS = 10
_REVIEW_SECONDS = 120  # generous, because a busy machine gives its process very little time
_EXPORT_SECONDS = 120
_SECONDS_TO_LOAD = 90  # or a busy machine would stop each new worker before it had begun
_MOST_BOT_WORKERS = 4
_THREADS = 32  # a table has at most two jobs at once, so nobody queues for a thread

_log = logging.getLogger(__name__)


class Workers:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="background")
        # Pages come first, but on a crowded machine a bot still gets its turn.
        self._pools: dict[Queue, _Pool] = {
            "bots": _Pool(max(1, min(cores() - 1, _MOST_BOT_WORKERS)), _BOT_SECONDS, niceness=5),
            "own bots": _Pool(1, _BOT_SECONDS, niceness=5),
            "reviews": _Pool(1, _REVIEW_SECONDS, niceness=19),
            "exports": _Pool(1, _EXPORT_SECONDS, niceness=5),
        }

    async def call(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def compute(self, job: Job[T]) -> T:
        """If its process dies or sticks, which may not be the job's doing, it gets one more try."""
        return await self._pools[job.queue].run(job)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        for pool in self._pools.values():
            for worker in pool.workers:
                worker.stop()


class _Pool:
    def __init__(self, size: int, seconds: float, niceness: int) -> None:
        self.workers = [_Worker(niceness) for _ in range(size)]
        self.seconds = seconds
        # A crowd waits here, off the clock, so that a busy worker is not taken for a stuck one.
        self._room = asyncio.Semaphore(size)
        self._idle = list(self.workers)

    async def run(self, job: Job[T]) -> T:
        async with self._room:
            worker = self._idle.pop()  # the last used, so that no more start than are needed
            try:
                for _ in range(2):
                    try:
                        return await worker.run(job, self.seconds)
                    except (BrokenExecutor, TimeoutError) as error:
                        fate = "was stuck" if isinstance(error, TimeoutError) else "died"
                        _log.error("A worker for %s %s, and is being replaced.", job.queue, fate)
                        worker.stop(wait=False)
                raise WorkFailed("That could not be worked out just now. Try again in a moment.")
            finally:
                self._idle.append(worker)


class _Worker:
    """One process. It starts with its first job, and again with the first after a `stop`."""

    def __init__(self, niceness: int) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._give_way = partial(os.nice, niceness) if hasattr(os, "nice") else None
        self._prepared: set[object] = set()

    async def run(self, job: Job[T], seconds: float) -> T:
        for step in (self._give_way, job.load):
            if step and step not in self._prepared:
                await self._within(_SECONDS_TO_LOAD, step)
                self._prepared.add(step)
        return await self._within(seconds, job.run)

    async def _within(self, seconds: float, work: Callable[[], T]) -> T:
        self._pool = self._pool or worker_pool(1)
        working = self._pool.submit(work)
        answer = asyncio.wrap_future(working)
        answer.add_done_callback(asyncio.Future.exception)  # expected, if it is given up on
        await asyncio.wait([answer], timeout=seconds)
        if not working.done():  # if it is, only the server was slow
            raise TimeoutError
        return await asyncio.shield(answer)

    def stop(self, wait: bool = True) -> None:
        pool, self._pool, self._prepared = self._pool, None, set()
        if pool:
            for process in list(pool._processes.values()):  # `kill_workers`, from Python 3.14
                process.kill()
            pool.shutdown(wait)
