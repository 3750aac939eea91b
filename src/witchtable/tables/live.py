"""One live table. Changes are made one at a time, and nobody sees one before it is saved."""

import asyncio
import contextlib
import math
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Any, TypeVar

from msgspec.structs import replace

from witchtable.storage.errors import NoSuchTable, StoreError
from witchtable.storage.store import Store
from witchtable.tables import timers
from witchtable.tables.acting import act
from witchtable.tables.actions import Action, Outcome
from witchtable.tables.background import Background
from witchtable.tables.errors import BrokenTable, StaleMove
from witchtable.tables.keys import Visitor, split_invitation
from witchtable.tables.policy import policy_at
from witchtable.tables.presence import Presence
from witchtable.tables.saved import SavedTable, changes_at
from witchtable.tables.seeing import snapshot_of
from witchtable.tables.setup import PACES, Room, Setup
from witchtable.tables.snapshot import Snapshot
from witchtable.tables.table import Table

T = TypeVar("T")

_BOT_BEAT_SECONDS = 0.2
LONG_RECORD_BYTES = 200_000
_MANY_ENTRIES = 1_000
_DELETED = "This table has been deleted."


async def load_table(store: Store, background: Background, table_id: int) -> Table[Any]:
    return await background.call(SavedTable(await store.read(table_id)).table)


class _Overtaken(StaleMove):
    pass


