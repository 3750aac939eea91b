"""Backing up and restoring, while a server runs or not. A backup is always one SQLite file."""

import secrets
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa
from msgspec import Struct

from witchtable.core.errors import BadFile
from witchtable.core.file_kinds import DATABASE, SERVERS_BACKUP, kind_of, wrong_kind
from witchtable.core.files import head_of
from witchtable.storage.database import Database, database_at, files
from witchtable.storage.database.copying import copy_rows
from witchtable.storage.database.sqlite import SQLiteFile
from witchtable.storage.database.upgrades import bring_up_to_date, known_revision, migrate
from witchtable.storage.errors import DamagedStore, StoreError
from witchtable.storage.revocations import carry_over
from witchtable.storage.rows import EXPIRY_SECONDS
from witchtable.storage.schema import restore_stamps, tables


class Restored(Struct, frozen=True):
    games: int
    kept: Path | None
    """Where what was replaced now is."""


def back_up(location: str | None, target: Path) -> int:
    """Writes a backup, and returns its number of games. The database is only read."""
    with closing(database_at(location)) as database:
        if known_revision(database) is None:
            raise StoreError(f"There are no saved games in {database.name} to back up.")
        _check_replaceable(target, database)
        files.write_copy(target.resolve(), database.copy_into)
    with files.visiting(target) as connection:
        return _count(connection)


def restore(source: Path, location: str | None, confirm: Callable[[int, int], object]) -> Restored:
    """Replace every game with the backup's, in one step, and keep a copy of what was there.

    If there are games to replace, `confirm` is given their number and the backup's, and may raise.
    """
    with closing(database_at(location)) as database:
        if _is_part_of(source, database):
            raise BadFile(f"{source} is the database itself. Name a backup to restore.")
        with _made_ready(source) as (ready, games):
            if isinstance(database, SQLiteFile) and not files.identity(database.path):
                return Restored(games, _replace_file(database, ready))
            try:
                bring_up_to_date(database)
                with database.transaction(writing=False) as connection:
                    present = _count(connection)
                if present:
                    confirm(present, games)
                return Restored(games, _replace_rows(database, ready))
            except DamagedStore:
                assert isinstance(database, SQLiteFile)
                return Restored(games, _replace_file(database, ready))


def _check_replaceable(target: Path, database: Database) -> None:
    if _is_part_of(target, database):
        raise BadFile(f"{target} is the database itself. Give the backup another name.")
    try:
        if not target.exists():
            return
        if target.is_file() and (not target.stat().st_size or files.is_copy(target)):
            return
    except OSError as error:
        raise BadFile(f"{target} cannot be written: {error.strerror}.") from None
    raise BadFile(f"{target} is there already, and is no backup. Give the backup another name.")


def _is_part_of(path: Path, database: Database) -> bool:
    own = database.files if isinstance(database, SQLiteFile) else ()
    found = files.identity(path)
    return path.absolute() in own or (found is not None and found in map(files.identity, own))


@contextmanager
def _made_ready(source: Path) -> Iterator[tuple[Database, int]]:
    """A checked and upgraded copy of the backup, and its number of games."""
    if not files.identity(source) or not source.is_file():
        raise BadFile(f"There is no file {source}.")
    head = head_of(source)
    if head and kind_of(head) not in (SERVERS_BACKUP, DATABASE):
        unknown = f"That is not {SERVERS_BACKUP.name}, or is damaged. {SERVERS_BACKUP.source}"
        refusal = wrong_kind(head, SERVERS_BACKUP) or unknown
        raise BadFile(f"{source}: {refusal} Nothing was restored.")
    backup = SQLiteFile(source)
    with (
        tempfile.TemporaryDirectory(prefix="witchtable-") as folder,
        closing(SQLiteFile(Path(folder, "ready.db"))) as ready,
    ):
        ready.name = backup.name
        try:
            if known_revision(backup) is None:
                raise backup.failure("it is no backup of Witchtable's")
            files.write_copy(ready.path, backup.copy_into)
            with ready.exclusive_transaction() as connection:
                if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                    raise backup.failure("the file is damaged")
                migrate(connection)
                _renew(connection)
                games = _count(connection)
        except StoreError as error:
            raise BadFile(f"{error} Nothing was restored.") from None
        yield ready, games


def _renew(connection: sa.Connection) -> None:
    now = time.time()
    # Higher than any version that a server or a terminal holds, so that each of them reads afresh.
    connection.execute(tables.update().values(version=int(now * 1_000_000)))
    expiring = tables.update().where(tables.c.expires.is_not(None))
    connection.execute(expiring.values(expires=now + EXPIRY_SECONDS))
    connection.execute(restore_stamps.update().values(stamp=secrets.token_hex(8)))


def _replace_rows(database: Database, ready: Database) -> Path | None:
    kept = None
    with ready.exclusive_transaction() as source, database.exclusive_transaction() as target:
        if _count(target):  # nobody can write now, so the copy misses no move
            kept = files.name_for_copy(database.copies, "before-restore")
            files.write_copy(kept, database.copy_into)
        carry_over(target, source)
        copy_rows(source, target)
    return kept


def _replace_file(database: SQLiteFile, ready: Database) -> Path | None:
    """Replaces a file that is missing, or too damaged to read. What is left of it is set aside."""
    database.close()
    kept = None
    try:
        database.path.parent.mkdir(parents=True, exist_ok=True)
        if any(map(files.identity, database.files)):
            kept = files.name_for_copy(database.copies, "damaged")
            for old, new in zip(database.files, (kept, *files.companions(kept)), strict=True):
                if files.identity(old):
                    old.rename(new)
    except OSError as error:
        raise database.failure(error.strerror) from None
    files.write_copy(database.path, ready.copy_into)
    files.hand_over(database.path)
    with database.transaction(writing=False):  # once in use, it cannot be mistaken for a backup
        return kept if kept and files.identity(kept) else None


def _count(connection: sa.Connection) -> int:
    return connection.execute(sa.select(sa.func.count()).select_from(tables)).scalar_one()
