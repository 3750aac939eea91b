"""Opening the database: where it lives, how it is made durable, and bringing it up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError

from witchtable.tables.errors import StoreError
from witchtable.tables.schema import REVISION

_SECONDS_TO_WAIT_FOR_A_LOCK = 10
_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",  # a commit survives a power cut
    "foreign_keys = ON",
    "secure_delete = ON",  # deleted text is overwritten
)


class Database:
    def __init__(self, location: str | None = None) -> None:
        """`location` is a SQLite file or a URL; by default, a file in the user's data folder."""
        url = _url(location)
        self.path = Path(url.database or "")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._failure(error.strerror) from None
        self._engine = sa.create_engine(url, connect_args={"timeout": _SECONDS_TO_WAIT_FOR_A_LOCK})
        sa.event.listen(self._engine, "connect", _prepare)
        try:
            self._migrate()
        except StoreError:
            self.close()
            raise

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def transaction(self, *, writing: bool) -> Iterator[sa.Connection]:
        try:
            with self._engine.begin() as connection:
                # A writer takes the lock at once: SQLite will not wait for it halfway through.
                connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield connection
        except DBAPIError as error:
            raise self._failure(error.orig) from error

    def scrub(self) -> None:
        """Empty the write-ahead log, where deleted text would otherwise linger."""
        try:
            with self._engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        except DBAPIError as error:
            raise self._failure(error.orig) from error

    def _failure(self, cause: object) -> StoreError:
        return StoreError(f"The saved games in {self.path} cannot be used: {cause}.")

    def _migrate(self) -> None:
        with self.transaction(writing=False) as connection:
            if _revision(connection) == REVISION:
                return
        # Alembic is slow to import, and most starts do not need it.
        from alembic import command
        from alembic.config import Config
        from alembic.script import ScriptDirectory

        config = Config()
        config.set_main_option("script_location", f"{__package__}:migrations")
        known = {step.revision for step in ScriptDirectory.from_config(config).walk_revisions()}
        with self.transaction(writing=True) as connection:
            if _revision(connection) not in {None, *known}:
                raise self._failure("they were saved by a newer Witchtable")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def _url(location: str | None) -> sa.URL:
    if not location:
        location = str(platformdirs.user_data_path("witchtable", appauthor=False) / "witchtable.db")
    if "://" not in location:
        return sa.URL.create("sqlite", database=str(Path(location).expanduser()))
    try:
        url = sa.make_url(location)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise StoreError("The database must be a file's path, or a URL like sqlite:///games.db.")
    return url


def _prepare(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # `transaction` begins them, so that DDL is inside one too
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
