"""Who is at a table just now, and telling them when something changes."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

from witchtable.tables.keys import Visitor
from witchtable.tables.setup import Player

GRACE_SECONDS = 15.0
"""So that a reload, or a phone changing networks, does not count as leaving."""


class Presence:
    def __init__(self) -> None:
        self._listeners: dict[asyncio.Event, Visitor] = {}
        self._last_seen: dict[str, float] = {}
        self._next_check: asyncio.TimerHandle | None = None
        self.last_visit = time.monotonic()

    @property
    def deserted(self) -> bool:
        return not self._listeners

    def is_present(self, player: Player) -> bool:
        connected = {each for visitor in self._listeners.values() for each in visitor.hashes}
        lately = time.monotonic() - GRACE_SECONDS
        seen = (self._last_seen.get(each, lately) > lately for each in player.key_hashes)
        return not connected.isdisjoint(player.key_hashes) or any(seen)

    def saw(self, visitor: Visitor) -> None:
        now = self.last_visit = time.monotonic()
        self._last_seen |= dict.fromkeys(visitor.hashes, now)
        if self._next_check is None:
            self._check_later()

    @contextmanager
    def listening(self, visitor: Visitor) -> Iterator[asyncio.Event]:
        """The event is set whenever there may be news. Several changes may come as one."""
        news = asyncio.Event()
        self._listeners[news] = visitor
        self.notify()
        try:
            yield news
        finally:
            del self._listeners[news]
            self.saw(visitor)

    def notify(self) -> None:
        for news in self._listeners:
            news.set()

    def _check_later(self) -> None:
        self._next_check = None
        if self._last_seen:
            due = min(self._last_seen.values()) + GRACE_SECONDS - time.monotonic()
            self._next_check = asyncio.get_running_loop().call_later(due + 0.05, self._forget)

    def _forget(self) -> None:
        lately = time.monotonic() - GRACE_SECONDS
        self._last_seen = {key: at for key, at in self._last_seen.items() if at > lately}
        self.notify()
        self._check_later()
