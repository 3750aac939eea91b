"""A server's chores: watching its database, which other programs use too, and expiring tables."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence

from witchtable.hosts.server.notices import Notices
from witchtable.hosts.server.threaded_store import ThreadedStore
from witchtable.storage.errors import NoSuchTable, StoreError
from witchtable.tables.errors import BrokenTable
from witchtable.tables.service import TableService

Chore = Callable[[], Awaitable[None]]

_CHECK_SECONDS = 1.0
_FOLLOWED_AT_ONCE = 100
_WRITERS_TURN_SECONDS = 0.2
EXPIRY_CHECK_SECONDS = 600.0  # also the first wait, in which the owner can use their link
_NOTE_USE_SECONDS = 600.0
_WORDS_CHECK_SECONDS = 6 * 3600.0  # seldom, since it reads through the tables

_log = logging.getLogger(__name__)


class Upkeep:
    def __init__(
        self,
        service: TableService,
        store: ThreadedStore,
        reloads: Sequence[Chore],
        notices: Notices,
    ) -> None:
        """`reloads` read again whatever else is kept in memory, when the store may have changed."""
        self._service, self._store, self._reloads = service, store, reloads
        self._notices = notices
        self._stamp: str | None = None
        """The store's, which a restore changes. With None, the store is treated as new."""
        self._found_new = asyncio.Event()
        """Set at the start, after a restore, and after an outage."""
        self._to_follow: list[str] = []

    @contextlib.asynccontextmanager
    async def running(self, check_alerts: Chore, note_use: Chore) -> AsyncIterator[None]:
        with contextlib.suppress(StoreError):  # which the watch reports
            await self._reload_if_new()  # before anyone can ask for what it reads
        work = (
            self._watch(),
            self._resume(),
            check_alerts(),
            _every(_NOTE_USE_SECONDS, note_use),
            _every(EXPIRY_CHECK_SECONDS, self._erase_overdue, self._expire),
            _every(_WORDS_CHECK_SECONDS, self._erase_words),  # the command did it at the start
        )
        chores = list(map(asyncio.ensure_future, work))
        try:
            yield
        finally:
            for chore in chores:
                chore.cancel()
            await asyncio.wait(chores)

    async def _watch(self) -> None:
        while True:
            try:
                await self._follow(everything=await self._reload_if_new())
                await asyncio.to_thread(self._store.sql.database.check_writing)
                self._report(None)
            except StoreError as error:
                self._report(str(error))
            except Exception as error:  # the watch must go on; the message may quote a game
                self._report(f"Checking the saved games failed ({type(error).__name__}).")
            await asyncio.sleep(_CHECK_SECONDS)

    async def _reload_if_new(self) -> bool:
        """Reads again what is kept in memory if the store is new, and returns whether it was."""
        if is_new := (stamp := await self._store.check()) != self._stamp:
            for reload in self._reloads:
                await reload()
            self._stamp = stamp
            self._found_new.set()
        return is_new

    def _report(self, failure: str | None) -> None:
        if failure and failure != self._store.failure:
            _log.error("%s", failure)
        elif self._store.failure and not failure:
            _log.warning("The saved games are in order again.")
            self._stamp = None
        self._store.failure = failure

    async def _follow(self, everything: bool) -> None:
        """Follow what other programs have done to the tables in memory, some of them each time.

        It only keeps pages fresh: a save, or a visit, finds such a change out for itself.
        """
        in_memory = self._service.in_memory
        if everything or not self._to_follow:
            self._to_follow = list(in_memory)
        count = len(self._to_follow) if everything else _FOLLOWED_AT_ONCE
        codes, self._to_follow = self._to_follow[:count], self._to_follow[count:]
        before = {live: live.version for code in codes if (live := in_memory.get(code))}
        stored = await asyncio.to_thread(self._store.sql.versions, codes)
        for live, version in before.items():
            if not version <= stored.get(live.code, 0) <= live.version:
                with contextlib.suppress(NoSuchTable, BrokenTable):  # its visitors are told
                    await live.catch_up(stored.get(live.code))

    async def _resume(self) -> None:
        while await self._found_new.wait():
            self._found_new.clear()
            try:
                await self._service.resume_pending()
            except StoreError:
                self._stamp = None

    async def _erase_words(self) -> None:
        await asyncio.to_thread(self._store.sql.erase_overdue_words, time.time())

    async def _erase_overdue(self) -> None:
        """It comes before expiry, since on a full disk it makes room."""
        while await asyncio.to_thread(self._store.sql.erase_overdue, time.time()):
            await asyncio.sleep(_WRITERS_TURN_SECONDS)

    async def _expire(self) -> None:
        while await self._notices.give_some():
            await asyncio.sleep(_WRITERS_TURN_SECONDS)
        in_use = self._service.in_memory.values()
        while count := await asyncio.to_thread(
            self._store.sql.expire, time.time(), {live.id for live in in_use}
        ):
            _log.info("Abandoned tables were deleted: %d.", count)
            await asyncio.sleep(_WRITERS_TURN_SECONDS)
        while await asyncio.to_thread(self._store.profile_store.expire, time.time()):
            await asyncio.sleep(_WRITERS_TURN_SECONDS)


async def _every(seconds: float, *chores: Chore) -> None:
    while True:
        await asyncio.sleep(seconds)
        for chore in chores:
            with contextlib.suppress(StoreError):  # which the watch reports
                await chore()
