"""Telling people before an abandoned table of theirs is deleted. The owner's never are."""

import asyncio
import contextlib
import time
from functools import partial

from msgspec import MsgspecError, json

from witchtable.core.errors import BadOptions
from witchtable.hosts.server.alerts import messages
from witchtable.hosts.server.alerts.turn_alerts import TurnAlerts
from witchtable.hosts.server.pairing.people import People
from witchtable.storage.errors import StoreError
from witchtable.storage.expiry_store import ExpiryStore, Notice
from witchtable.tables.keys import Visitor
from witchtable.tables.setup import Setup
from witchtable.web.access.expiry import Expiry


class Notices(Expiry):
    def __init__(
        self, store: ExpiryStore, people: People, alerts: TurnAlerts, is_private: bool
    ) -> None:
        """`is_private` is for a server that was started for its own computer or network alone."""
        self._store, self._people, self._alerts = store, people, alerts
        self._is_private = is_private

    @property
    def _can_tell_whose(self) -> bool:
        """Until a browser is paired with a private server's owner, any table may be theirs."""
        return self._people.has_owner or not self._is_private

    async def dates(self, visitor: Visitor) -> dict[str, float]:
        given_only = not self._can_tell_whose
        return await asyncio.to_thread(self._store.dates, visitor.hashes, time.time(), given_only)

    def applies_to(self, visitor: Visitor) -> bool:
        return self._can_tell_whose and not self._people.is_owner(visitor.key_hash or "")

    async def put_off(self, code: str) -> None:
        with contextlib.suppress(StoreError):  # it can still be read, and its notice still shows
            await asyncio.to_thread(self._store.put_off, code, time.time())

    async def give_some(self) -> int:
        """Returns how many tables were given notice, which is 0 once none is left."""
        if not self._can_tell_whose:
            return 0
        given = await asyncio.to_thread(self._store.give_notice, time.time())
        for notice in given:
            with contextlib.suppress(MsgspecError, BadOptions):  # a damaged one stops no other
                self._alert(notice)
        return len(given)

    def _alert(self, notice: Notice) -> None:
        setup = json.decode(notice.setup, type=Setup)
        alert = messages.soon_deleted(notice.code, notice.game)
        for player in setup.players:
            for key_hash in self._alerts.keys_of(player, setup):
                is_due = partial(self._stands, notice.code, list(player.key_hashes))
                self._alerts.subscriptions.deliver(key_hash, alert, is_due)

    async def _stands(self, code: str, key_hashes: list[str]) -> bool:
        return code in await asyncio.to_thread(self._store.dates, key_hashes, time.time(), True)
