"""The saved games. A table's record only ever grows; all else is a replay of it."""

import contextlib
import json
import time
from collections.abc import Sequence
from typing import Any

import msgspec
import sqlalchemy as sa
from msgspec import Struct

from witchtable import games
from witchtable.core.entries import entry_json
from witchtable.core.errors import BadRecord
from witchtable.core.game import Game
from witchtable.core.records import record_json
from witchtable.core.rules import Entry
from witchtable.tables.database import Database
from witchtable.tables.errors import NoSuchTable, NotAllowed, StaleMove, StoreError
from witchtable.tables.schema import entries, tables
from witchtable.tables.setup import Setup

_LARGEST_ID = 2**31 - 1


class Listing(Struct, frozen=True):
    id: int
    game: str
    status: str
    over: bool
    updated: float


class Stored(Struct, frozen=True):
    """A table as it lies in the store. It can be exported even if it no longer replays."""

    id: int
    game: str
    rules: int
    options: dict[str, Any]
    setup: Setup
    status: str
    entries: list[str]

    def replay(self) -> Game[Any]:
        try:
            return games.loads(self._record())
        except BadRecord as error:
            raise StoreError(f"Game {self.id} no longer replays. {error}") from None

    def export(self) -> str:
        """The record. It holds every secret, so it stays closed while any are in play."""
        with contextlib.suppress(StoreError):
            if not self.replay().over and games.GAMES[self.game].has_secrets:
                raise NotAllowed("A card game's record stays closed until the game is over.")
        return self._record()

    def _record(self) -> str:
        return record_json(self.game, self.rules, self.options, self.entries)


class Store:
    def __init__(self, location: str | None = None) -> None:
        self._database = Database(location)

    def close(self) -> None:
        self._database.close()

    def create(self, game: Game[Any], setup: Setup) -> int:
        with self._database.transaction(writing=True) as connection:
            table_id: int = connection.execute(
                tables.insert().returning(tables.c.id),
                {
                    "game": game.name,
                    "rules": games.GAMES[game.name].version,
                    "options": _json(game.options),
                    "setup": _json(setup),
                    **_progress(game),
                },
            ).scalar_one()
            _insert_entries(connection, table_id, 0, game.entries())
        return table_id

    def append(self, table_id: int, game: Game[Any], since: int) -> None:
        """Save the entries that `game` has gained since a position: all of them, or none."""
        with self._database.transaction(writing=True) as connection:
            _update(connection, table_id, _progress(game))
            last = sa.select(sa.func.max(entries.c.seq)).where(entries.c.table_id == table_id)
            if (connection.scalar(last) or 0) != since:
                raise StaleMove(f"Game {table_id} has been played on somewhere else meanwhile.")
            _insert_entries(connection, table_id, since, game.entries(since))

    def change_setup(self, table_id: int, setup: Setup) -> None:
        with self._database.transaction(writing=True) as connection:
            _update(connection, table_id, {"setup": _json(setup)})

    def read(self, table_id: int) -> Stored:
        with self._database.transaction(writing=False) as connection:
            row = connection.execute(tables.select().where(_is(table_id))).one_or_none()
            if row is None:
                raise _missing(table_id)
            ordered = sa.select(entries.c.body).order_by(entries.c.seq)
            bodies = list(connection.scalars(ordered.where(entries.c.table_id == table_id)))
        setup = msgspec.json.decode(row.setup, type=Setup)
        options = json.loads(row.options)
        return Stored(row.id, row.game, row.rules, options, setup, row.status, bodies)

    def listings(self) -> list[Listing]:
        """The most recently played first."""
        query = sa.select(*(tables.c[field] for field in Listing.__struct_fields__))
        with self._database.transaction(writing=False) as connection:
            rows = connection.execute(query.order_by(tables.c.updated.desc(), tables.c.id.desc()))
            return [Listing(*row) for row in rows]

    def delete(self, table_id: int) -> None:
        with self._database.transaction(writing=True) as connection:
            if not connection.execute(tables.delete().where(_is(table_id))).rowcount:
                raise _missing(table_id)
        self._database.scrub()


def _is(table_id: int) -> sa.ColumnElement[bool]:
    if not 0 < table_id <= _LARGEST_ID:
        raise _missing(table_id)
    return tables.c.id == table_id


def _missing(table_id: int) -> NoSuchTable:
    return NoSuchTable(f"There is no saved game {table_id}. `witchtable saves` lists them.")


def _update(connection: sa.Connection, table_id: int, values: dict[str, Any]) -> None:
    if not connection.execute(tables.update().where(_is(table_id)), values).rowcount:
        raise _missing(table_id)


def _progress(game: Game[Any]) -> dict[str, Any]:
    return {"status": game.status, "over": game.over, "updated": time.time()}


def _insert_entries(
    connection: sa.Connection, table_id: int, since: int, new: Sequence[Entry]
) -> None:
    rows = [
        {"table_id": table_id, "seq": seq, "body": entry_json(entry)}
        for seq, entry in enumerate(new, since + 1)
    ]
    if rows:
        connection.execute(entries.insert(), rows)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
