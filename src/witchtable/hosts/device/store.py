"""Tables and the profile in IndexedDB. `static/database.js` holds the transactions."""

import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from witchtable.storage.errors import NoSuchTable, StoreError
from witchtable.storage.older_formats import upgraded_setup, winners_in
from witchtable.storage.rows import Changes, Found, StoredTable, TableRow

Transact = Callable[[str, str], Awaitable[str]]
"""Runs the named transaction. Its arguments and its result are JSON."""

_GONE = "This table has been deleted."


class _Row(TableRow, frozen=True):
    format: int = 1
    """The storage's format when the row was last saved. The first one did not state it."""

    def upgraded(self) -> TableRow:
        """The row in today's format, in which it is written at the table's next save."""
        if self.format > 1:
            return self
        winners = winners_in(self.game, self.options, self.summary.status)
        summary = replace(self.summary, winners=winners)
        return replace(self, setup=upgraded_setup(self.setup), summary=summary)


class _Stored(StoredTable, frozen=True):
    row: _Row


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

    async def read(self, table_id: int, even_deleted: bool = False) -> StoredTable:
        stored: _Stored | None = await self._run("read", _Stored | None, table_id, even_deleted)
        if stored is None:
            raise NoSuchTable(_GONE)
        return StoredTable(stored.row.upgraded(), stored.entries, stored.receipts)

    async def rows(self, key_hashes: Sequence[str], deleted: bool = False) -> list[TableRow]:
        rows: list[_Row] = await self._run("rows", list[_Row], key_hashes, deleted)
        return [row.upgraded() for row in rows]

    async def pending(self) -> list[Found]:
        pending: list[Found] = await self._run("pending", list[Found])
        return pending

    async def mark_deleted(self, table_id: int, code: str, at: float | None = None) -> None:
        await self._change("markDeleted", table_id, code, at or time.time())

    async def bring_back(self, table_id: int, code: str) -> None:
        await self._change("bringBack", table_id, code)

    async def delete(self, table_id: int, code: str) -> None:
        await self._change("delete", table_id, code)

    async def profiles(self, key_hashes: Sequence[str]) -> dict[str, str]:
        """A device has one key, and so one profile."""
        text: str | None = await self._run("profile", str | None)
        return dict.fromkeys(key_hashes, text) if text else {}

    async def replace_profiles(
        self, key_hashes: Sequence[str], found: Mapping[str, str], key_hash: str, text: str
    ) -> bool:
        return bool(await self._run("saveProfile", bool, found.get(key_hash), text))

    async def _change(self, name: str, *arguments: object) -> None:
        if not await self._run(name, bool, *arguments):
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
