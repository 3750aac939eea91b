"""One alert for each wait, and for each seat that is lost to a bot, once its player is not looking.

A move only adds its table to a set. All the rest happens afterwards, in tasks of its own.
"""

import asyncio
import contextlib
import logging
import time
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from msgspec import MsgspecError, json

from witchtable.hosts.server.alerts import messages
from witchtable.hosts.server.alerts.subscriptions import Subscriptions
from witchtable.hosts.server.pairing.people import People
from witchtable.storage.alert_store import AlertStore, row_for_lost_seat
from witchtable.storage.errors import NoSuchTable, StoreError
from witchtable.tables.errors import BrokenTable
from witchtable.tables.keys import Visitor
from witchtable.tables.live import LiveTable
from witchtable.tables.policy import is_left_to_order, policy_at
from witchtable.tables.service import TableService
from witchtable.tables.setup import Player, Setup
from witchtable.tables.table import Table

CHECK_SECONDS = 1.0
AWAY_SECONDS = 5.0
"""So that a reload, or a glance at another tab, sets nothing off."""
_LOOK_BACK_SECONDS = 60 * 60

_log = logging.getLogger(__name__)


class News(NamedTuple):
    row: int
    """Under which the store notes that its player was told."""
    words: str
    """They stay the same for as long as it is the same news."""
    alert: messages.Alert
    key_hashes: list[str]
    """Of their devices that have asked for alerts."""
    away: bool
    seen: bool
    """They are looking, and no other person is kept waiting if they leave it there."""


def _people_at(setup: Setup) -> list[Player]:
    """With those whose seats were freed and then given to a bot."""
    return [
        *setup.players,
        *(each.player for each in setup.hosting.departed if each.player.lost_to_bot),
    ]


class TurnAlerts:
    def __init__(
        self, service: TableService, people: People, subscriptions: Subscriptions, store: AlertStore
    ) -> None:
        self._service, self._people = service, people
        self.subscriptions, self._store = subscriptions, store
        self._to_check: set[str] = set()
        self._settled = WeakKeyDictionary[LiveTable, dict[int, str]]()
        """Each row's last news that needs no more alerts, to spare the store."""

    def changed(self, code: str) -> None:
        if self.subscriptions.by_key:
            self._to_check.add(code)

    async def reload(self) -> None:
        """An alert may have been due just as the server stopped."""
        await self.subscriptions.reload()
        self._settled.clear()
        if self.subscriptions.by_key:
            since = time.time() - _LOOK_BACK_SECONDS
            for code, text in (await asyncio.to_thread(self._store.changed_since, since)).items():
                with contextlib.suppress(MsgspecError):  # one damaged table must not stop the rest
                    if self._may_need_alerts(json.decode(text, type=Setup)):
                        self._to_check.add(code)

    def _may_need_alerts(self, setup: Setup) -> bool:
        return any(
            self.keys_of(each, setup) and (len(setup.players) > 1 or each.lost_to_bot)
            for each in _people_at(setup)
        )

    async def keep_checking(self) -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            codes, self._to_check = self._to_check, set()
            for code in codes:
                try:
                    await self._check(code)
                except (NoSuchTable, BrokenTable):
                    pass
                except StoreError:
                    self._to_check.add(code)
                except Exception:
                    _log.exception("A table could not be checked for alerts.")
                await asyncio.sleep(0)  # moves come first

    async def _check(self, code: str) -> None:
        live = await self._table(code)
        settled = self._settled.setdefault(live, {})
        for news in await self._news_at(live):
            if settled.get(news.row) == news.words:
                continue
            if not (news.away or news.seen):
                self._to_check.add(code)
                continue
            note = self._store.note_alert
            if news.away and await asyncio.to_thread(note, live.id, news.row, news.words):
                for key_hash in news.key_hashes:
                    is_due = partial(self._is_due, code, news, key_hash)
                    self.subscriptions.deliver(key_hash, news.alert, is_due)
            settled[news.row] = news.words

    async def _is_due(self, code: str, news: News, key_hash: str) -> bool:
        return any(
            (now.row, now.words) == (news.row, news.words)
            and now.away
            and key_hash in now.key_hashes
            for now in await self._news_at(await self._table(code))
        )

    async def _table(self, code: str) -> LiveTable:
        return self._service.in_memory.get(code) or (await self._service.enter(code, Visitor()))[0]

    async def _news_at(self, live: LiveTable) -> list[News]:
        async with live.reading() as table:
            people = _people_at(table.setup)
            return [news for each in people for news in self._news_for(each, table, live)]

    def _news_for(self, player: Player, table: Table[Any], live: LiveTable) -> Iterator[News]:
        setup, presence, game = table.setup, live.presence, table.game
        if not (keys := self.keys_of(player, setup)):
            return
        near = player in map(setup.player_for, presence.looking(AWAY_SECONDS))
        away = not near and not presence.was_seen(player.key_hashes, AWAY_SECONDS)
        looking = player in map(setup.player_for, presence.looking())
        if player in setup.players and (prompts := wait_for(player, table)):
            alert, seen = messages.your_move(table.code, game.name), len(setup.players) == 1
            yield News(player.id, prompts, alert, keys, away, looking and seen)
        if lost := player.lost_to_bot:
            alert = messages.lost_seat(table.code, game.name, lost)
            row = row_for_lost_seat(player.id)
            yield News(row, str(lost.position), alert, keys, away, looking and game.over)

    def keys_of(self, player: Player, setup: Setup) -> list[str]:
        """One for each browser, though a browser that lost its cookie may have had several."""
        subscribed, seated = self.subscriptions.by_key, player if player in setup.players else None
        found = {
            subscribed[device.key_hash].endpoint: device.key_hash
            for key_hash in player.key_hashes
            for device in self._people.devices_with(key_hash)
            if device.key_hash in subscribed and setup.player_for(device) == seated
        }
        return list(found.values())


def wait_for(player: Player, table: Table[Any]) -> str:
    """A word for each prompt that the player has to answer. It is empty if there is none."""
    setup, policy = table.setup, policy_at(table)
    if setup.uploaded or (len(setup.players) == 1 and not setup.bots):
        return ""  # nobody else ever hands them the move
    awaited = policy.summary().awaited
    seats = [seat for seat in player.seats if seat in awaited and seat not in setup.bots]
    asked = [seat for seat in seats if not is_left_to_order(table, seat)]
    return " ".join(f"{seat}:{policy.turn(seat)}:{_prompt_kind(table, seat)}" for seat in asked)


def _prompt_kind(table: Table[Any], seat: int) -> str:
    """Tells two prompts apart, since one that asks for no move has the `turn` of the next."""
    prompt, _ = policy_at(table).offer(seat)
    return prompt.kind if prompt else ""
