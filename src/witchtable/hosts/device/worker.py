"""What `static/app-worker.js` calls. Values change here between JavaScript's and Python's."""

import json
from typing import Any

from pyodide.ffi import to_js  # type: ignore[import-not-found]

from witchtable.hosts.device.app import Device
from witchtable.hosts.device.jobs import SecondWorker
from witchtable.hosts.device.store import IndexedStore
from witchtable.hosts.device.transport import Message, Transport
from witchtable.web.site import Site


class AppWorker:
    def __init__(self, host: Any) -> None:
        async def think(job: bytes, of_bots: bool) -> bytes:
            return bytes((await host.think(to_js(job), of_bots)).to_bytes())

        games, notice = tuple(host.games), host.roomNotice
        site = Site(public_url=host.root, games=games, on_device=True, room_notice=notice)
        background = SecondWorker(think, host.warmUp)
        self.device = Device(IndexedStore(host.transact), background, site, host.key)

    async def request(self, method: str, url: str, headers: str, body: Any, *guest: str) -> Any:
        answer = self._transport(*guest).request(method, url, json.loads(headers), body.to_bytes())
        return to_js(tuple(await answer))

    async def socket(self, url: str, next_message: Any, post: Any, *guest: str) -> None:
        async def receive() -> Message:
            return dict((await next_message()).to_py())

        async def send(message: Message) -> None:
            post(message["type"], message.get("text") or message.get("code"))

        await self._transport(*guest).socket(url, receive, send)

    def _transport(self, *guest: str) -> Transport:
        """A guest is named by a room and a key."""
        return self.device.transport_for_guest(*guest) if guest else self.device.transport
