"""Slow work, mostly on long stories, kept off the event loop and out of the store's threads."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from witchtable.core.game import Game
from witchtable.tables.hosting.host import Host
from witchtable.tables.keys import Visitor
from witchtable.tables.snapshot import Snapshot, snapshot_of

T = TypeVar("T")

_LONG = 5_000  # entries; no card game comes near

# A table's lock is held meanwhile, so each table has at most one job waiting here.
_threads = ThreadPoolExecutor(2, thread_name_prefix="long-reads")


async def read_story(host: Host, visitor: Visitor, work: Callable[[Game[Any]], T]) -> T:
    async def locked() -> T:
        async with host.reading_story(visitor) as game:
            return await on_a_thread(lambda: work(game))

    return await asyncio.shield(locked())  # the lock must outlast the thread's use of the game


async def take_snapshot(
    host: Host,
    visitor: Visitor,
    since: int | Callable[[int], int] = 0,
    watched_from: int | None = None,
) -> Snapshot:
    async def locked() -> Snapshot:
        async with host.reading() as table:
            start = since(table.game.position) if callable(since) else since
            here = host.presence.here
            return await on_a_thread(lambda: snapshot_of(table, visitor, here, start, watched_from))

    if host.position > _LONG:
        return await asyncio.shield(locked())
    return await host.snapshot(visitor, since, watched_from)


async def on_a_thread(job: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_threads, job)
