"""The browsers that have asked for alerts, and sending to them, each alert in a task of its own."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from msgspec import json

from witchtable.hosts.server.alerts.messages import Alert, Delivery
from witchtable.hosts.server.alerts.push_services import PushServices
from witchtable.storage.alert_store import AlertStore, Subscription
from witchtable.storage.errors import NoSuchTable, StoreError
from witchtable.tables.errors import BrokenTable, NotAllowed

if TYPE_CHECKING:
    from witchtable.hosts.server.alerts.courier import Courier

RETRY_SECONDS = (30.0, 300.0, 1_800.0)

IsDue = Callable[[], Awaitable[bool]]


class Subscriptions:
    def __init__(self, store: AlertStore, services: PushServices) -> None:
        self.by_key: dict[str, Subscription] = {}
        self._store, self._services, self._lock = store, services, asyncio.Lock()
        self._courier: Courier | None = None
        self._deliveries: set[asyncio.Task[None]] = set()

    async def reload(self) -> None:
        async with self._lock:
            self.by_key = await asyncio.to_thread(self._store.subscriptions)
            await self._drop_courier()  # a restore may have brought another signing key

    async def aclose(self) -> None:
        for task in self._deliveries:
            task.cancel()
        await asyncio.gather(*self._deliveries, return_exceptions=True)
        await self._drop_courier()

    async def _drop_courier(self) -> None:
        courier, self._courier = self._courier, None
        if courier:
            await courier.close()

    async def public_key(self) -> str:
        return (await self._ready_courier()).public_key

    async def add(self, key_hash: str, subscription: Subscription) -> None:
        if not self._services.allow(subscription.endpoint):
            raise NotAllowed(
                "This server does not send to your browser's push service. "
                "Whoever runs it can allow that with --push-hosts."
            )
        (await self._ready_courier()).check_keys(subscription)
        async with self._lock:
            await asyncio.to_thread(self._store.subscribe, key_hash, subscription)
            self.by_key[key_hash] = subscription

    async def drop(self, key_hash: str, only: Subscription | None = None) -> None:
        async with self._lock:
            if key_hash in self.by_key and only in (None, self.by_key[key_hash]):
                await asyncio.to_thread(self._store.subscribe, key_hash, None)
                del self.by_key[key_hash]

    def deliver(self, key_hash: str, alert: Alert, is_due: IsDue) -> None:
        """Sets about sending it, and tries again for as long as it is still due."""
        task = asyncio.create_task(self._deliver(key_hash, alert, is_due))
        self._deliveries.add(task)
        task.add_done_callback(self._deliveries.discard)

    async def _deliver(self, key_hash: str, alert: Alert, is_due: IsDue) -> None:
        with contextlib.suppress(NoSuchTable, BrokenTable, StoreError):
            for pause in (0, *RETRY_SECONDS):
                await asyncio.sleep(pause)
                while asked := self._seconds_to_wait(key_hash):
                    await asyncio.sleep(asked)
                courier = await self._ready_courier()
                if not await is_due() or not (subscription := self.by_key.get(key_hash)):
                    return
                delivery = await courier.send(subscription, json.encode(alert), alert.tag)
                if delivery is Delivery.DEAD:
                    await self.drop(key_hash, only=subscription)
                if delivery is not Delivery.LATER:
                    return

    def _seconds_to_wait(self, key_hash: str) -> float:
        """How much longer its push service has asked to be left alone."""
        subscription = self.by_key.get(key_hash)
        return self._courier.seconds_to_wait(subscription) if self._courier and subscription else 0

    async def _ready_courier(self) -> "Courier":
        async with self._lock:
            self._courier = self._courier or await asyncio.to_thread(self._new_courier)
            return self._courier

    def _new_courier(self) -> "Courier":
        """Its libraries are slow to import, and many servers never send an alert."""
        from witchtable.hosts.server.alerts.courier import Courier, new_signing_key

        return Courier(self._store.signing_key(new_signing_key), self._services)
