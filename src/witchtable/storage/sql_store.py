"""Tables in SQLite or PostgreSQL. Every method blocks until it is done."""

import json
import math
import time
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import Any

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from witchtable.storage.database import open_database
from witchtable.storage.errors import NoRoom, NoSuchTable, StoreError
from witchtable.storage.expiry_store import is_due
from witchtable.storage.rows import (
    DAY,
    DAYS_TO_BRING_BACK,
    EXPIRY_SECONDS,
    Changes,
    EntryRow,
    Found,
    StoredTable,
    Summary,
    TableRow,
    without_overdue_words,
)
from witchtable.storage.schema import entries, keys, restore_stamps, tables

ENTRIES_AT_ONCE = 500
"""The most entries to save in one go. They take the few milliseconds that others can wait."""

_CHARACTERS_AT_ONCE = 500_000
_LARGEST_ID = 2**31 - 1
_EXPIRIES_AT_ONCE = 50  # so that no move waits long for them
_SECONDS_TO_ARRIVE = 3_600
_SECONDS_TO_SCRUB_EDITS = 60  # not at each save, since every move waits for a scrub
_ARRIVING = 0  # in place of the rules' version, while only part of a new table is stored
_NOT_DELETED = tables.c.deleted.is_(None)
_ARRIVED = tables.c.rules != _ARRIVING
_WHOLE = tables.select().where(_ARRIVED, _NOT_DELETED)
_DELETED = tables.select().where(~_NOT_DELETED)
_FOUND = sa.select(tables.c.id, tables.c.code, tables.c.version).where(_NOT_DELETED)
_WANTED: sa.BindParameter[str] = sa.bindparam("wanted")
_BY_CODE = _FOUND.where((tables.c.code == _WANTED) | (tables.c.watch_code == _WANTED))
_ADD_ENTRY = entries.insert()
_UPDATE = tables.update().where(
    _NOT_DELETED,
    tables.c.id == sa.bindparam("table_id"),
    tables.c.code == sa.bindparam("table_code"),  # after a restore, the id may be another's
    tables.c.version == sa.bindparam("expected"),
)


