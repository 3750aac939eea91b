"""Letting other devices reach a server that was started for this computer alone."""

import asyncio
from typing import TYPE_CHECKING

from msgspec.structs import replace

from witchtable.hosts.server import network
from witchtable.tables.errors import NotAllowed
from witchtable.web.site import Site

if TYPE_CHECKING:
    from witchtable.hosts.server.run import Server


class LocalNetwork:
    def __init__(self, server: "Server") -> None:
        self._server = server
        self._extra: asyncio.Server | None = None
        self._lock = asyncio.Lock()

    async def opened(self, site: Site, port: int) -> Site:
        """It listens at just one private address, so a VPN or a second network gains nothing."""
        async with self._lock:
            if (address := network.private_address()) is None:
                raise NotAllowed(
                    "This computer is on no private network. Connect it to the phones' Wi-Fi."
                )
            if self._extra and self._extra.sockets[0].getsockname()[0] != address:
                self.closed(site)
            if self._extra is None:
                self._extra = await self._server.listen_too(network.listen(address, port))
            return replace(site, network_url=network.url_of(address, port))

    def closed(self, site: Site) -> Site:
        if self._extra:
            self._server.stop_listening(self._extra)
            self._extra = None
        return replace(site, network_url=None)
