"""Spreading independent pieces of work over the machine's cores."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import TypeVar

Piece = TypeVar("Piece")
Result = TypeVar("Result")


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def worker_pool(jobs: int) -> ProcessPoolExecutor:
    # Spawned, because forking a process that has threads can deadlock.
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(jobs, mp_context=context, initializer=_leave_ctrl_c_to_parent)


def spread(work: Callable[[Piece], Result], pieces: Iterable[Piece], jobs: int) -> Iterator[Result]:
    """`map`, in order. Only a few pieces are queued at once, so memory stays flat."""
    if jobs == 1:
        yield from map(work, pieces)
        return
    pool = worker_pool(jobs)
    queued: deque[Future[Result]] = deque()
    try:
        for piece in pieces:
            queued.append(pool.submit(work, piece))
            if len(queued) > 2 * jobs:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_ctrl_c_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
