"""A SQL store for live tables. It works on threads, and commits together whatever is waiting."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from witchtable.storage.errors import RefusedChange, StoreError
from witchtable.storage.profile_store import ProfileStore
from witchtable.storage.rows import Changes, Found, StoredTable, TableRow
from witchtable.storage.sql_store import SqlStore, saved_at_once

T = TypeVar("T")

_SILENT_SECONDS = 15  # a store that hangs gives no error

_Waiting = list[tuple[Changes, asyncio.Future[int | None]]]


class ThreadedStore:
    def __init__(self, sql: SqlStore, on_saved: Callable[[str], None]) -> None:
        """`on_saved` is given the table's code, and must take no time."""
        self.sql, self._on_saved = sql, on_saved
        self.profile_store = ProfileStore(sql.database)
        self.failure: str | None = None
        """What the last check found wrong."""
        self._checked = time.monotonic()
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="writer")
        self._waiting: _Waiting = []
        self._committing: asyncio.Task[None] | None = None

    def is_healthy(self) -> bool:
        silent = time.monotonic() - self._checked > _SILENT_SECONDS
        return not (self.failure or self.sql.database.failing or silent)

    async def check(self) -> str:
        stamp = await asyncio.to_thread(self.sql.check)
        self._checked = time.monotonic()
        return stamp

    async def save(self, changes: Changes) -> int | None:
        # An import goes in pieces, between which other tables' moves are committed.
        while not changes.version and len(changes.added) > saved_at_once(changes.added):
            if (rest := await self._write(self.sql.save_ahead, changes)) is None:
                return None
            changes = rest
        saved: asyncio.Future[int | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((changes, saved))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_all())
        return await asyncio.shield(saved)

    async def find(self, code: str) -> Found | None:
        return await asyncio.to_thread(self.sql.find, code)

    async def read(self, table_id: int, even_deleted: bool = False) -> StoredTable:
        return await asyncio.to_thread(self.sql.read, table_id, even_deleted)

    async def rows(self, key_hashes: Sequence[str], deleted: bool = False) -> list[TableRow]:
        return await asyncio.to_thread(self.sql.rows, key_hashes, deleted)

    async def pending(self) -> list[Found]:
        return await asyncio.to_thread(self.sql.pending)

    async def mark_deleted(self, table_id: int, code: str, at: float | None = None) -> None:
        await asyncio.to_thread(self.sql.mark_deleted, table_id, code, at)

    async def bring_back(self, table_id: int, code: str) -> None:
        await asyncio.to_thread(self.sql.bring_back, table_id, code)

    async def delete(self, table_id: int, code: str) -> None:
        await asyncio.to_thread(self.sql.delete, table_id, code)

    async def profiles(self, key_hashes: Sequence[str]) -> dict[str, str]:
        return await asyncio.to_thread(self.profile_store.read, key_hashes)

    async def replace_profiles(
        self, key_hashes: Sequence[str], found: Mapping[str, str], key_hash: str, text: str
    ) -> bool:
        return await self._write(self.profile_store.replace, key_hashes, found, key_hash, text)

    async def close(self) -> None:
        if self._committing:
            await self._committing
        self._writer.shutdown()

    async def _write(self, write: Callable[..., T], *given: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._writer, write, *given)

    async def _commit_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._commit(batch)

    async def _commit(self, batch: _Waiting) -> None:
        try:
            ids = await self._write(self.sql.save, [changes for changes, _ in batch])
        except Exception as error:
            outage = isinstance(error, StoreError) and not isinstance(error, RefusedChange)
            for changes, saved in batch:
                if outage or len(batch) == 1:
                    saved.set_exception(error)
                else:  # one table's fault must not cost the others their moves
                    await self._commit([(changes, saved)])
        else:
            for (changes, saved), table_id in zip(batch, ids, strict=True):
                saved.set_result(table_id)
                self._on_saved(changes.code)
