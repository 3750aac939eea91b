"""Just enough HTTP and WebSocket. A full client would take the cores that the server needs."""

import asyncio
from collections.abc import Callable

import httptools

_TEXT, _PING, _PONG = 1, 9, 10


class Http(asyncio.Protocol):
    """A connection that is kept open, and opened again once the server has found it idle."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._transport: asyncio.Transport | None = None

    async def post(self, path: str, body: bytes = b"{}", key: str = "") -> tuple[int, bytes]:
        loop = asyncio.get_running_loop()
        if self._transport is None:
            self._parser = httptools.HttpResponseParser(self)
            self._transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", self._port)
        self._answer, self._body = loop.create_future(), b""
        head = (
            f"POST {path} HTTP/1.1\r\n{_headers(self._port, key)}"
            f"content-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n"
        )
        self._transport.write(head.encode() + body)
        # As a browser does, if the server closed the connection just as it was used.
        return await self._answer or await self.post(path, body, key)

    def close(self) -> None:
        if self._transport:
            self._transport.close()

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_body(self, body: bytes) -> None:
        self._body += body

    def on_message_complete(self) -> None:
        if not self._answer.done():
            self._answer.set_result((self._parser.get_status_code(), self._body))

    def connection_lost(self, exc: Exception | None) -> None:
        self._transport = None
        if not self._answer.done():
            self._answer.set_result(None)


class Socket(asyncio.Protocol):
    def __init__(self, hear: Callable[[bytes], None]) -> None:
        self._hear = hear
        self._unread = b""
        self._opened = asyncio.get_running_loop().create_future()

    async def open(self, port: int, path: str, key: str = "") -> None:
        loop = asyncio.get_running_loop()
        self._transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
        self._transport.write(
            f"GET {path} HTTP/1.1\r\n{_headers(port, key)}upgrade: websocket\r\n"
            "connection: upgrade\r\nsec-websocket-version: 13\r\n"
            f"sec-websocket-key: {'A' * 22}==\r\n\r\n".encode()
        )
        assert b" 101 " in (head := await self._opened), head

    def send(self, payload: bytes, kind: int = _TEXT) -> None:
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        self._transport.write(bytes([0x80 | kind]) + length + bytes(4) + payload)  # masked by zeros

    def close(self) -> None:
        self._transport.close()

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if not self._opened.done() and b"\r\n\r\n" in data:
            head, _, data = data.partition(b"\r\n\r\n")
            self._opened.set_result(head)
        while self._opened.done() and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            kind, payload, data = data[0] & 15, data[start:end], data[end:]
            if kind == _TEXT:
                self._hear(payload)
            elif kind == _PING:
                self.send(payload, _PONG)
        self._unread = data


def _headers(port: int, key: str) -> str:
    return f"host: 127.0.0.1:{port}\r\n" + (f"authorization: Bearer {key}\r\n" if key else "")
