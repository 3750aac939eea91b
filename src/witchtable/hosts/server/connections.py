"""Dropping slow, silent and flooding clients. uvicorn by itself would wait for them for ever.

Each connection has a store of patience, which the server draws on once a second. So a request
sets no timer, and a pause of the server's own is not held against anyone.
"""

import asyncio
from http import HTTPStatus
from typing import Any

from msgspec import json
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from witchtable.core import limits
from witchtable.hosts.server.addresses import Proxies
from witchtable.web.access.allowances import Allowances
from witchtable.web.access.meters import Caller, TooMany
from witchtable.web.problems import Problem, log_refusal

_MOST_PIPELINED = 16
_MOST_SOCKET_BYTES_A_SECOND = 16_000


class _Patience:
    """It runs out on a client who is silent, or who stays below the slowest speed."""

    def __init__(self) -> None:
        self._seconds: float = limits.PATIENCE_SECONDS

    def renew(self) -> None:
        self._seconds = limits.PATIENCE_SECONDS

    def earn(self, size: int) -> None:
        earned = size / limits.SLOWEST_BYTES_A_SECOND
        self._seconds = min(self._seconds + earned, limits.PATIENCE_SECONDS)

    def runs_out(self) -> bool:
        self._seconds -= 1
        return self._seconds < 0


class Watched(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._reading = _Patience()
        self._unread = 0

    def each_second(self) -> None:
        unread, before = self.transport.get_write_buffer_size(), self._unread
        self._unread = unread
        if not unread:
            self._reading.renew()
            return
        self._reading.earn(max(0, before - unread))
        if self._reading.runs_out():
            self.transport.abort()  # closing would wait for it to read


class HttpConnection(Watched, HttpToolsProtocol):
    def __init__(self, allowances: Allowances, proxies: Proxies, **settings: Any) -> None:
        super().__init__(**settings)
        self._allowances, self._proxies = allowances, proxies
        self._counted: Caller | None = None
        self._sending = _Patience()
        self._header_bytes = 0
        self._mid_request = False

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        peer, proxies = self.client[0] if self.client else "", self._proxies
        if proxies.trusts(peer):
            return
        caller = Caller(None, proxies.origin(peer))
        try:
            self._allowances.connections.take(caller)
            self._counted = caller
        except TooMany as error:
            log_refusal(caller, error)
            self._refuse(429, str(error), f"retry-after: {error.retry_after}\r\n")

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_counting()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._stop_counting()  # from here on it counts as a socket
        super().handle_websocket_upgrade()
        del self.parser  # which refers to this connection, and so would keep it in memory

    def data_received(self, data: bytes) -> None:
        if self.transport.is_closing():
            return
        self._header_bytes += len(data)
        super().data_received(data)
        if self._header_bytes > limits.LARGEST_HEADERS:
            self.send_400_response("")

    def on_message_begin(self) -> None:
        self._mid_request = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        # What is raised here stops the parser, and `send_400_response` is called.
        if self._header_bytes > limits.LARGEST_HEADERS:  # but that may include some of the body
            self._header_bytes = len(self.url) + sum(len(a) + len(b) for a, b in self.headers)
        if self._header_bytes > limits.LARGEST_HEADERS or len(self.pipeline) >= _MOST_PIPELINED:
            raise OverflowError
        self._header_bytes = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        if self.cycle and not self.cycle.response_complete:  # a refused body earns no more time
            self._sending.earn(len(body))
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._header_bytes, self._mid_request = 0, False
        self._sending.renew()
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        if self._header_bytes > limits.LARGEST_HEADERS:
            self._refuse(431, f"The headers are larger than {limits.LARGEST_HEADERS:,} bytes.")
        else:
            self._refuse(400, "That is not a valid HTTP request.")

    def each_second(self) -> None:
        super().each_second()
        if self.transport.is_closing() or self.flow.read_paused:
            return
        answering = self.cycle is not None and not self.cycle.response_complete
        if answering and not self._mid_request:
            self._sending.renew()
        elif self._sending.runs_out():
            if self._mid_request and (self.cycle is None or not self.cycle.response_started):
                self._refuse(408, "The request took too long to arrive.")
            self.transport.close()

    def shutdown(self) -> None:
        if self._mid_request:  # nothing has been done for it yet
            self.transport.close()
        super().shutdown()

    def _refuse(self, status: int, message: str, headers: str = "") -> None:
        if not self.transport.is_closing():
            body = json.encode(Problem(message))
            head = (
                f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\n{headers}connection: close\r\n"
                f"content-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n"
            )
            self.transport.write(head.encode() + body)
            self.transport.close()

    def _stop_counting(self) -> None:
        if self._counted:
            self._allowances.connections.give_back(self._counted)
            self._counted = None


class SocketConnection(Watched, WebSocketsSansIOProtocol):
    """One that stays silent fails to answer uvicorn's pings, and is closed for that."""

    _received = 0

    def data_received(self, data: bytes) -> None:
        self._received += len(data) if self.handshake_initiated else 0
        if self._received > _MOST_SOCKET_BYTES_A_SECOND:
            self.transport.abort()
        else:
            super().data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # which refers to `conn`, and so would keep it in memory

    def each_second(self) -> None:
        self._received = 0
        super().each_second()
