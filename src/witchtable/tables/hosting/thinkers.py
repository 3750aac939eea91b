"""Bots think in worker processes, so that a slow or broken one holds up no table."""

import asyncio
import logging
import os
import random
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import Any, TypeVar

from witchtable.bots.hints import Hint, hint
from witchtable.bots.levels import BOTS, load_bot, source_of
from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.lab.lone_worker import LoneWorker
from witchtable.lab.workers import cores
from witchtable.tables.errors import NoHint

T = TypeVar("T")

_BUDGET_SECONDS = 10
_SECONDS_TO_START = 90  # or a busy machine would stop each new worker before it had begun
_MOST_WORKERS = 4
_NICENESS = 5  # pages come first, but on a crowded machine a bot still gets its turn

_log = logging.getLogger(__name__)


class Thinkers:
    def __init__(self) -> None:
        self._ours = _Crew(max(1, min(cores() - 1, _MOST_WORKERS)))
        self._guests = _Crew(1)  # so that an operator's bot that hangs holds up none of ours

    async def choose(self, level: str, sight: Sight[Any], rng: random.Random) -> Entry:
        """Always a legal move: if the bot fails, or two workers in a row do, a random one."""
        try:
            source = source_of(level)
            crew = self._ours if source in BOTS else self._guests
            move = await crew.think(source, partial(_think, source, sight, rng.getrandbits(128)))
            if move in sight.moves:
                return move
            _log.error("A %s bot chose an illegal move, so it moved at random.", level)
        except Exception as error:
            _log.error("A %s bot failed (%s), so it moved at random.", level, type(error).__name__)
        return BOTS["random"](sight, rng)

    async def hint(self, sight: Sight[Any]) -> Hint:
        try:
            return await self._ours.think("cunning", partial(hint, sight))
        except (BrokenExecutor, TimeoutError):
            raise NoHint("No hint could be worked out just now. Try again in a moment.") from None

    def close(self) -> None:
        for worker in (*self._ours.workers, *self._guests.workers):
            worker.stop(wait=True)


class _Crew:
    def __init__(self, size: int) -> None:
        self.workers = [_Worker() for _ in range(size)]
        # A crowd waits here, off the clock, so that a busy worker is not taken for a stuck one.
        self._room = asyncio.Semaphore(size)
        self._idle = list(self.workers)

    async def think(self, source: str, job: Callable[[], T]) -> T:
        async with self._room:
            worker = self._idle.pop()  # the last used, so that no more start than are needed
            try:
                return await worker.ask(source, job)
            except (BrokenExecutor, TimeoutError):  # which may not be this bot's doing
                return await worker.ask(source, job)
            finally:
                self._idle.append(worker)


class _Worker(LoneWorker):
    """One process with one job at a time, whose clock starts only once its bot has been loaded."""

    def __init__(self) -> None:
        super().__init__()
        self._loaded: set[str] = set()

    async def ask(self, source: str, job: Callable[[], T]) -> T:
        try:
            if source not in self._loaded:
                await self.run_within(_SECONDS_TO_START, partial(_load, source, not self._loaded))
                self._loaded.add(source)
            return await self.run_within(_BUDGET_SECONDS, job)
        except (BrokenExecutor, TimeoutError) as error:
            fate = "was stuck" if isinstance(error, TimeoutError) else "died"
            _log.error("A bots' worker process %s, and is being replaced.", fate)
            self.stop(wait=False)
            raise

    def stop(self, wait: bool = True) -> None:
        self._loaded = set()
        super().stop(wait)


def _load(source: str, is_first: bool) -> None:
    load_bot(source)
    if is_first and hasattr(os, "nice"):  # only now, or starting could take a minute
        os.nice(_NICENESS)


def _think(source: str, sight: Sight[Any], seed: int) -> Entry:
    return load_bot(source)(sight, random.Random(seed))