class SqlStore:
    def __init__(self, location: str | None = None) -> None:
        self.database = open_database(location)
        self._scrub_by = math.inf

    def close(self) -> None:
        self.database.close()

    def save(self, batch: Sequence[Changes]) -> list[int | None]:
        """Saves them in one commit, and returns each table's id.

        None is for a table that someone else has changed or deleted meanwhile: it is left alone.
        """
        with self.database.transaction(writing=True) as connection:
            ids = _save(connection, [(changes, _values(changes)) for changes in batch])
        if any(changes.erases for changes in batch):
            self._scrub()
        elif any(changes.amended for changes in batch):
            self._scrub_by = min(self._scrub_by, time.monotonic() + _SECONDS_TO_SCRUB_EDITS)
        return ids

    def save_ahead(self, new: Changes) -> Changes | None:
        """Stores the start of a new table's record, and returns the changes that are left.

        Unless those are saved too, the table expires unseen. None is as for `save`.
        """
        count = saved_at_once(new.added)
        piece = replace(new, added=new.added[:count], key_hashes=None)
        lapse = time.time() + _SECONDS_TO_ARRIVE
        unseen = {"rules": _ARRIVING, "version": 0, "pending": False, "expires": lapse}
        with self.database.transaction(writing=True) as connection:
            (table_id,) = _save(connection, [(piece, _values(new) | unseen)])
        return replace(new, id=table_id, added=new.added[count:]) if table_id else None

    def read(self, table_id: int, even_deleted: bool = False) -> StoredTable:
        wanted = _is(table_id) if even_deleted else _is(table_id) & _NOT_DELETED
        with self.database.transaction(writing=False) as connection:
            row = connection.execute(tables.select().where(wanted, _ARRIVED)).one_or_none()
            if row is None:
                raise _missing(table_id)
            query = sa.select(entries.c.body, entries.c.receipt).order_by(entries.c.seq)
            found = connection.execute(query.where(entries.c.table_id == table_id)).all()
        receipts = {at: msgspec.json.decode(it) for at, (_, it) in enumerate(found) if it}
        return StoredTable(_table_row(row), [body for body, _ in found], receipts)

    def find(self, code: str) -> Found | None:
        """The table that has this code, for players or for spectators."""
        if not (code.isascii() and code.isalnum()):
            return None
        return next((Found(*row) for row in self.database.read(_BY_CODE, wanted=code)), None)

    def versions(self, codes: Sequence[str]) -> dict[str, int]:
        """The version of each of these tables that is still there, by its code."""
        query = _FOUND.where(tables.c.code.in_(codes))
        return {row.code: row.version for row in self.database.read(query)}

    def rows(
        self, key_hashes: Sequence[str] | None = None, deleted: bool = False
    ) -> list[TableRow]:
        """The tables that these keys open, or all; the most recently played or deleted first."""
        query, moment = (_DELETED, tables.c.deleted) if deleted else (_WHOLE, tables.c.updated)
        query = query.order_by(moment.desc(), tables.c.id.desc())
        if key_hashes is not None:
            opened = sa.select(keys.c.table_id).where(keys.c.hash.in_(key_hashes))
            query = query.where(tables.c.id.in_(opened))
        return list(map(_table_row, self.database.read(query)))

    def without_entries(self) -> list[TableRow]:
        """The tables where nothing has been played yet, the most recently changed last."""
        query = _WHOLE.where(~sa.exists().where(entries.c.table_id == tables.c.id))
        return list(map(_table_row, self.database.read(query.order_by(tables.c.updated))))

    def pending(self) -> list[Found]:
        query = _FOUND.where(tables.c.pending).order_by(tables.c.updated.desc())
        return [Found(*row) for row in self.database.read(query)]

    def mark_deleted(self, table_id: int, code: str | None = None, at: float | None = None) -> None:
        """Marks a table as deleted, now or `at`."""
        change = _marking(table_id, code).where(_NOT_DELETED).values(deleted=at or time.time())
        try:
            self._change_one(table_id, change)
        except NoRoom:  # only then, since this frees nothing, and erasing will need the room
            self.database.make_room_to_delete()
            self._change_one(table_id, change)

    def bring_back(self, table_id: int, code: str | None = None) -> None:
        """Undoes `mark_deleted`. If it is a table that expires, its time starts again."""
        expires = sa.case((tables.c.expires.is_not(None), time.time() + EXPIRY_SECONDS))
        change = _marking(table_id, code).values(deleted=None, expires=expires)
        self._change_one(table_id, change)

    def delete(self, table_id: int, code: str | None = None) -> None:
        """Erases a table, whether or not it is marked as deleted."""
        self.database.make_room_to_delete()
        self._change_one(table_id, tables.delete().where(_is(table_id, code)))
        self._scrub()

    def erase_overdue(self, now: float) -> int:
        """Erases some of the tables that were deleted long enough ago, as `expire` does."""
        due = tables.c.deleted <= now - DAYS_TO_BRING_BACK * DAY
        if not self.database.read(sa.select(tables.c.id).where(due).limit(1)):
            return 0  # and a command that only reads has waited for no writer
        self.database.make_room_to_delete()
        return self._erase_some(due)

    def erase_overdue_words(self, now: float) -> None:
        """Erases the words that were deleted long enough ago. It reads every table's setup.

        No version rises, since whoever holds such a table drops the same words when they save.
        """
        query = sa.select(tables.c.id, tables.c.setup).where(tables.c.setup.contains('"deleted":'))
        with self.database.transaction(writing=False) as connection:
            rows = connection.execute(query)
            found = [(*row, it) for row in rows if (it := without_overdue_words(row.setup, now))]
        for table_id, old, new in found:
            unchanged = tables.update().where(_is(table_id), tables.c.setup == old)
            self.database.write(unchanged.values(setup=new))
        if found:
            self._scrub()

    def expire(self, now: float, sparing: Collection[int] = ()) -> int:
        """Erases some of the tables whose notice has run out. Returns how many, or 0 at the end."""
        return self._erase_some(is_due(now) & _NOT_DELETED, sparing)

    def _change_one(self, table_id: int, change: sa.Update | sa.Delete) -> None:
        if not self.database.write(change):
            raise _missing(table_id)

    def _erase_some(self, due: sa.ColumnElement[bool], sparing: Collection[int] = ()) -> int:
        query = sa.select(tables.c.id).where(due).limit(_EXPIRIES_AT_ONCE + len(sparing))
        with self.database.transaction(writing=True) as connection:
            found = [each for each in connection.scalars(query) if each not in sparing]
            some = tables.c.id.in_(found[:_EXPIRIES_AT_ONCE])
            deleted = connection.execute(tables.delete().where(due, some)).rowcount
        if deleted:
            self._scrub()
        return deleted

    def check(self) -> str:
        """Checks that the store can be read, and returns a stamp that each restore changes."""
        with self.database.transaction(writing=False) as connection:
            stamp: str = connection.scalar(sa.select(restore_stamps.c.stamp)) or ""
        self.database.server_lock.keep()
        if time.monotonic() >= self._scrub_by:
            self._scrub()
        return stamp

    def _scrub(self) -> None:
        """Removes traces of deleted text. The change is saved, so a failure is only retried."""
        self._scrub_by = math.inf
        try:
            self.database.scrub()
        except StoreError:
            self._scrub_by = 0


