"""Statements that run at every move, spared SQLAlchemy's work on each set of values."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa


class Prepared:
    """Its values go to the driver as they are, so they must be of Python's plain types."""

    def __init__(self, statement: sa.Insert | sa.Update) -> None:
        self._statement = statement
        self._compiled: dict[str, tuple[str, Sequence[str] | None]] = {}

    def run(self, connection: sa.Connection, rows: Sequence[Mapping[str, Any]]) -> int:
        """Every row that it is ever given has the same keys. Returns how many were changed."""
        if not rows:
            return 0
        dialect = connection.dialect
        if dialect.name not in self._compiled:
            columns = [key for key in rows[0] if key in self._statement.table.c]
            compiled = self._statement.compile(dialect=dialect, column_keys=columns)
            self._compiled[dialect.name] = (str(compiled), getattr(compiled, "positiontup", None))
        sql, order = self._compiled[dialect.name]
        values: Any = [tuple(map(row.__getitem__, order)) for row in rows] if order else rows
        return connection.exec_driver_sql(sql, values).rowcount
