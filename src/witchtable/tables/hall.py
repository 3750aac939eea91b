"""All the tables of one server. It owns the database, and keeps in memory only those in use."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator
from typing import Any

from filelock import FileLock, Timeout
from msgspec.structs import replace

from witchtable.core.errors import WitchtableError
from witchtable.tables.acting import player_at
from witchtable.tables.actions import Action, Outcome, Rematch
from witchtable.tables.errors import BrokenTable, NoSuchTable, NotAllowed, StoreError
from witchtable.tables.host import Host
from witchtable.tables.keys import Visitor
from witchtable.tables.opening import open_rematch
from witchtable.tables.snapshot import check_admitted
from witchtable.tables.store import Listing, Store, Stored, check_record_is_open
from witchtable.tables.table import Table
from witchtable.tables.thinkers import Thinkers
from witchtable.tables.writer import Writer

_IDLE_SECONDS = 300
_NO_TABLE = "There is no such table. The link may be mistyped, or the table deleted."

_log = logging.getLogger(__name__)


def server_lock(store: Store) -> FileLock:
    """Two servers on one database would each run its bots and timers."""
    lock = FileLock(f"{store.path}.lock", timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise StoreError(f"Another Witchtable server is already using {store.path}.") from None
    return lock


class Hall:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._writer = Writer(store)
        self._thinkers = Thinkers()
        self._hosts: dict[str, Host] = {}

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        for code in await asyncio.to_thread(self._store.pending):
            try:
                await self.enter(code, Visitor())
            except WitchtableError as error:
                _log.error("%s", error)
        sweeper = asyncio.create_task(self._sweep())
        try:
            yield
        finally:
            sweeper.cancel()
            for host in list(self._hosts.values()):
                await host.close()
            await self._writer.close()
            self._thinkers.close()

    async def add(self, table: Table[Any]) -> str:
        host = self._host(table)
        await host.resume()  # which saves it
        self._hosts[table.code] = host
        return table.code

    async def enter(self, code: str, visitor: Visitor, fresh: bool = False) -> tuple[Host, Visitor]:
        """The table that a link leads to, and the visitor as that link admits them.

        `fresh` asks the store whether a terminal has played on there meanwhile.
        """
        host = self._hosts.get(code)
        if host is None or host.closed or fresh:
            host = await self._load(code)
        async with host.reading() as table:
            visitor = replace(visitor, watching=None if code == table.code else code)
            if table.setup.player_for(visitor):
                host.presence.saw(visitor)
        host.presence.last_visit = time.monotonic()
        return host, visitor

    async def act(self, host: Host, visitor: Visitor, action: Action) -> Outcome:
        if not isinstance(action, Rematch):
            # Once begun, a change is seen through even if its sender hangs up.
            return await asyncio.shield(host.act(visitor, action))
        async with host.changing() as table:
            player_at(table, visitor)
            if await asyncio.to_thread(self._store.find, table.setup.rematch or "") is None:
                new = open_rematch(table)
                table.arrange(rematch=await self.add(new), rematch_watch_code=new.setup.watch_code)
        return Outcome(code=table.setup.rematch)

    async def listings(self, visitor: Visitor) -> list[Listing]:
        return await asyncio.to_thread(self._store.listings, visitor.hashes)

    async def record(self, code: str, visitor: Visitor) -> str:
        try:
            host, visitor = await self.enter(code, visitor, fresh=True)
        except BrokenTable:
            return (await self._own(code, visitor)).export()
        async with host.reading() as table:
            check_admitted(table, visitor)
            check_record_is_open(table.game)
            return table.game.record()

    async def delete(self, code: str, visitor: Visitor) -> None:
        listing = (await self._own(code, visitor)).listing
        if len(listing.setup.players) > 1:
            raise NotAllowed("Other people sit at this table. You can give up your seat instead.")
        await asyncio.to_thread(self._store.delete, listing.id)
        if host := self._hosts.pop(code, None):
            await host.close()

    async def _own(self, code: str, visitor: Visitor) -> Stored:
        """A table of the visitor's as it is stored, which works even if it no longer replays."""
        stored = await asyncio.to_thread(self._store.read, (await self._find(code))[0])
        if stored.listing.code != code or not stored.listing.setup.player_for(visitor):
            raise NotAllowed("You have no seat at this table.")
        return stored

    async def _find(self, code: str) -> tuple[int, int]:
        found = await asyncio.to_thread(self._store.find, code) if code.isalnum() else None
        if found is None:
            raise NoSuchTable(_NO_TABLE)
        return found

    async def _load(self, code: str) -> Host:
        table_id, version = await self._find(code)
        if host := self._live(table_id):
            await host.catch_up(version)
            return host
        table = await asyncio.to_thread(lambda: self._store.read(table_id).table())
        if host := self._live(table_id):  # another visitor was quicker
            return host
        host = self._hosts[table.code] = self._host(table)
        await host.resume()
        return host

    def _live(self, table_id: int) -> Host | None:
        hosts = (host for host in self._hosts.values() if host.id == table_id and not host.closed)
        return next(hosts, None)

    def _host(self, table: Table[Any]) -> Host:
        return Host(table, self._store, self._writer, self._thinkers)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(_IDLE_SECONDS / 5)
            long_ago = time.monotonic() - _IDLE_SECONDS
            for code, host in list(self._hosts.items()):
                if not host.busy and host.presence.last_visit < long_ago:
                    del self._hosts[code]
