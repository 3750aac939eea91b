"""The database as the code expects it. A change here needs a migration in migrations/versions."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)

REVISION = "4"
REVISION_TABLE = "alembic_version"  # Alembic's own, and so no part of `metadata`

metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("code", String(40), nullable=False, unique=True),
    Column("game", String(40), nullable=False),
    Column("rules", Integer, nullable=False),
    Column("options", Text, nullable=False),
    Column("setup", Text, nullable=False),
    Column("version", BigInteger, nullable=False),  # rises with each change, to catch stale writers
    Column("updated", Double, nullable=False),
    # As far as `winners`, these follow from the setup and entries, and spare look-ups a replay.
    Column("watch_code", String(40), unique=True),
    Column("status", Text, nullable=False),
    Column("over", Boolean, nullable=False),
    Column("awaited", Text, nullable=False),
    Column("pending", Boolean, nullable=False, index=True),
    Column("expires", Double, index=True),
    Column("winners", Text, nullable=False, server_default="[]"),
    Column("deleted", Double),
    sqlite_autoincrement=True,  # a deleted game's number is never used again
)
# Of the deleted tables alone, or SQLite would take it for a quick way to find one of the others.
_DELETED = tables.c.deleted.is_not(None)
Index("ix_tables_deleted", tables.c.deleted, sqlite_where=_DELETED, postgresql_where=_DELETED)

entries = Table(
    "entries",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("body", Text, nullable=False),
    Column("receipt", Text),
    sqlite_with_rowid=False,
)

keys = Table(
    "keys",
    metadata,
    Column("hash", String(64), primary_key=True),
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True, index=True),
)

# Only keys that have been paired, or have made a recovery code. Any other stands alone.
devices = Table(
    "devices",
    metadata,
    Column("key_hash", String(64), primary_key=True),
    Column("person", String(40), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("paired", Double, nullable=False),
    Column("used", Double, nullable=False),
    Column("knows_code", Boolean, nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("paired_by", String(64)),
)

recovery_codes = Table(
    "recovery_codes",
    metadata,
    Column("hash", String(64), primary_key=True),
    Column("person", String(40), nullable=False, index=True),
    Column("made", Double, nullable=False),
)

# Under the hash of any one of a person's keys. Someone who has changed nothing has no row.
profiles = Table(
    "profiles",
    metadata,
    Column("key_hash", String(64), primary_key=True),
    Column("body", Text, nullable=False),
    Column("updated", Double, nullable=False, index=True),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("key_hash", String(64), primary_key=True),
    Column("endpoint", Text, nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
)

# The last wait of which each player was told. alert_store.py keeps other news under ids below 0.
alerts = Table(
    "alerts",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("player", Integer, primary_key=True),
    Column("wait", Text, nullable=False),
)

# At most one row: the key with which the server signs its alerts.
signing_keys = Table("signing_keys", metadata, Column("pem", Text, nullable=False))

# One row, which a restore changes so that a running server notices.
restore_stamps = Table("edition", metadata, Column("stamp", Text, nullable=False))
