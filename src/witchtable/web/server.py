"""Running the app."""

import gc
import socket
from collections.abc import Callable
from typing import Any

import uvicorn

from witchtable.tables.store import Store
from witchtable.web.app import create_app
from witchtable.web.site import Site

_LARGEST_SOCKET_MESSAGE = 1024  # clients send nothing but pings
_SECONDS_TO_FINISH = 3


class Server(uvicorn.Server):
    def __init__(self, store: Store, site: Site, ready: Callable[[], None]) -> None:
        app: Any = create_app(store, site)
        config = uvicorn.Config(
            app,
            lifespan="on",
            ws="websockets-sansio",
            ws_per_message_deflate=False,  # it costs more processor time than all the rest
            ws_max_size=_LARGEST_SOCKET_MESSAGE,
            log_level="warning",  # lower levels log paths, which hold the tables' codes
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        super().__init__(config)
        self._ready = ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            gc.freeze()  # so that no collection, while a long story loads, walks all the libraries
            self._ready()
