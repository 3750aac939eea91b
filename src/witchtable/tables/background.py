"""Slow work. A server does it in threads and processes, and anything else can do it in place."""

import pickle
from collections.abc import Callable
from typing import Generic, Literal, NamedTuple, Protocol, TypeVar

from witchtable.core.errors import WitchtableError

T = TypeVar("T")

Queue = Literal["bots", "own bots", "reviews", "exports"]
"""A job waits only for others in its own queue."""


class Job(NamedTuple, Generic[T]):
    """A computation that can be pickled, and that does no harm if it is stopped or run twice."""

    queue: Queue
    run: Callable[[], T]
    load: Callable[[], object] | None = None
    """Imports what `run` needs, which may take longer than `run` may. Equal ones run only once."""
    is_light: bool = False
    """Whether it is our own code, needs no NumPy, and takes no longer than drawing a page."""


class WorkFailed(WitchtableError):
    """A job's worker died or stuck, through no fault of the player's."""


class Background(Protocol):
    async def call(self, work: Callable[[], T]) -> T:
        """Runs work on this process's own objects, which nobody may change until it is done."""

    async def compute(self, job: Job[T]) -> T:
        """Runs a job, perhaps in a worker. Raises `WorkFailed`, or whatever the job does."""


def as_if_sent(work: Callable[..., T], *here: object) -> T:
    """Does in this process what a worker might have done, with whatever is `here` already.

    The work and its answer are pickled all the same. So what could not go to a worker fails for
    the smallest input, and not only for those that are large enough to be sent.
    """
    answer: T = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(work))(*here)))
    return answer


class InPlace:
    """Does slow work at once, while everything else waits, which suits a single player."""

    async def call(self, work: Callable[[], T]) -> T:
        return work()

    async def compute(self, job: Job[T]) -> T:
        return as_if_sent(job.run)