class LiveTable:
    def __init__(
        self,
        table: Table[Any],
        store: Store,
        background: Background,
        autoplay: Callable[["LiveTable"], Coroutine[None, None, None]],
    ) -> None:
        """Takes charge of a table. `autoplay` starts when a bot, order or timer may be due."""
        self.code, self.game_name = table.code, table.game.name
        self.background = background
        self.presence = Presence()
        self.closed = False
        self.changed = asyncio.Event()
        """Set at each change, for `autoplay` to wait on and to clear."""
        self.shown_by = 0.0
        """When people will have followed all that has happened so far."""
        self.in_doubt = False
        """Whether a save has failed. If only the answer was lost, the store is ahead."""
        self.awake_until = math.inf
        """A host that may fall asleep keeps this just ahead. After it, no timer runs out."""
        self._table, self._store, self._autoplay = table, store, autoplay
        self._lock = asyncio.Lock()
        self._playing: asyncio.Task[None] | None = None

    @property
    def id(self) -> int:
        return self._table.id

    @property
    def version(self) -> int:
        return self._table.version

    @property
    def over(self) -> bool:
        return self._table.game.over

    @property
    def setup(self) -> Setup:
        """As it was last saved, so it can be read without waiting for a change to end."""
        return self._table.saved_setup

    @property
    def room(self) -> Room | None:
        return self.setup.house_rules.room

    @property
    def busy(self) -> bool:
        playing = self._playing is not None and not self._playing.done()
        return playing or self._lock.locked() or not self.presence.deserted

    @contextlib.asynccontextmanager
    async def reading(self) -> AsyncIterator[Table[Any]]:
        async with self._lock:
            yield self._open_table()

    @property
    def is_long(self) -> bool:
        """Whether reading all of it on the event loop would hold up other tables."""
        return self._table.size > LONG_RECORD_BYTES

    async def read(self, work: Callable[[Table[Any]], T], *, in_background: bool) -> T:
        if not in_background:
            async with self._lock:
                return work(self._open_table())

        async def locked() -> T:
            async with self.reading() as table:
                return await self.background.call(lambda: work(table))

        return await asyncio.shield(locked())  # the lock must outlast any thread's use of the table

    @contextlib.asynccontextmanager
    async def changing(self) -> AsyncIterator[Table[Any]]:
        """Lends the table for a change, which is then saved whole, or not at all."""
        async with self._lock:
            self._open_table()
            if self.in_doubt:
                await self._match_the_store()
            table = self._table
            try:
                if self.in_doubt or time.time() > self.awake_until:
                    timers.forgive_downtime(table, time.time())
                yield table
                if not table.setup.gathering:
                    policy_at(table).settle()
                self._schedule(table)
                if table.changed_only_in_private:
                    table.update_private(saves=table.setup.private.saves + 1)
                if table.changed:
                    await self._save(table)
                self.in_doubt = False
            except BaseException:
                table.roll_back()
                raise
            finally:
                self.presence.notify()
                self._wake_autoplay()

    def admit(self, visitor: Visitor, code: str) -> Visitor:
        """The visitor, as one who came by this code."""
        table = self._open_table()
        code, secret = split_invitation(code)
        watching = None if code == table.code else code
        visitor = replace(visitor, watching=watching, invitation_secret=secret)
        if self.setup.player_for(visitor):
            self.presence.saw(visitor)
        self.presence.last_visit = time.monotonic()
        return visitor

    async def snapshot(
        self,
        visitor: Visitor,
        since: int = 0,
        watched_from: int | None = None,
        covered: bool = False,
    ) -> Snapshot:
        def take(table: Table[Any]) -> Snapshot:
            return snapshot_of(table, visitor, self.presence.here, since, watched_from, covered)

        return await self.read(take, in_background=self.is_long)

    async def act(self, visitor: Visitor, action: Action) -> Outcome:
        """Carries out an action. If another tab or a terminal saved first, it is judged again."""
        with contextlib.suppress(_Overtaken):
            return await self._act(visitor, action)
        return await self._act(visitor, action)

    async def _act(self, visitor: Visitor, action: Action) -> Outcome:
        async with self.changing() as table:
            outcome = act(table, visitor, action, self.presence.here)
            self.presence.saw(visitor)  # who may only now have taken a seat
            return outcome

    async def resume(self, grace: float = 0) -> None:
        """Takes up chance, bots and timers. A timer with less than `grace` left starts again."""
        async with self.changing() as table:
            timers.forgive_downtime(table, time.time() + grace)

    async def catch_up(self, stored_version: int | None) -> None:
        """Reads the table again if a terminal has played on, or it was restored or deleted."""
        if stored_version == self.version:
            return
        async with self.reading():
            if not await self._match_the_store():
                return
        await self.resume()

    async def close(self) -> None:
        async with self._lock:
            self.closed = True
            if self._playing:
                self._playing.cancel()
        self.presence.notify()

    def forget(self) -> None:
        """Parts the table from its policy, which refers to it, so that both are freed at once."""
        self._table.policy = None

    def _open_table(self) -> Table[Any]:
        if self.closed:
            raise NoSuchTable(_DELETED)
        return self._table

    async def _save(self, table: Table[Any]) -> None:
        if table.game.position - table.saved_position > _MANY_ENTRIES or (
            self.is_long and not table.version
        ):  # from a file
            changes = await self.background.call(lambda: changes_at(table))
        else:
            changes = changes_at(table)
        saving = asyncio.ensure_future(self._store.save(changes))
        table_id = None
        try:
            table_id = await asyncio.shield(saving)
        except asyncio.CancelledError:  # the next change must find the store at rest
            with contextlib.suppress(StoreError):
                await saving
            raise
        finally:
            self.in_doubt |= table_id is None
        if table_id is None:
            await self._match_the_store()
            raise _Overtaken("This game was played on elsewhere, so that was not done.")
        table.mark_saved(table_id)

    async def _match_the_store(self) -> bool:
        """Reads the table again if the store's differs, and says so. The lock must be held."""
        try:
            if (found := await self._store.find(self.code)) is None:
                raise NoSuchTable(_DELETED)
            if found.version == self.version:
                return False
            self._table = await load_table(self._store, self.background, found.id)
        except (NoSuchTable, BrokenTable):
            self.closed = True
            self.changed.set()
            self.presence.notify()
            raise
        return True

    def _schedule(self, table: Table[Any]) -> None:
        is_watched = table.version and not table.played_at  # and not opened from a file
        news = table.game.events(table.saved_position) if is_watched else ()
        bots, pace = policy_at(table).bots, PACES[table.setup.preferences.pace]
        if bots and (seconds := sum(map(bots.seconds_to_show, news))):
            self.shown_by = time.time() + (seconds + _BOT_BEAT_SECONDS) * pace
        timers.set_deadlines(table, max(self.shown_by, time.time()))

    def _wake_autoplay(self) -> None:
        self.changed.set()
        setup, orders = self._table.setup, policy_at(self._table).standing_orders()
        has_work = setup.bots or setup.hosting.deadlines or orders or self.in_doubt
        if has_work and not self.closed and (self._playing is None or self._playing.done()):
            self._playing = asyncio.create_task(self._autoplay(self))
