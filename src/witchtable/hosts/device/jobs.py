"""Slow work on a device: strong bots, reviews and long exports go to a second web worker."""

import pickle
from collections.abc import Awaitable, Callable
from typing import TypeVar

from witchtable.tables.background import InPlace, Job, WorkFailed

T = TypeVar("T")

_OF_BOTS = ("bots", "reviews")


class SecondWorker(InPlace):
    def __init__(
        self, send: Callable[[bytes, bool], Awaitable[bytes]], warm_up: Callable[[], object]
    ) -> None:
        """`send` has `work` run in the other worker, and is told if it needs the bots."""
        self._send, self._warm_up = send, warm_up

    async def compute(self, job: Job[T]) -> T:
        """If the worker dies or sticks, which may not be the job's doing, it gets one more try."""
        if job.is_light:
            self._warm_up()  # whoever plays against bots may ask for a hint
            return job.run()
        pickled = pickle.dumps(job.run)
        for _ in range(2):
            try:
                answer = await self._send(pickled, job.queue in _OF_BOTS)
            except Exception:
                continue
            outcome: T | Exception = pickle.loads(answer)
            if isinstance(outcome, Exception):
                raise outcome
            return outcome
        raise WorkFailed("That could not be worked out just now. Try again in a moment.")


def work(pickled: bytes) -> bytes:
    try:
        return pickle.dumps(pickle.loads(pickled)())
    except Exception as error:
        return pickle.dumps(error)
