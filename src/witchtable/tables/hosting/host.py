"""One live table. Changes are made one at a time, and nobody sees one before it is on disk."""

import asyncio
import contextlib
import logging
import time
import traceback
from collections.abc import AsyncIterator, Callable
from typing import Any

from msgspec.structs import replace

from witchtable.bots.hints import Hint
from witchtable.core.game import Game
from witchtable.tables.acting import act, player_at
from witchtable.tables.actions import Action, Outcome
from witchtable.tables.customs import customs_at
from witchtable.tables.errors import (
    BrokenTable,
    NoSuchTable,
    NotAllowed,
    RefusedChange,
    StaleMove,
    StoreError,
)
from witchtable.tables.hosting import timers
from witchtable.tables.hosting.presence import Presence
from witchtable.tables.hosting.thinkers import Thinkers
from witchtable.tables.hosting.writer import Writer
from witchtable.tables.keys import Visitor
from witchtable.tables.setup import Pace
from witchtable.tables.snapshot import Snapshot, check_admitted, snapshot_of
from witchtable.tables.storage.store import Store
from witchtable.tables.table import Table

PACES: dict[Pace, float] = {"easy": 1.0, "brisk": 0.4, "instant": 0.0}

_BOT_BEAT_SECONDS = 0.3
_RETRY_SECONDS = 3
_DELETED = "This table has been deleted."

_log = logging.getLogger(__name__)


