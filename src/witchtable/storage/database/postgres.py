"""A PostgreSQL database, for hosts without a lasting disk."""

import math
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import psycopg
import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError

from witchtable.storage.database import base, files
from witchtable.storage.database.base import Database, revision_in
from witchtable.storage.database.copying import copy_rows
from witchtable.storage.database.locks import ServerLock
from witchtable.storage.database.upgrades import migrate
from witchtable.storage.errors import LockedOut, StoreError

# Advisory locks. Each schema has its own, so that servers can share a database a schema apiece.
_SERVING = "1467245416, hashtext(current_schema())"
_EXCLUSIVE = "1467245417, hashtext(current_schema())"
_NO_SNAPSHOT = "READ COMMITTED"  # between its statements, so a long transaction holds up no vacuum

# Each end notices within half a minute that the other has gone without a word.
_KEEPALIVES = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}
_UNANSWERED_MILLISECONDS = 25_000

# Nothing is set for a session, since a pooler may give each transaction another.
_SETTINGS = (
    "SELECT set_config('lock_timeout', '{milliseconds}', true), "
    f"set_config('tcp_user_timeout', '{_UNANSWERED_MILLISECONDS}', true), "
    + "".join(f"set_config('tcp_{name}', '{value}', true), " for name, value in _KEEPALIVES.items())
    # Whatever the database's default, a commit waits for the disk.
    + "CASE current_setting('synchronous_commit') "
    "WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END"
)
_HINTS = (
    ("startup parameter: options", ". Behind a pooler, set these on the user with ALTER ROLE"),
    ("statement pooling", ". Set the pooler to session or transaction mode"),
)


class Postgres(Database):
    def __init__(self, url: sa.URL) -> None:
        super().__init__()
        shown = sa.URL.create("postgresql", url.username, None, url.host, url.port, url.database)
        self.name = shown.render_as_string()
        self.path = Path()
        self.copies = base.data_folder() / "postgresql.copies"
        defaults = {
            "application_name": "witchtable",
            "connect_timeout": math.ceil(base.SECONDS_TO_WAIT),
            "tcp_user_timeout": _UNANSWERED_MILLISECONDS,
            **_KEEPALIVES,
        }
        settings = {key: value for key, value in defaults.items() if key not in url.query}
        try:
            self._engine = sa.create_engine(
                url.set(drivername="postgresql+psycopg"),
                # A prepared statement would belong to a session too.
                connect_args={**settings, "client_encoding": "utf8", "prepare_threshold": None},
                hide_parameters=True,
                pool_pre_ping=True,  # a connection that dropped while idle costs nobody a move
                pool_timeout=base.SECONDS_TO_WAIT,
            )
        except ArgumentError:
            raise self.failure("the URL's hosts and ports make no sense") from None
        self.server_lock = _AdvisoryLock(self.name, self._engine, self._explaining)

    def revision(self) -> str | None:
        with self.transaction(writing=False) as connection:
            return revision_in(connection)

    def create(self) -> None:
        with self.transaction(writing=False) as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
            if connection.exec_driver_sql("SELECT current_schema()").scalar() is None:
                raise self.failure("its search_path names no schema that this user may use")
        if encoding not in ("UTF8", "SQL_ASCII"):  # the second keeps whatever bytes it is given
            raise self.failure(f"its encoding is {encoding}, and stories need UTF8")

    @contextmanager
    def _transaction(self, writing: bool, seconds: float) -> Iterator[sa.Connection]:
        level = "READ COMMITTED" if writing else "REPEATABLE READ"
        with (
            self._explaining(),
            self._engine.connect().execution_options(isolation_level=level) as connection,
            connection.begin(),
        ):
            _apply_settings(connection, seconds)
            yield connection

    @contextmanager
    def exclusive_transaction(self) -> Iterator[sa.Connection]:
        with self.transaction(writing=True) as connection:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_EXCLUSIVE})")
            if revision_in(connection):  # every change to a game begins at this table
                connection.exec_driver_sql("LOCK TABLE tables IN EXCLUSIVE MODE")
            yield connection
            # Restored games bring their numbers with them, and no number is used twice.
            connection.exec_driver_sql(
                "SELECT setval('tables_id_seq', max(id)) FROM tables "
                "HAVING max(id) >= (SELECT last_value FROM tables_id_seq)"
            )

    def copy_into(self, empty_file: Path) -> None:
        with self.transaction(writing=False) as source, files.visiting(empty_file) as target:
            target.exec_driver_sql("BEGIN")
            migrate(target, revision_in(source) or "base")
            copy_rows(source, target)

    def close(self) -> None:
        self.server_lock.release()
        self._engine.dispose()

    def _explain(self, error: BaseException | None) -> StoreError:
        if isinstance(error, (psycopg.DataError, psycopg.IntegrityError)):  # they quote values
            return self.failure(f"a change was refused ({type(error).__name__})")
        if isinstance(error, psycopg.errors.LockNotAvailable):
            return self.failure("database is locked by another program", LockedOut)
        cause = str(error).partition("\n")[0].rstrip(".")  # details quote them too
        return self.failure(cause + next((hint for sign, hint in _HINTS if sign in cause), ""))


class _AdvisoryLock(ServerLock):
    """A lock that lasts as long as its transaction, which a pooler keeps on one session."""

    def __init__(
        self, name: str, engine: sa.Engine, explaining: Callable[[], AbstractContextManager[None]]
    ) -> None:
        super().__init__(name)
        self._engine, self._explaining = engine, explaining
        self._holder: sa.Connection | None = None

    def _take(self) -> bool:
        with self._explaining():
            self._holder = self._engine.connect().execution_options(isolation_level=_NO_SNAPSHOT)
            taken = False
            try:
                _apply_settings(self._holder, base.SECONDS_TO_WAIT)
                self._holder.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
                asking = f"SELECT pg_try_advisory_xact_lock({_SERVING})"
                taken = bool(self._holder.exec_driver_sql(asking).scalar())
            finally:
                if not taken:
                    self._drop()
        return taken

    def _is_held(self) -> bool:
        try:
            return bool(self._holder and self._holder.exec_driver_sql("SELECT 1").scalar())
        except DBAPIError:
            return False

    def _drop(self) -> None:
        if self._holder:
            self._holder.invalidate()  # really closed, and not put back in the pool
            self._holder.close()
            self._holder = None


def _apply_settings(connection: sa.Connection, seconds_to_wait: float) -> None:
    connection.exec_driver_sql(_SETTINGS.format(milliseconds=round(seconds_to_wait * 1000)))
