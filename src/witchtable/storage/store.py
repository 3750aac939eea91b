"""What the app needs of a store of tables and profiles, wherever it keeps them."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from witchtable.storage.rows import Changes, Found, StoredTable, TableRow


class Store(Protocol):
    """A place to keep tables. Each method raises `StoreError` if it is out of order.

    A deleted table is neither found, read, saved nor listed, unless a method says otherwise.
    """

    def is_healthy(self) -> bool:
        """Whether tables can be read and saved, as last found. Asking costs nothing."""

    async def save(self, changes: Changes) -> int | None:
        """Saves them durably, whole or not at all, and returns the table's id.

        With None, nothing was saved, because the table was changed or deleted elsewhere meanwhile.
        """

    async def find(self, code: str) -> Found | None:
        """The table that has this code, for players or for spectators."""

    async def read(self, table_id: int, even_deleted: bool = False) -> StoredTable:
        """A table with all of its entries. Raises `NoSuchTable`."""

    async def rows(self, key_hashes: Sequence[str], deleted: bool = False) -> list[TableRow]:
        """The tables that these keys open, or their deleted ones; the latest first."""

    async def pending(self) -> list[Found]:
        """The tables where a bot is to move or a timer is running, the latest first."""

    async def mark_deleted(self, table_id: int, code: str, at: float | None = None) -> None:
        """Marks the table with this id and code as deleted, now or `at`. Raises `NoSuchTable`."""

    async def bring_back(self, table_id: int, code: str) -> None:
        """Undoes `mark_deleted`. Raises `NoSuchTable`."""

    async def delete(self, table_id: int, code: str) -> None:
        """Erases a table, whether or not it is marked as deleted. Raises `NoSuchTable`."""

    async def profiles(self, key_hashes: Sequence[str]) -> dict[str, str]:
        """The profiles that are kept under these hashes, as JSON."""

    async def replace_profiles(
        self, key_hashes: Sequence[str], found: Mapping[str, str], key_hash: str, text: str
    ) -> bool:
        """Keeps one in place of those that `profiles` found, unless it would now find others."""
