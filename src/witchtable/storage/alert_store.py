"""Where to send turn alerts, and which have been sent. Every method blocks until it is done."""

from collections.abc import Callable

import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import asdict

from witchtable.storage.database import Database
from witchtable.storage.schema import alerts, signing_keys, subscriptions, tables

# The last turn alert of each player is noted under their id, and other news under these.
ROW_FOR_EXPIRY = -1


def row_for_lost_seat(player: int) -> int:
    return ROW_FOR_EXPIRY - 1 - player


class Subscription(Struct, frozen=True):
    """A browser's address at its push service, and the keys with which to encrypt for it."""

    endpoint: str
    p256dh: str
    auth: str


class AlertStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def signing_key(self, make: Callable[[], str]) -> str:
        """The key that signs alerts. The first is kept for good, since browsers accept no other."""
        with self._database.transaction(writing=True) as connection:
            pem: str | None = connection.scalar(sa.select(signing_keys.c.pem))
            if pem is None:
                connection.execute(signing_keys.insert(), {"pem": (pem := make())})
        return pem

    def subscriptions(self) -> dict[str, Subscription]:
        """Every subscription, by the hash of its browser's key."""
        rows = self._database.read(subscriptions.select())
        return {row.key_hash: Subscription(row.endpoint, row.p256dh, row.auth) for row in rows}

    def subscribe(self, key_hash: str, subscription: Subscription | None) -> None:
        """Keeps a key's subscription in place of any that it had, or with None, drops it."""
        with self._database.transaction(writing=True) as connection:
            connection.execute(subscriptions.delete().where(subscriptions.c.key_hash == key_hash))
            if subscription:
                row = asdict(subscription) | {"key_hash": key_hash}
                connection.execute(subscriptions.insert(), row)

    def note_alert(self, table_id: int, player: int, wait: str) -> bool:
        """Notes that a player is being alerted.

        `wait` has a word for each prompt. False if the player has been told of one already.
        """
        theirs = (alerts.c.table_id == table_id) & (alerts.c.player == player)
        with self._database.transaction(writing=True) as connection:
            told = connection.scalar(sa.select(alerts.c.wait).where(theirs)) or ""
            if {*told.split()} & {*wait.split()}:
                return False
            connection.execute(alerts.delete().where(theirs))
            row = {"table_id": table_id, "player": player, "wait": wait}
            connection.execute(alerts.insert(), row)
        return True

    def changed_since(self, moment: float) -> dict[str, str]:
        """The setup of each table that has changed since then, by its code."""
        query = sa.select(tables.c.code, tables.c.setup).where(tables.c.updated > moment)
        return {row.code: row.setup for row in self._database.read(query)}
