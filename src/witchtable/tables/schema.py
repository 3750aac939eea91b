"""The database as the code expects it. A change here needs a migration in migrations/versions."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, MetaData, String, Table, Text

REVISION = "1"

metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game", String(40), nullable=False),
    Column("rules", Integer, nullable=False),
    Column("options", Text, nullable=False),
    Column("setup", Text, nullable=False),
    # These two follow from the entries, and are kept so that a list needs no replays.
    Column("status", Text, nullable=False),
    Column("over", Boolean, nullable=False),
    Column("updated", Double, nullable=False),
    sqlite_autoincrement=True,  # a deleted game's number is never used again
)

entries = Table(
    "entries",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("body", Text, nullable=False),
    sqlite_with_rowid=False,
)
