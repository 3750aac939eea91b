"""A SQLite file. SQLite would go on writing to one that has been deleted, so it is watched."""

import contextlib
import logging
import os
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import sqlalchemy as sa

from witchtable.core.file_kinds import DATABASE, wrong_kind
from witchtable.core.files import head_of
from witchtable.storage import schema
from witchtable.storage.database import base, files
from witchtable.storage.database.base import Database, revision_in
from witchtable.storage.database.disk_reserve import DiskReserve
from witchtable.storage.database.locks import LockFile
from witchtable.storage.errors import DamagedStore, LockedOut, NoRoom, StoreError

_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",  # a commit survives a power cut
    "fullfsync = ON",  # on macOS too, whose usual fsync stops at the drive's cache
    "foreign_keys = ON",
    "secure_delete = ON",  # deleted text is overwritten
)
_COPY_INTO = "VACUUM INTO ?"
_EMPTY_THE_LOG = "PRAGMA wal_checkpoint(TRUNCATE)"
_MOST_PAGES = 2**30 - 1  # SQLite's own limit
_SECONDS_FOR_READERS = 0.05
_VANISHED = "the file has vanished. Put it back, or use `witchtable restore`"
_FULL = "the disk is full"
_HINTS = {
    sqlite3.SQLITE_BUSY: " by another program",
    sqlite3.SQLITE_IOERR: " (the disk may be full, or failing)",
}
_KINDS = {
    sqlite3.SQLITE_BUSY: LockedOut,
    sqlite3.SQLITE_CORRUPT: DamagedStore,
    sqlite3.SQLITE_NOTADB: DamagedStore,
}

_log = logging.getLogger(__name__)


