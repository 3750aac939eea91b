"""What the store needs of any database."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import platformdirs
import sqlalchemy as sa
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as NoFreeConnection

from witchtable.tables.errors import RefusedChange, StoreError
from witchtable.tables.storage import schema
from witchtable.tables.storage.database.locks import ServerLock

SECONDS_TO_WAIT = 5.0
"""For a connection, or for another program's lock."""


def data_folder() -> Path:
    return platformdirs.user_data_path("witchtable", appauthor=False)


class Database(ABC):
    name: str
    """Fit for a message or a log: it holds no password."""
    path: Path
    """Its file. The path is empty if it has none."""
    copies: Path
    """The folder for the copies that are made before anything is upgraded or replaced."""
    server_lock: ServerLock

    @abstractmethod
    def revision(self) -> str | None:
        """That of its schema, or None if it has none yet. Asking changes nothing."""

    @abstractmethod
    def create(self) -> None:
        """Get ready for the first migration, or say why there can be none."""

    @abstractmethod
    def transaction(self, *, writing: bool) -> AbstractContextManager[sa.Connection]:
        """A reader sees one moment throughout. A writer's work is durable once this ends."""

    @abstractmethod
    def overhaul(self) -> AbstractContextManager[sa.Connection]:
        """A transaction for migrating or restoring, during which nobody else can write."""

    @abstractmethod
    def copy_into(self, empty_file: Path) -> None:
        """All that has been committed, as a SQLite database of the same revision."""

    @abstractmethod
    def scrub(self) -> None:
        """Remove what traces of deleted text can be removed."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _explain(self, error: BaseException | None) -> StoreError:
        """A driver's error, in words that quote no stored value."""

    def failure(self, cause: object, kind: type[StoreError] = StoreError) -> StoreError:
        return kind(f"The saved games in {self.name} cannot be used: {cause}.")

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """The driver's own error is dropped, since it may quote a table's code or a story."""
        try:
            yield
        except (DataError, IntegrityError) as error:
            raise RefusedChange(str(self._explain(error.orig))) from None
        except DBAPIError as error:
            raise self._explain(error.orig) from None
        except NoFreeConnection:
            raise self.failure("the database is too slow to answer") from None


def revision_in(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table(schema.revisions.name):
        return None
    return connection.execute(schema.revisions.select()).scalar()
