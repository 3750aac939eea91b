"""SQLite's files: telling them apart, looking into them, and writing whole copies."""

import os
import secrets
import shutil
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

import sqlalchemy as sa

from witchtable.storage.errors import NoRoom, StoreError

FIRST_READ = "PRAGMA schema_version"  # which opens the log

_MARK = b"Wtch"  # a copy's application id
_MARK_AT = slice(68, 72)
_LOGGING_AT = 18  # the header's byte that is 2 once a database has been put to use
_INDEX_BYTES = 32_768
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE)


def companions(database: Path) -> tuple[Path, Path]:
    """The write-ahead log, which holds the latest commits, and its index."""
    return Path(f"{database}-wal"), Path(f"{database}-shm")


def identity(path: Path) -> tuple[int, int] | None:
    """Which file has this name now, if any."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino


def address_of(absolute: PurePath) -> str:
    """A URI, which unlike text can name any file in any locale.

    `as_uri` will not do, since it makes a host of a Windows share, and SQLite allows none.
    """
    path = absolute.as_posix()
    return "file://" + quote(os.fsencode(path if path.startswith("/") else f"/{path}"), "/:")


def room_beside(path: Path) -> int:
    try:
        total, used, free = shutil.disk_usage(path.parent)
    except OSError:
        return 0
    if not total:  # a file system that does not say
        return sys.maxsize
    return total - used if _is_root() else free  # a disk may keep its last blocks for root


def can_only_be_visited(path: Path) -> bool:
    """Whether the disk is too full to open the database in the usual way.

    A vain try at making the log's index would upset another program that is visiting.
    """
    return all(map(identity, companions(path))) and room_beside(path) < _INDEX_BYTES


def lacks_room(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorcode", 0) in _NO_ROOM


def connect(path: Path, seconds_to_wait: float, mode: str = "rw") -> sqlite3.Connection:
    """Connects to a SQLite file.

    Never makes the file. Transactions are begun by hand, so that DDL is inside one too.
    """
    return sqlite3.connect(
        f"{address_of(path.absolute())}?mode={mode}",
        timeout=seconds_to_wait,
        isolation_level=None,
        check_same_thread=False,
        uri=True,
    )


@contextmanager
def visiting(path: Path, seconds_to_wait: float = 0) -> Iterator[sa.Connection]:
    """A connection that by itself changes no byte, and leaves no file unless the disk is full."""
    engine = sa.create_engine(
        "sqlite://",
        creator=lambda: _visit(path, seconds_to_wait),
        poolclass=sa.NullPool,
        hide_parameters=True,
    )
    with engine.begin() as connection:
        yield connection


def _visit(path: Path, seconds_to_wait: float) -> sqlite3.Connection:
    if not can_only_be_visited(path):
        # On closing, a writer folds in a log that a crash has left, and a reader leaves a new one.
        connection = connect(path, seconds_to_wait, "ro" if identity(companions(path)[0]) else "rw")
        try:
            connection.execute(FIRST_READ).fetchall()
        except sqlite3.Error as error:
            connection.close()
            if not lacks_room(error):
                raise
        else:
            return connection
    # Even a reader needs the log's index. This one builds it in memory, and not on the disk.
    return connect(path, seconds_to_wait, "ro&readonly_shm=1")


def write_copy(target: Path, fill: Callable[[Path], object]) -> None:
    """Writes a copy that appears whole or not at all, and that only its owner can read."""
    draft = target.absolute().with_name(f".{secrets.token_hex(6)}.draft")
    try:
        draft.touch(0o600, exist_ok=False)
        try:
            fill(draft)
            with closing(connect(draft, 0)) as connection:
                connection.execute(f"PRAGMA application_id = {int.from_bytes(_MARK)}")
            _sync(draft, os.O_RDWR)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
        if os.name == "posix":
            _sync(target.parent, os.O_RDONLY)
    except NoRoom:  # which `fill` blames on the database that it reads
        raise NoRoom(f"{target} cannot be written: the disk is full.") from None
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise StoreError(f"{target} cannot be written: {cause.lower()}.") from None


def is_copy(path: Path) -> bool:
    """Whether `write_copy` made it, and nobody has played in it since."""
    with path.open("rb") as file:
        header = file.read(100)
    return header[_MARK_AT] == _MARK and header[_LOGGING_AT] == 1


def name_for_copy(folder: Path, occasion: str) -> Path:
    """An unused name for a copy, in a folder that is made if need be."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        hand_over(folder)
    except OSError as error:
        raise StoreError(f"No copy can be kept in {folder}: {error.strerror}.") from None
    return folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{occasion}-{secrets.token_hex(2)}.db"


def hand_over(path: Path) -> None:
    """Gives what root has made to the owner of its folder, a service that must go on using it."""
    if sys.platform != "win32" and _is_root():
        folder = path.parent.stat()
        with suppress(OSError):  # not every file system has owners
            os.chown(path, folder.st_uid, folder.st_gid, follow_symlinks=False)


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
