"""Bringing a database up to this release's schema, all at once or not at all, after a backup."""

import logging

import sqlalchemy as sa

from witchtable.storage import schema
from witchtable.storage.database import files
from witchtable.storage.database.base import Database, revision_in

MIGRATIONS = "witchtable.storage:migrations"

_log = logging.getLogger(__name__)


def known_revision(database: Database) -> str | None:
    """The database's revision. One that this release cannot understand is refused untouched."""
    found = database.revision()
    if found is not None and not (found.isdecimal() and len(found) < 6):
        raise database.failure("it is another program's database")
    if found is not None and int(found) > int(schema.REVISION):
        raise database.failure("they were saved by a newer Witchtable")
    return found


def bring_up_to_date(database: Database) -> None:
    found = known_revision(database)
    if found is None:
        database.create()
        with database.exclusive_transaction() as connection:
            if revision_in(connection) is None:  # or else another command was quicker
                _lay_out(connection)
    elif found != schema.REVISION:
        if not database.server_lock.try_to_acquire():
            raise database.failure("they need an upgrade, so stop the server that is using them")
        try:
            _upgrade(database)
        finally:
            database.server_lock.release()


def migrate(connection: sa.Connection, revision: str = "head") -> None:
    from alembic import command  # slow to import, and most starts do not need it
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", MIGRATIONS)
    command.upgrade(config, revision)


def _lay_out(connection: sa.Connection) -> None:
    """Makes what the migrations would, without the time and memory that Alembic takes to load."""
    name, number = schema.REVISION_TABLE, sa.Column("version_num", sa.String(32))
    key = sa.PrimaryKeyConstraint(number, name=f"{name}_pkc")
    revisions = sa.Table(name, sa.MetaData(), number, key)
    revisions.create(connection, checkfirst=True)
    schema.metadata.create_all(connection, checkfirst=False)
    connection.execute(revisions.insert(), {number.name: schema.REVISION})
    connection.execute(schema.restore_stamps.insert(), {"stamp": "first"})


def _upgrade(database: Database) -> None:
    with database.exclusive_transaction() as connection:
        if revision_in(connection) == schema.REVISION:  # another command was quicker
            return
        copy = files.name_for_copy(database.copies, f"before-upgrade-to-{schema.REVISION}")
        files.write_copy(copy, database.copy_into)
        try:
            migrate(connection)
        except Exception:
            copy.unlink()  # nothing has changed, and a service that retries must not fill the disk
            raise
    _log.warning("The saved games were upgraded. They are kept as they were in %s.", copy)
