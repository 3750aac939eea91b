"""What the store needs of any database."""

import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import platformdirs
import sqlalchemy as sa
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as NoFreeConnection

from witchtable.core.limits import LARGEST_BODY
from witchtable.storage import schema
from witchtable.storage.database.locks import ServerLock
from witchtable.storage.errors import LockedOut, RefusedChange, StoreError

SECONDS_TO_WAIT = 5.0
"""How long to wait for a connection, or for another program's lock."""

_SECONDS_ONCE_LOCKED_OUT = 0.001  # PostgreSQL takes 0 to mean for ever
_SECONDS_THAT_A_WRITE_VOUCHES = 1.0


def data_folder() -> Path:
    return platformdirs.user_data_path("witchtable", appauthor=False)


class Database(ABC):
    name: str
    """Its name for a message or a log, which holds no password."""
    path: Path
    """Its file. The path is empty if it has none."""
    copies: Path
    """The folder for the copies that are made before anything is upgraded or replaced."""
    server_lock: ServerLock

    def __init__(self) -> None:
        self._locked_out = False
        self._written_at = -_SECONDS_THAT_A_WRITE_VOUCHES
        # Counts and not a flag, so that a trial cannot clear a failure that came after it.
        self._failed_writes = self._failed_before_trial = 0

    @property
    def failing(self) -> bool:
        """Whether a write has failed since the last trial. A small one may succeed meanwhile."""
        return self._failed_writes != self._failed_before_trial

    @contextmanager
    def transaction(self, *, writing: bool) -> Iterator[sa.Connection]:
        """A transaction. A reader sees one moment, and a writer's work is durable at its end."""
        # Once a wait has been in vain, those who queued behind it do not each wait again.
        seconds = _SECONDS_ONCE_LOCKED_OUT if self._locked_out else SECONDS_TO_WAIT
        try:
            if writing:
                self.server_lock.check()
            with self._transaction(writing, seconds) as connection:
                yield connection
        except StoreError as error:
            self._locked_out |= isinstance(error, LockedOut)
            self._failed_writes += writing and not isinstance(error, RefusedChange)
            raise
        if writing:
            self._locked_out, self._written_at = False, time.monotonic()

    def read(self, query: sa.Executable, **values: object) -> Sequence[Any]:
        """One query, in a transaction of its own."""
        with self.transaction(writing=False) as connection:
            return connection.execute(query, values).all()

    def write(self, *changes: sa.Executable) -> int:
        """Makes these changes in one transaction, and returns how many rows the last one met."""
        with self.transaction(writing=True) as connection:
            return [connection.execute(change).rowcount for change in changes][-1]

    def check_writing(self) -> None:
        """Raises unless any move could be saved. A sound disk is spared a real write."""
        failed, failing = self._failed_writes, self.failing
        if not failing and time.monotonic() - self._written_at < _SECONDS_THAT_A_WRITE_VOUCHES:
            return
        with self.transaction(writing=True) as connection:
            for table in (schema.tables, schema.entries, schema.keys):  # waits as a move would
                connection.execute(table.delete().where(sa.false()))
            if failing:
                stamps, trial = schema.restore_stamps, secrets.token_hex(LARGEST_BODY // 2)
                connection.execute(stamps.insert(), {"stamp": trial})
                connection.execute(stamps.delete().where(stamps.c.stamp == trial))
        self._failed_before_trial = failed

    def make_room_to_delete(self) -> None:  # noqa: B027 (PostgreSQL looks after its own disk)
        """Gives back any disk space that was set aside for that."""

    def scrub(self) -> None:  # noqa: B027 (PostgreSQL cannot be told to overwrite freed space)
        """Removes what traces of deleted text can be removed."""

    def is_absent(self) -> bool:
        """Whether there is no trace of it, not even of its having been lost."""
        return False

    @abstractmethod
    def revision(self) -> str | None:
        """The revision of its schema, or None if it has none yet. Asking changes nothing."""

    @abstractmethod
    def create(self) -> None:
        """Get ready for the first migration, or say why there can be none."""

    @abstractmethod
    def _transaction(self, writing: bool, seconds: float) -> AbstractContextManager[sa.Connection]:
        """A transaction that waits so many seconds for another program's lock."""

    @abstractmethod
    def exclusive_transaction(self) -> AbstractContextManager[sa.Connection]:
        """A transaction for migrating or restoring, during which nobody else can write."""

    @abstractmethod
    def copy_into(self, empty_file: Path) -> None:
        """Writes all that has been committed into a SQLite database of the same revision."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _explain(self, error: BaseException | None) -> StoreError:
        """A driver's error, in words that quote no stored value."""

    def failure(self, cause: object, kind: type[StoreError] = StoreError) -> StoreError:
        return kind(f"The saved games in {self.name} cannot be used: {cause}.")

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Turns a driver's error into ours. The first is dropped, as it may quote a story."""
        try:
            yield
        except (DataError, IntegrityError) as error:
            raise RefusedChange(str(self._explain(error.orig))) from None
        except DBAPIError as error:
            raise self._explain(error.orig) from None
        except NoFreeConnection:
            raise self.failure("the database is too slow to answer") from None


def revision_in(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table(schema.REVISION_TABLE):
        return None
    revisions = sa.table(schema.REVISION_TABLE, sa.column("version_num", sa.String))
    return connection.execute(revisions.select()).scalar()
