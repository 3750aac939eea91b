"""The table service: the way in to every table. It keeps in memory only those that are in use."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager
from typing import Any

from witchtable.core.words import counted
from witchtable.storage.errors import NoSuchTable, StoreError
from witchtable.storage.rows import Found, without_overdue_words
from witchtable.storage.store import Store
from witchtable.tables.acting import player_at
from witchtable.tables.actions import Outcome
from witchtable.tables.autoplay import autoplay
from witchtable.tables.background import Background
from witchtable.tables.errors import BrokenTable, DeletedTable, NotAllowed, StaleMove
from witchtable.tables.keys import Visitor, split_invitation
from witchtable.tables.live import LiveTable, load_table
from witchtable.tables.opening import open_rematch
from witchtable.tables.policy import policy_at
from witchtable.tables.saved import Listing, SavedTable, changes_at, days_until, listing_of
from witchtable.tables.short_codes import ShortCodes
from witchtable.tables.table import Table

_IDLE_SECONDS = 300
_IDLE_SECONDS_ONCE_OVER = 2
_SWEEP_SECONDS = 2
_NO_TABLE = "There is no such table. The link may be mistyped or replaced, or the table deleted."

_log = logging.getLogger(__name__)


class TableService:
    def __init__(self, store: Store, background: Background) -> None:
        self.store, self.background = store, background
        self.in_memory: dict[str, LiveTable] = {}
        """The live tables, by their codes."""
        self.short_codes = ShortCodes()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        sweeping = asyncio.create_task(self._sweep())
        try:
            yield
        finally:
            sweeping.cancel()
            await asyncio.gather(*(live.close() for live in self.in_memory.values()))

    async def add(self, table: Table[Any]) -> str:
        live = LiveTable(table, self.store, self.background, autoplay)
        try:
            await live.resume()  # which saves it
        except BaseException:
            await live.close()
            raise
        self.in_memory[table.code] = live
        return table.code

    async def enter(
        self, code: str, visitor: Visitor, fresh: bool = False
    ) -> tuple[LiveTable, Visitor]:
        """The table that a link leads to, and the visitor as that link admits them.

        `fresh` asks the store whether a terminal has played on there meanwhile.
        """
        table_code, _ = split_invitation(code)
        live = self._live(table_code)
        if live is None or fresh:
            try:
                live = await self._take_up(await self._find(table_code))
            except NoSuchTable:
                if deleted := await self._deleted_at(code, visitor):
                    raise DeletedTable(_how_to_bring_back(deleted)) from None
                raise
        return live, live.admit(visitor, code)

    async def rematch(
        self, live: LiveTable, visitor: Visitor, counted: AbstractAsyncContextManager[None]
    ) -> Outcome:
        """Opens the table's rematch. Following the others to one that is open is not `counted`."""
        async with live.changing() as table:
            player_at(table, visitor)
            if await self.store.find(table.setup.hosting.rematch or "") is None:
                async with counted:
                    await self.add(new := open_rematch(table))
                watch_code = new.setup.hosting.watch_code
                table.update_hosting(rematch=new.code, rematch_watch_code=watch_code)
        return Outcome(code=table.setup.hosting.rematch)

    async def listings(self, visitor: Visitor) -> list[Listing]:
        return list(map(listing_of, await self.store.rows(visitor.hashes)))

    async def saved(self, code: str, visitor: Visitor) -> SavedTable:
        """A table of the visitor's as it is stored, which works even if it no longer replays."""
        code, _ = split_invitation(code)
        saved = SavedTable(await self.store.read((await self._find(code)).id))
        if saved.listing.code != code or not saved.listing.setup.player_for(visitor):
            raise NotAllowed("You have no seat at this table.")
        return saved

    async def delete(self, code: str, visitor: Visitor) -> None:
        """Deletes a table that is the visitor's alone, in such a way that it can come back."""
        listing = (await self.saved(code, visitor)).listing
        _check_alone(listing, visitor)
        await self.store.mark_deleted(listing.id, listing.code)
        await self._let_go(listing.code)

    async def erase(self, code: str, visitor: Visitor) -> None:
        """Removes for good a table that is the visitor's alone, whether or not it is deleted."""
        listing = await self._deleted_at(code, visitor) or (await self.saved(code, visitor)).listing
        _check_alone(listing, visitor)
        await self.store.delete(listing.id, listing.code)
        await self._let_go(listing.code)

    async def deleted_listings(self, visitor: Visitor) -> list[Listing]:
        """The visitor's tables that can be brought back, the most recently deleted first."""
        listings = map(listing_of, await self.store.rows(visitor.hashes, deleted=True))
        return [each for each in listings if each.kept_until > time.time()]

    async def bring_back(self, code: str, visitor: Visitor) -> None:
        """Brings a deleted table back at its old address. Asking again changes nothing."""
        if listing := await self._deleted_at(code, visitor):
            await self.store.bring_back(listing.id, listing.code)
        else:
            await self.saved(code, visitor)  # which refuses, unless it is back already

    @contextlib.asynccontextmanager
    async def back_for_a_moment(self, listing: Listing) -> AsyncIterator[None]:
        """Lets a table be changed even if it is deleted. It then has the days left that it had."""
        if listing.deleted:
            await self.store.bring_back(listing.id, listing.code)
        try:
            yield
        finally:
            if listing.deleted:
                await self.store.mark_deleted(listing.id, listing.code, listing.deleted)
                await self._let_go(listing.code)

    async def erase_overdue(self, visitor: Visitor) -> None:
        """Erases the visitor's tables and words that were deleted too long ago to come back."""
        deleted = await self.store.rows(visitor.hashes, deleted=True)
        for row in (*deleted, *await self.store.rows(visitor.hashes)):
            if row.deleted and listing_of(row).kept_until <= time.time():
                await self.store.delete(row.id, row.code)
            elif without_overdue_words(row.setup, time.time()):
                with contextlib.suppress(BrokenTable):
                    async with self.back_for_a_moment(listing_of(row)):
                        table = await load_table(self.store, self.background, row.id)
                        policy_at(table).settle()  # which drops them
                        table.played_at = row.updated
                        await self.store.save(changes_at(table))

    async def _deleted_at(self, code: str, visitor: Visitor) -> Listing | None:
        code, _ = split_invitation(code)
        listings = await self.deleted_listings(visitor)
        return next((each for each in listings if each.code == code), None)

    async def _let_go(self, code: str) -> None:
        if live := self.in_memory.pop(code, None):
            await live.close()

    async def resume_pending(self) -> None:
        """Sets going the bots and timers of the tables that nobody has opened yet."""
        for found in await self.store.pending():
            try:
                await self._take_up(found)
            except (NoSuchTable, StaleMove):
                pass
            except StoreError:
                raise
            except Exception as error:  # whose message is left out, since it may quote the game
                _log.error("Game %d cannot be resumed (%s).", found.id, type(error).__name__)

    async def _find(self, code: str) -> Found:
        if found := await self.store.find(code):
            return found
        raise NoSuchTable(_NO_TABLE)

    async def _take_up(self, found: Found) -> LiveTable:
        if live := self._live(found.code):
            await live.catch_up(found.version)
            return live
        table = await load_table(self.store, self.background, found.id)
        if table.code != found.code:  # a restore came in between
            return await self._take_up(await self._find(found.code))
        if live := self._live(found.code):  # another visitor was quicker
            return live
        live = self.in_memory[table.code] = LiveTable(table, self.store, self.background, autoplay)
        with contextlib.suppress(StoreError):  # it can still be read, and autoplay tries again
            await live.resume()
        return live

    def _live(self, code: str) -> LiveTable | None:
        live = self.in_memory.get(code)
        return None if live is None or live.closed else live

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            self._forget_idle_tables()

    def _forget_idle_tables(self) -> None:
        for code, live in list(self.in_memory.items()):
            if live.closed or (not live.busy and time.monotonic() > _kept_until(live)):
                self.in_memory.pop(code).forget()


def _check_alone(listing: Listing, visitor: Visitor) -> None:
    """A room's host counts as alone, since the table takes up their own device's storage."""
    if len(listing.setup.players) > 1 and not listing.setup.is_hosted_by(visitor.hashes):
        raise NotAllowed("Other people sit at this table. You can give up your seat instead.")


def _how_to_bring_back(listing: Listing) -> str:
    days = days_until(listing.kept_until)
    left = counted(days, "more day") if days else "less than a day"
    return f"This table has been deleted. You can bring it back for {left}."


def _kept_until(live: LiveTable) -> float:
    return live.presence.last_visit + (_IDLE_SECONDS_ONCE_OVER if live.over else _IDLE_SECONDS)
