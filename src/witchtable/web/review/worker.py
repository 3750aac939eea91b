"""The process that works reviews out. It has the lowest priority, so live tables come first."""

import logging
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import TypeVar

from witchtable.lab.lone_worker import LoneWorker

T = TypeVar("T")

_STUCK_SECONDS = 120  # generous, because a busy machine gives this process very little time
_NICEST = 19

_log = logging.getLogger(__name__)


class Worker(LoneWorker):
    async def run(self, job: Callable[[], T]) -> T:
        """If the process dies or sticks, a new one gets one more try."""
        try:
            return await self._attempt(job)
        except (BrokenExecutor, TimeoutError):
            return await self._attempt(job)

    async def _attempt(self, job: Callable[[], T]) -> T:
        try:
            if not self.started and hasattr(os, "nice"):  # first, so that even its imports give way
                await self.run_within(_STUCK_SECONDS, partial(os.nice, _NICEST))
            return await self.run_within(_STUCK_SECONDS, job)
        except (BrokenExecutor, TimeoutError) as error:
            _log.error("The reviews' worker process is being replaced (%s).", type(error).__name__)
            self.stop(wait=False)
            raise
