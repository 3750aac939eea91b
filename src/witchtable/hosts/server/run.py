"""Running the app under uvicorn."""

import asyncio
import contextlib
import logging
import signal
import socket
import sys
from collections.abc import Callable
from functools import partial
from importlib import metadata
from typing import Any

import uvicorn

from witchtable.core import limits
from witchtable.hosts.server.addresses import Proxies
from witchtable.hosts.server.app import ServerTables, guarded_app
from witchtable.hosts.server.connections import HttpConnection, SocketConnection, Watched
from witchtable.hosts.server.garbage import Collector
from witchtable.hosts.server.inviting.local_network import LocalNetwork
from witchtable.web.access.settings import Access
from witchtable.web.site import Site

_SECONDS_TO_ANSWER = 3
_SECONDS_TO_FINISH = 15
_TICKS_A_SECOND = 10
_THREAD_TURN_SECONDS = 0.0005
_MOST_FILES_WANTED = 65_536

_log = logging.getLogger(__name__)


class Server(uvicorn.Server):
    def __init__(
        self,
        tables: ServerTables,
        site: Site,
        access: Access,
        proxies: Proxies,
        ready: Callable[[], None],
    ) -> None:
        app: Any = guarded_app(tables, site, access, proxies, LocalNetwork(self))
        http: Any = partial(HttpConnection, access.allowances, proxies)
        config = uvicorn.Config(
            app,
            lifespan="on",
            http=http,
            ws=SocketConnection,
            ws_per_message_deflate=False,  # it costs more processor time than all the rest
            ws_max_size=limits.LARGEST_SOCKET_MESSAGE,  # clients send nothing but pings
            ws_ping_interval=limits.PATIENCE_SECONDS,
            ws_ping_timeout=limits.PATIENCE_SECONDS,
            log_config=None,
            log_level="warning",  # lower levels log paths, which hold the tables' codes
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        super().__init__(config)
        self._ready, self._collector = ready, Collector()

    def run_until_stopped(self, listener: socket.socket) -> None:
        """Ctrl-C and SIGTERM are the usual ways to stop, and no failure."""
        _allow_many_connections()
        # While a thread reads a long story, the event loop waits this long after each system call.
        sys.setswitchinterval(_THREAD_TURN_SECONDS)
        # uvicorn raises the signal again once it has stopped, which would skip closing the store.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with contextlib.suppress(KeyboardInterrupt):
            self.run([listener])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self._collector.take_over()
            _log.info("Witchtable %s has started.", metadata.version("witchtable"))
            self._ready()

    async def listen_too(self, listener: socket.socket) -> asyncio.Server:
        """uvicorn takes listeners only as it starts, so this makes connections as it does."""
        protocol: Any = self.config.http_protocol_class
        shared = {"server_state": self.server_state, "app_state": self.lifespan.state}
        extra = await asyncio.get_running_loop().create_server(
            partial(protocol, config=self.config, **shared), sock=listener
        )
        self.servers.append(extra)
        return extra

    def stop_listening(self, server: asyncio.Server) -> None:
        address = server.sockets[0].getsockname()
        server.close()
        self.servers.remove(server)
        for connection in self._watched():
            if connection.transport.get_extra_info("sockname") == address:
                connection.transport.abort()

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_A_SECOND == 0:
            for connection in self._watched():
                connection.each_second()
            self._collector.each_second()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Requests in hand are answered, but a client who does not read is not waited for."""
        late = asyncio.get_running_loop().call_later(_SECONDS_TO_ANSWER, self._drop_everyone)
        await super().shutdown(sockets)
        late.cancel()
        _log.info("Witchtable has stopped.")

    def _drop_everyone(self) -> None:
        for connection in self._watched():
            connection.transport.abort()

    def _watched(self) -> list[Watched]:
        return [each for each in self.server_state.connections if isinstance(each, Watched)]


def _allow_many_connections() -> None:
    """The usual soft limit, 1,024 open files, is less than one address may use."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = min(_MOST_FILES_WANTED, hard) if hard > 0 else _MOST_FILES_WANTED
        if 0 < soft < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
