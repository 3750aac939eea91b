"""Sending each alert in a task of its own, and trying again for as long as it is still true."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from msgspec import json

from witchtable.hosts.server.alerts.messages import Alert
from witchtable.hosts.server.alerts.subscriptions import Subscriptions
from witchtable.storage.errors import NoSuchTable, StoreError
from witchtable.tables.errors import BrokenTable

RETRY_SECONDS = (30.0, 300.0, 1_800.0)

IsDue = Callable[[], Awaitable[bool]]


class Deliveries:
    def __init__(self, subscriptions: Subscriptions) -> None:
        self._subscriptions = subscriptions
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, key_hash: str, alert: Alert, is_due: IsDue) -> None:
        task = asyncio.create_task(self._deliver(key_hash, alert, is_due))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._subscriptions.close()

    async def _deliver(self, key_hash: str, alert: Alert, is_due: IsDue) -> None:
        with contextlib.suppress(NoSuchTable, BrokenTable, StoreError):
            for pause in (0, *RETRY_SECONDS):
                await asyncio.sleep(pause)
                while asked := self._subscriptions.seconds_to_wait(key_hash):
                    await asyncio.sleep(asked)
                if not await is_due():
                    return
                if await self._subscriptions.send(key_hash, json.encode(alert), alert.tag):
                    return
