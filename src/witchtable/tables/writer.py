"""Saving tables off the event loop. Whatever is waiting is committed together."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from witchtable.tables.store import Store
from witchtable.tables.table import Table


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="writer")
        self._waiting: list[tuple[Table[Any], asyncio.Future[bool]]] = []
        self._task: asyncio.Task[None] | None = None

    async def save(self, table: Table[Any]) -> bool:
        """Returns once the table is on disk; False if it was changed elsewhere meanwhile."""
        saved: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((table, saved))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._commit_all())
        return await saved

    async def close(self) -> None:
        if self._task:
            await self._task
        self._thread.shutdown()

    async def _commit_all(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            commit = loop.run_in_executor(self._thread, self._store.save, [t for t, _ in batch])
            await asyncio.wait([commit])
            for place, (_, saved) in enumerate(batch):
                if saved.cancelled():
                    continue
                if failure := commit.exception():
                    saved.set_exception(failure)
                else:
                    saved.set_result(commit.result()[place])
