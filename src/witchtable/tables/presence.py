"""Who is at a table just now, and telling them when something changes."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from witchtable.tables.keys import Visitor

GRACE_SECONDS = 15.0
"""How long someone still counts as here, so that a reload or a change of network is no leaving."""


class Presence:
    def __init__(self) -> None:
        self.here: frozenset[str] = frozenset()
        """The hashes of the keys that are at the table, or were a moment ago."""
        self._listeners: dict[asyncio.Event, Visitor] = {}
        self._looking_away: dict[asyncio.Event, float] = {}
        self._connected: Counter[str] = Counter()
        self._last_seen: dict[str, float] = {}
        self.last_visit = time.monotonic()

    @property
    def deserted(self) -> bool:
        return not self._listeners

    def looking(self, lately: float = 0) -> list[Visitor]:
        """The visitors whose page is in view, or was within so many seconds."""
        now, away = time.monotonic(), self._looking_away
        return [it for news, it in self._listeners.items() if away.get(news, now) >= now - lately]

    def note_looking(self, listener: asyncio.Event, looking: bool) -> None:
        if looking:
            self._looking_away.pop(listener, None)
        else:
            self._looking_away.setdefault(listener, time.monotonic())

    def was_seen(self, key_hashes: Iterable[str], lately: float) -> bool:
        """Whether one of these keys came or went within so many seconds, up to the grace."""
        since = time.monotonic() - lately
        return any(self._last_seen.get(each, since) > since for each in key_hashes)

    def saw(self, visitor: Visitor) -> None:
        now = self.last_visit = time.monotonic()
        for key in visitor.hashes:
            if key not in self._connected:  # or it will be seen as it leaves
                is_new, self._last_seen[key] = key not in self._last_seen, now
                if is_new:
                    self.here |= {key}
                    self._forget_in_time(key)

    @contextmanager
    def listening(self, visitor: Visitor) -> Iterator[asyncio.Event]:
        """Counts a visitor as here, and gives an event that is set whenever there may be news."""
        news = asyncio.Event()
        self._listeners[news] = visitor
        self._connected.update(visitor.hashes)
        self.here = self.here.union(visitor.hashes)
        self.notify()
        try:
            yield news
        finally:
            del self._listeners[news]
            self._looking_away.pop(news, None)
            self._connected -= Counter(visitor.hashes)
            self.saw(visitor)

    def notify(self) -> None:
        for news in self._listeners:
            news.set()

    def _forget_in_time(self, key: str) -> None:
        if (left := self._last_seen[key] + GRACE_SECONDS - time.monotonic()) > 0:
            asyncio.get_running_loop().call_later(left + 0.05, self._forget_in_time, key)
            return
        del self._last_seen[key]
        if key not in self._connected:
            self.here -= {key}
            self.notify()
