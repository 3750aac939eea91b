"""Giving notice of the tables that are to be deleted. Every method blocks until it is done.

A notice holds the table's date of expiry. Any change moves that date, and so cancels the notice.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from witchtable.storage.alert_store import ROW_FOR_EXPIRY
from witchtable.storage.database import Database
from witchtable.storage.people_store import OWNER
from witchtable.storage.rows import DAY, EXPIRY_SECONDS, NOTICE_DAYS
from witchtable.storage.schema import alerts, devices, keys, tables

_NOTICE_SECONDS = NOTICE_DAYS * DAY
_NOTICES_AT_ONCE = 50  # so that no move waits long for them

# Pairing changes no table, so whose it is must be asked each time.
_IS_OWNERS = sa.exists().where(
    keys.c.table_id == tables.c.id, keys.c.hash == devices.c.key_hash, devices.c.person == OWNER
)
_HAS_PLAYERS = sa.exists().where(keys.c.table_id == tables.c.id).correlate(tables)
_WAS_GIVEN_NOTICE = sa.exists().where(
    alerts.c.table_id == tables.c.id,
    alerts.c.player == ROW_FOR_EXPIRY,
    alerts.c.wait == sa.cast(sa.cast(tables.c.expires, sa.BigInteger), sa.Text),
)


class Notice(NamedTuple):
    code: str
    game: str
    setup: str


def is_due(now: float) -> sa.ColumnElement[bool]:
    """The condition that a table is to be deleted now.

    A table with no players has nobody to tell. One that is still being imported has none.
    """
    return (tables.c.expires < now) & (~_HAS_PLAYERS | (_has_notice(now) & ~_IS_OWNERS))


def _has_notice(now: float) -> sa.ColumnElement[bool]:
    """The condition that a table's players have been given notice.

    One that ran out while the server was off does not count, since nobody could answer it.
    """
    return _WAS_GIVEN_NOTICE & (tables.c.expires > now - DAY)


def _is_near(now: float) -> sa.ColumnElement[bool]:
    is_soon = tables.c.expires <= math.ceil(now) + _NOTICE_SECONDS
    return is_soon & tables.c.deleted.is_(None) & _HAS_PLAYERS & ~_IS_OWNERS


class ExpiryStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def give_notice(self, now: float) -> list[Notice]:
        """Gives notice to some of the tables that need it. The list is empty once none is left."""
        needs_it = _is_near(now) & ~_has_notice(now)
        query = sa.select(tables.c.id, tables.c.code, tables.c.game, tables.c.setup)
        date = math.ceil(now) + _NOTICE_SECONDS
        with self._database.transaction(writing=True) as connection:
            found = connection.execute(query.where(needs_it).limit(_NOTICES_AT_ONCE)).all()
            if ids := [row.id for row in found]:
                connection.execute(tables.update().where(tables.c.id.in_(ids)), {"expires": date})
                old = alerts.c.table_id.in_(ids) & (alerts.c.player == ROW_FOR_EXPIRY)
                connection.execute(alerts.delete().where(old))
                notice = {"player": ROW_FOR_EXPIRY, "wait": str(date)}
                connection.execute(alerts.insert(), [notice | {"table_id": each} for each in ids])
        return [Notice(row.code, row.game, row.setup) for row in found]

    def dates(self, key_hashes: Sequence[str], now: float, given_only: bool) -> dict[str, float]:
        """When those of these keys' tables that are near it will be deleted, by their codes."""
        theirs = sa.select(keys.c.table_id).where(keys.c.hash.in_(key_hashes)).correlate(None)
        query = sa.select(tables.c.code, tables.c.expires, _has_notice(now))
        rows = self._database.read(query.where(_is_near(now), tables.c.id.in_(theirs)))
        return {
            code: date if is_given else math.ceil(now) + _NOTICE_SECONDS
            for code, date, is_given in rows
            if is_given or not given_only
        }

    def put_off(self, code: str, now: float) -> None:
        """Puts off a table's expiry if that is near. Otherwise nothing is written."""
        near = (tables.c.code == code) & _is_near(now)
        if self._database.read(sa.select(tables.c.id).where(near)):
            self._database.write(tables.update().where(near).values(expires=now + EXPIRY_SECONDS))
