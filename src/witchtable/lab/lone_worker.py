"""One process that a server gives jobs to, and can kill if it sticks."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from witchtable.lab.workers import worker_pool

T = TypeVar("T")


class LoneWorker:
    """It starts with its first job, and again with the first after a `stop`."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    @property
    def started(self) -> bool:
        return self._pool is not None

    async def run_within(self, seconds: float, job: Callable[[], T]) -> T:
        """After a `TimeoutError` or a `BrokenExecutor`, it is of no use until it is stopped."""
        self._pool = self._pool or worker_pool(1)
        working = self._pool.submit(job)
        answer = asyncio.wrap_future(working)
        answer.add_done_callback(asyncio.Future.exception)  # expected, if it is given up on
        await asyncio.wait([answer], timeout=seconds)
        if not working.done():  # if it is, only the server was slow
            raise TimeoutError
        return await asyncio.shield(answer)

    def stop(self, wait: bool = True) -> None:
        pool, self._pool = self._pool, None
        if pool:
            for process in list(pool._processes.values()):  # `kill_workers`, from Python 3.14
                process.kill()
            pool.shutdown(wait)