def saved_at_once(rows: Sequence[EntryRow]) -> int:
    """How many of these, from the first, can be saved without holding up other tables."""
    before = accumulate((len(row.body) for row in rows[: ENTRIES_AT_ONCE - 1]), initial=0)
    return min(len(rows), sum(size < _CHARACTERS_AT_ONCE for size in before))


def _save(
    connection: sa.Connection, batch: Sequence[tuple[Changes, dict[str, Any]]]
) -> list[int | None]:
    """Takes changes, each with the values for its table's row. One statement adds all entries."""
    ids = [_save_row(connection, changes, values) for changes, values in batch]
    saved = [(at, changes) for at, (changes, _) in zip(ids, batch, strict=True) if at]
    if added := [_entry(table_id, row) for table_id, changes in saved for row in changes.added]:
        connection.execute(_ADD_ENTRY, added)
    for table_id, changes in saved:
        _save_amendments_and_keys(connection, table_id, changes)
    return ids


def _save_row(connection: sa.Connection, changes: Changes, values: dict[str, Any]) -> int | None:
    if changes.id:
        expected = {"table_id": changes.id, "table_code": changes.code, "expected": changes.version}
        return changes.id if connection.execute(_UPDATE, values | expected).rowcount else None
    fixed = {"code": changes.code, "game": changes.game}
    inserted = connection.execute(tables.insert().returning(tables.c.id), values | fixed)
    return int(inserted.scalar_one())


def _save_amendments_and_keys(connection: sa.Connection, table_id: int, changes: Changes) -> None:
    for row in changes.amended:
        that_entry = (entries.c.table_id == table_id) & (entries.c.seq == row.place + 1)
        connection.execute(entries.update().where(that_entry), {"body": row.body})
    if changes.key_hashes is not None:
        connection.execute(keys.delete().where(keys.c.table_id == table_id))
        if rows := [{"hash": each, "table_id": table_id} for each in changes.key_hashes]:
            connection.execute(keys.insert(), rows)


def _values(changes: Changes) -> dict[str, Any]:
    now, summary = time.time(), changes.summary
    return {
        "rules": changes.rules,
        "options": changes.options,
        "setup": changes.setup,
        "version": changes.version + 1,
        **({} if changes.is_private else {"updated": changes.updated or now}),
        "expires": now + EXPIRY_SECONDS if changes.expires else None,
        "watch_code": changes.watch_code,
        # PostgreSQL's text cannot hold a NUL. Users' other text is in JSON, which escapes it.
        "status": summary.status.replace("\0", "\N{REPLACEMENT CHARACTER}"),
        "over": summary.over,
        "awaited": json.dumps(summary.awaited),
        "winners": json.dumps(summary.winners),
        "pending": changes.pending,
    }


def _entry(table_id: int, row: EntryRow) -> dict[str, Any]:
    receipt = row.receipt and msgspec.json.encode(row.receipt).decode()
    return {"table_id": table_id, "seq": row.place + 1, "body": row.body, "receipt": receipt}


def _table_row(row: sa.Row[Any]) -> TableRow:
    awaited, winners = tuple(json.loads(row.awaited)), tuple(json.loads(row.winners))
    summary = Summary(row.status, row.over, awaited, winners)
    return TableRow(
        row.id,
        row.code,
        row.version,
        row.game,
        row.rules,
        row.options,
        row.setup,
        summary,
        row.updated,
        row.deleted,
    )


def _marking(table_id: int, code: str | None) -> sa.Update:
    """The version rises, so that whoever holds the table finds out."""
    return tables.update().where(_is(table_id, code)).values(version=tables.c.version + 1)


def _is(table_id: int, code: str | None = None) -> sa.ColumnElement[bool]:
    """Given its code too, no other table can be meant, even after a restore."""
    if not 0 < table_id <= _LARGEST_ID:
        raise _missing(table_id)
    return (tables.c.id == table_id) & (sa.true() if code is None else tables.c.code == code)


def _missing(table_id: int) -> NoSuchTable:
    return NoSuchTable(f"There is no saved game {table_id}. `witchtable saves` lists them.")
