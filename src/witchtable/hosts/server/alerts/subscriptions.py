"""The browsers that have asked for alerts, and sending to one of them."""

import asyncio
from typing import TYPE_CHECKING

from witchtable.hosts.server.alerts.push_services import PushServices
from witchtable.storage.alert_store import AlertStore, Subscription
from witchtable.tables.errors import NotAllowed

if TYPE_CHECKING:
    from witchtable.hosts.server.alerts.courier import Courier


class Subscriptions:
    def __init__(self, store: AlertStore, services: PushServices) -> None:
        self.by_key: dict[str, Subscription] = {}
        self._store, self._services, self._lock = store, services, asyncio.Lock()
        self._courier: Courier | None = None

    async def reload(self) -> None:
        async with self._lock:
            self.by_key = await asyncio.to_thread(self._store.subscriptions)
            await self.close()  # a restore may have brought another signing key

    async def close(self) -> None:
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
        await self._ready_courier()
        from witchtable.hosts.server.alerts.courier import check_keys

        check_keys(subscription)
        async with self._lock:
            await asyncio.to_thread(self._store.subscribe, key_hash, subscription)
            self.by_key[key_hash] = subscription

    async def drop(self, key_hash: str, only: Subscription | None = None) -> None:
        async with self._lock:
            if key_hash in self.by_key and only in (None, self.by_key[key_hash]):
                await asyncio.to_thread(self._store.subscribe, key_hash, None)
                del self.by_key[key_hash]

    def seconds_to_wait(self, key_hash: str) -> float:
        """How much longer its push service has asked to be left alone."""
        subscription = self.by_key.get(key_hash)
        return self._courier.seconds_to_wait(subscription) if self._courier and subscription else 0

    async def send(self, key_hash: str, message: bytes, tag: str) -> bool:
        """False if it is worth trying again later."""
        courier = await self._ready_courier()
        from witchtable.hosts.server.alerts.courier import Delivery

        if (subscription := self.by_key.get(key_hash)) is None:
            return True
        delivery = await courier.send(subscription, message, tag)
        if delivery is Delivery.DEAD:
            await self.drop(key_hash, only=subscription)
        return delivery is not Delivery.LATER

    async def _ready_courier(self) -> "Courier":
        async with self._lock:
            self._courier = self._courier or await asyncio.to_thread(self._new_courier)
            return self._courier

    def _new_courier(self) -> "Courier":
        """Its libraries are slow to import, and many servers never send an alert."""
        from witchtable.hosts.server.alerts.courier import Courier, new_signing_key

        return Courier(self._store.signing_key(new_signing_key), self._services)
