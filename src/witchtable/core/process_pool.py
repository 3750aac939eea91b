"""Spreading independent pieces of work over the machine's cores."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import TypeVar

Piece = TypeVar("Piece")
Result = TypeVar("Result")


class _Worker(SpawnProcess):
    """Spawned, because forking a process that has threads can deadlock."""

    def start(self) -> None:
        """Starts deaf to Ctrl-C, which would otherwise break into its imports with a traceback."""
        if sys.platform == "win32":
            return super().start()
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Context(SpawnContext):
    Process = _Worker


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def worker_pool(jobs: int) -> ProcessPoolExecutor:
    # The bots' arrays are small, and NumPy's own threads would only fight the other workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    return ProcessPoolExecutor(jobs, mp_context=_Context(), initializer=_serve_parent)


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


def _serve_parent() -> None:
    """Ctrl-C is the parent's to handle, and a worker does not outlive a parent that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
