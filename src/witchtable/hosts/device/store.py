"""Tables in the browser's IndexedDB. `static/database.js` holds the transactions."""

import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import msgspec

from witchtable.storage.errors import NoSuchTable, StoreError
from witchtable.storage.rows import Changes, Found, StoredTable, TableRow

Transact = Callable[[str, str], Awaitable[str]]
"""Runs the named transaction. Its arguments and its result are JSON."""

_GONE = "This table has been deleted."


class IndexedStore:
    def __init__(self, transact: Transact) -> None:
        self._transact, self._healthy = transact, True

    def is_healthy(self) -> bool:
        return self._healthy

    async def save(self, changes: Changes) -> int | None:
        table_id: int | None = await self._run("save", int | None, changes, time.time())
        return table_id

    async def find(self, code: str) -> Found | None:
        found: Found | None = await self._run("find", Found | None, code)
        return found

    async def read(self, table_id: int) -> StoredTable:
        stored: StoredTable | None = await self._run("read", StoredTable | None, table_id)
        if stored is None:
            raise NoSuchTable(_GONE)
        return stored

    async def rows(self, key_hashes: Sequence[str]) -> list[TableRow]:
        rows: list[TableRow] = await self._run("rows", list[TableRow], key_hashes)
        return rows

    async def pending(self) -> list[Found]:
        pending: list[Found] = await self._run("pending", list[Found])
        return pending

    async def delete(self, table_id: int, code: str) -> None:
        if not await self._run("delete", bool, table_id, code):
            raise NoSuchTable(_GONE)

    async def _run(self, name: str, result: Any, *arguments: object) -> Any:
        sent = msgspec.json.encode(arguments).decode()
        try:
            answer = await self._transact(name, sent)
        except Exception as error:  # the browser's own, as Pyodide wraps it
            self._healthy = False
            raise StoreError(f"The browser's storage failed: {error}") from error
        self._healthy = True
        return msgspec.json.decode(answer, type=result)