class Host:
    def __init__(self, table: Table[Any], store: Store, writer: Writer, thinkers: Thinkers) -> None:
        self.presence = Presence()
        self.closed = False
        self._table = table
        self._store, self._writer, self._thinkers = store, writer, thinkers
        self._lock = asyncio.Lock()
        self._stirred = asyncio.Event()
        self._driver: asyncio.Task[None] | None = None
        self._shown_by = 0.0
        """When people will have followed all that has happened so far."""
        self._waiting_bots: set[tuple[int, int]] = set()
        self._in_doubt = False
        """A save has failed. If only the answer was lost, the store is ahead of this copy."""

    @property
    def id(self) -> int:
        return self._table.id

    @property
    def code(self) -> str:
        return self._table.code

    @property
    def version(self) -> int:
        return self._table.version

    @property
    def position(self) -> int:
        return self._table.saved_position

    @property
    def over(self) -> bool:
        return self._table.game.over

    @property
    def watch_code(self) -> str | None:
        return self._table.saved_setup.watch_code

    @property
    def game_name(self) -> str:
        return self._table.game.name

    @property
    def busy(self) -> bool:
        driving = self._driver is not None and not self._driver.done()
        return driving or self._lock.locked() or not self.presence.deserted

    @contextlib.asynccontextmanager
    async def reading(self) -> AsyncIterator[Table[Any]]:
        async with self._lock:
            yield self._open_table()

    @contextlib.asynccontextmanager
    async def changing(self) -> AsyncIterator[Table[Any]]:
        """Whatever is done to the table inside is saved whole, or not at all."""
        async with self._lock:
            self._open_table()
            if self._in_doubt:
                await self._match_the_store()
            table = self._table
            try:
                if self._in_doubt:
                    timers.forgive_downtime(table, time.time())
                yield table
                if not table.setup.gathering:
                    customs_at(table).settle()
                self._schedule(table)
                if table.changed:
                    await self._save(table)
                self._in_doubt = False
            except BaseException:
                table.roll_back()
                raise
            finally:
                self.presence.notify()
                self._stir()

    def admit(self, visitor: Visitor, code: str) -> Visitor:
        """The visitor, as one who came by this code."""
        table = self._open_table()
        visitor = replace(visitor, watching=None if code == table.code else code)
        if table.saved_setup.player_for(visitor):
            self.presence.saw(visitor)
        self.presence.last_visit = time.monotonic()
        return visitor

    async def snapshot(
        self,
        visitor: Visitor,
        since: int | Callable[[int], int] = 0,
        watched_from: int | None = None,
    ) -> Snapshot:
        """`since` is where the history starts, or works that out from the record's length."""
        if self._lock.locked():
            async with self._lock:  # only to wait, since nothing below gives way to another task
                pass
        table = self._open_table()
        start = since(table.game.position) if callable(since) else since
        return snapshot_of(table, visitor, self.presence.here, start, watched_from)

    @contextlib.asynccontextmanager
    async def reading_story(self, visitor: Visitor) -> AsyncIterator[Game[Any]]:
        """The whole game, for searching or exporting one that has no secrets."""
        async with self.reading() as table:
            check_admitted(table, visitor)
            if customs_at(table).rules.has_secrets:
                raise NotAllowed("That can be done only with a story.")
            yield table.game

    async def act(self, visitor: Visitor, action: Action) -> Outcome:
        async with self.changing() as table:
            outcome = act(table, visitor, action, self.presence.here)
            self.presence.saw(visitor)  # who may only now have taken a seat
            return outcome

    async def hint(self, visitor: Visitor, seat: int) -> Hint:
        async with self.reading() as table:
            customs = customs_at(table)
            if seat not in player_at(table, visitor).seats:
                raise NotAllowed("You can ask for a hint only for your own seat.")
            if not customs.offers_hints(seat):
                raise NotAllowed("There are hints only in a card game against bots.")
            sight = table.game.sight(seat)
            if seat not in customs.awaited() or not sight.moves:
                raise StaleMove("You have no move to make just now.")
        return await self._thinkers.hint(sight)

    async def resume(self) -> None:
        """Take up whatever was pending: chance, bots and timers."""
        async with self.changing() as table:
            timers.forgive_downtime(table, time.time())

    async def catch_up(self, stored_version: int | None) -> None:
        """A terminal may have played on here, or the operator restored or deleted the table."""
        if stored_version == self.version:
            return
        async with self.reading():
            if not await self._match_the_store():
                return
        await self.resume()

    async def close(self) -> None:
        async with self._lock:
            self.closed = True
            if self._driver:
                self._driver.cancel()
        self.presence.notify()

    def _open_table(self) -> Table[Any]:
        if self.closed:
            raise NoSuchTable(_DELETED)
        return self._table

    async def _save(self, table: Table[Any]) -> None:
        try:
            saved = await self._writer.save(table)
        except StoreError:
            self._in_doubt = True
            raise
        if not saved:
            self._in_doubt = True
            await self._match_the_store()
            raise StaleMove("This game was played on elsewhere, so that was not done.")

    async def _match_the_store(self) -> bool:
        """Whether the table had to be read again. The lock must be held."""
        try:
            found = await asyncio.to_thread(self._store.find, self._table.code)
            if found is None:
                raise NoSuchTable(_DELETED)
            if found.version == self.version:
                return False
            self._table = await asyncio.to_thread(lambda: self._store.read(found.id).table())
        except (NoSuchTable, BrokenTable):
            self.closed = True
            self._stirred.set()
            self.presence.notify()
            raise
        return True

    def _schedule(self, table: Table[Any]) -> None:
        customs = customs_at(table)
        news = table.game.events(table.saved_position) if table.version else ()
        if seconds := sum(map(customs.seconds_to_show, news)):
            pause = (seconds + _BOT_BEAT_SECONDS) * PACES[table.setup.pace]
            self._shown_by = time.time() + pause
        timers.set_deadlines(table, max(self._shown_by, time.time()))

    def _stir(self) -> None:
        self._stirred.set()
        setup = self._table.setup
        has_work = (setup.bots or setup.deadlines or self._in_doubt) and not self.closed
        if has_work and (self._driver is None or self._driver.done()):
            self._driver = asyncio.create_task(self._drive())

    async def _drive(self) -> None:
        """Moves the bots and watches the timers, for as long as there are any."""
        while True:
            self._stirred.clear()
            try:
                if self._in_doubt:
                    await self.resume()
                if not await self._move_a_bot() and not await self._watch_timers():
                    return
            except StaleMove:
                continue
            except (NoSuchTable, BrokenTable):
                return
            except StoreError as error:
                if isinstance(error, RefusedChange):  # an outage is logged once, for all tables
                    _log.error("Game %d: %s", self.id, error)
                await asyncio.sleep(_RETRY_SECONDS)
            except Exception as error:  # whose message is left out, since it may quote the game
                where = "".join(traceback.format_tb(error.__traceback__))
                _log.error("Game %d's bots stopped: %s\n%s", self.id, type(error).__name__, where)
                return

    async def _move_a_bot(self) -> bool:
        async with self.reading() as table:
            setup, moment = table.setup, (table, table.rule_moves)
            self._waiting_bots = {each for each in self._waiting_bots if each[1] == table.version}
            bots = [seat for seat in customs_at(table).awaited() if seat in setup.bots]
            seat = next((s for s in bots if (s, table.version) not in self._waiting_bots), None)
            if seat is None:
                return False
            sight, version, rng = table.game.sight(seat), table.version, table.rng("bot")
            taught = customs_at(table).taught_move()
        move = taught or await self._thinkers.choose(setup.bots[seat], sight, rng)
        async with self.reading() as table:
            if customs_at(table).bot_should_wait(move):
                self._waiting_bots.add((seat, version))
                return True
        # The pause runs from the last move, so the time taken to think tells nobody anything.
        await asyncio.sleep(max(0, self._shown_by - time.time()))
        async with self.changing() as table:
            customs = customs_at(table)
            if (
                (table, table.rule_moves) == moment
                and seat in table.setup.bots
                and seat in customs.awaited()
            ):
                customs.play_for_bot(move)
        return True

    async def _watch_timers(self) -> bool:
        async with self.reading() as table:
            deadline = timers.next_deadline(table)
        if deadline is None:
            return self._stirred.is_set()
        try:
            await asyncio.wait_for(self._stirred.wait(), deadline - time.time())
        except TimeoutError:
            async with self.changing() as table:
                timers.expire(table, time.time())
        return True