class SQLiteFile(Database):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 (never raises)
        self.name = str(self.path)
        self.copies = Path(f"{self.path}.copies")
        self.server_lock: LockFile = LockFile(self.path)
        self.files = (self.path, *files.companions(self.path))
        self._room = DiskReserve(self.path, self.files[1])
        self._engine = sa.create_engine(
            "sqlite://", creator=self._connect, poolclass=sa.QueuePool, hide_parameters=True
        )
        self._keeper: sqlite3.Connection | None = None
        """Holds the files open, so that their games can be rescued if they are deleted."""
        self._opened: list[tuple[int, int] | None] = []
        self._users = 0
        self._turn = threading.Condition()

    def is_absent(self) -> bool:
        try:
            return not any(path.exists() for path in (*self.files, self.server_lock.path))
        except OSError:  # opening it will say why
            return False

    def revision(self) -> str | None:
        if not files.identity(self.path):
            return None
        with self._explaining(), self._visit() as connection:
            connection.exec_driver_sql("BEGIN")
            found = revision_in(connection)
            if found is None and sa.inspect(connection).get_table_names():
                raise self.failure("it is another program's database")
            return found

    def create(self) -> None:
        if files.identity(self.path):
            return
        log = self.files[1]
        if files.identity(log) and not files.identity(self.path):
            raise self.failure(f"{_VANISHED}. To start afresh, stop any server and delete {log}")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.server_lock.try_to_acquire():  # an empty file would hide the loss from it
                raise self.failure(_VANISHED)
            self.server_lock.release()
            self.path.touch(0o600)
        except OSError as error:
            raise self.failure(error.strerror) from None

    def check_writing(self) -> None:
        if self._room.is_short() and files.identity(self.path):
            with contextlib.suppress(StoreError):
                self.scrub()  # the log may be what holds the room
            if self._room.is_short():
                self._failed_writes += 1
                raise self.failure(_FULL, NoRoom)
        super().check_writing()
        self._room.set_aside()

    def make_room_to_delete(self) -> None:
        self._room.give_back_if_needed()

    @contextmanager
    def _transaction(self, writing: bool, seconds: float) -> Iterator[sa.Connection]:
        with self._connection(reading=not writing) as connection:
            if writing:
                self._fit_the_disk(connection)
            _wait_for_locks(connection, seconds if writing else base.SECONDS_TO_WAIT)
            # A writer takes the lock at once: SQLite will not wait for it halfway through.
            connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield connection

    def _fit_the_disk(self, connection: sa.Connection) -> None:
        """Limits the file's growth on a full disk, or the log would take the last room for good."""
        pages = _MOST_PAGES
        if self._room.most_bytes() is not None:
            _wait_for_locks(connection, _SECONDS_FOR_READERS)
            with contextlib.suppress(sa.exc.OperationalError):  # the write may fit all the same
                connection.exec_driver_sql(_EMPTY_THE_LOG).close()
            if most := self._room.most_bytes():
                pages = most // connection.exec_driver_sql("PRAGMA page_size").scalar_one()
        if connection.info.get("pages", _MOST_PAGES) != pages:
            connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}").close()
            connection.info["pages"] = pages

    @contextmanager
    def exclusive_transaction(self) -> Iterator[sa.Connection]:
        with self._connection() as connection:
            connection.detach()  # so that nobody else is given it
            # To alter a table SQLite rebuilds it, and dropping the old would delete every entry.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            _wait_for_locks(connection, base.SECONDS_TO_WAIT)
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise self.failure("some entries belong to no game", DamagedStore)

    def copy_into(self, empty_file: Path) -> None:
        with self._explaining(), self._visit() as connection:
            connection.exec_driver_sql(_COPY_INTO, (files.address_of(empty_file),))

    def scrub(self) -> None:
        """Empties the write-ahead log, in which deleted text would linger."""
        with self._connection() as connection:
            connection.detach()
            # Every move would wait with it, for as long as a backup is being read.
            _wait_for_locks(connection, 0.25)
            if connection.exec_driver_sql(_EMPTY_THE_LOG).scalar():
                raise self.failure("its log is still being read")

    def close(self) -> None:
        with self._turn:
            if self._keeper and self._moved():
                self._rescue(self._keeper)
            self._let_go()

    def _explain(self, error: BaseException | None) -> StoreError:
        if files.lacks_room(error):
            return self.failure(_FULL, NoRoom)
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_NOTADB and (other := wrong_kind(head_of(self.path), DATABASE)):
            return DamagedStore(f"{self.name}: {other}")
        cause = str(error).partition(" with text ")[0] + _HINTS.get(code, "")
        return self.failure(cause, _KINDS.get(code, StoreError))

    @contextmanager
    def _connection(self, reading: bool = False) -> Iterator[sa.Connection]:
        opened = self._join(reading)
        try:
            begun = self._engine.begin if opened else self._visit
            with self._explaining(), begun() as connection:
                yield connection
            if opened and self._moved():
                raise self.failure(_VANISHED)
        finally:
            with self._turn:
                self._users -= 1
                self._turn.notify_all()

    def _join(self, reading: bool) -> bool:
        """Counts one more user of the file. With False the disk is full, and it only visits."""
        with self._turn:
            self._turn.wait_for(lambda: not self._users or not self._moved())
            with contextlib.suppress(NoRoom):
                if self._moved() and (self._keeper or not files.can_only_be_visited(self.path)):
                    self._open_afresh()
            if not (self._keeper or reading):
                raise self.failure(_FULL, NoRoom)
            self._users += 1
            return self._keeper is not None

    def _visit(self) -> AbstractContextManager[sa.Connection]:
        return files.visiting(self.path, base.SECONDS_TO_WAIT)

    def _moved(self) -> bool:
        return self._keeper is None or list(map(files.identity, self.files)) != self._opened

    def _open_afresh(self) -> None:
        # While there is no other file to turn to, games that could not be rescued are held on to.
        if self._keeper and (self._rescue(self._keeper) or files.identity(self.path)):
            self._let_go()
        if not files.identity(self.path):
            raise self.failure(_VANISHED)
        if self._opened and self.revision() != schema.REVISION:
            raise self.failure("the file has been replaced by an empty one, or another release's")
        try:
            self._keeper = self._connect()
        except sqlite3.Error as error:
            raise self._explain(error) from None
        self._opened = list(map(files.identity, self.files))

    def _rescue(self, keeper: sqlite3.Connection) -> bool:
        # A folder that has gone is not made again, for it may be about to be moved back.
        near = [self.copies] if files.identity(self.path.parent) else []
        news = f"{self.path} was moved, replaced or deleted while in use."
        lasting = (*near, Path(f"{base.data_folder()}.rescued"))
        copy = next(filter(None, (_copied(keeper, to) for to in (*lasting, None))), None)
        if copy is None:
            _log.error("%s Its games could not be rescued.", news)
            return False
        _log.error("%s All its games were rescued: `witchtable restore %s`", news, copy)
        if copy.parent not in lasting:
            _log.error("Do that before you stop the server: a temporary folder may not last.")
        # So a file that was moved is whole, and its log cannot be mistaken for another's.
        with contextlib.suppress(sqlite3.Error):
            keeper.execute(_EMPTY_THE_LOG)
        return True

    def _let_go(self) -> None:
        self._engine.dispose()
        if self._keeper:
            self._keeper.close()
            self._keeper = None

    def _connect(self) -> sqlite3.Connection:
        connection = files.connect(self.path, base.SECONDS_TO_WAIT)
        try:
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
            connection.execute(files.FIRST_READ).fetchall()
        except sqlite3.Error:
            connection.close()
            raise
        return connection


def _copied(keeper: sqlite3.Connection, folder: Path | None) -> Path | None:
    """Copies an open database into that folder, or else the temporary one. None if it fails."""
    try:
        copy = files.name_for_copy(folder or Path(tempfile.gettempdir()), "rescued")
        files.write_copy(copy, lambda new: keeper.execute(_COPY_INTO, (files.address_of(new),)))
    except (StoreError, OSError) as error:
        _log.error("%s", error)
        return None
    return copy


def _wait_for_locks(connection: sa.Connection, seconds: float) -> None:
    if connection.info.get("wait") != seconds:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {round(seconds * 1000)}")
        connection.info["wait"] = seconds
