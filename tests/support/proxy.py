"""A bare TLS proxy on loopback, which passes every byte on."""

import asyncio
import contextlib
import socket
import ssl
import threading
from types import SimpleNamespace

import trustme

from tests.support.server import free_port


async def _pipe(reader, writer):
    with contextlib.closing(writer), contextlib.suppress(OSError):
        while data := await reader.read(65_536):
            writer.write(data)
            await writer.drain()


@contextlib.contextmanager
def tls_proxy():
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("localhost").configure_cert(context)
    upstream_port = free_port()
    listener, finished = socket.create_server(("127.0.0.1", 0)), threading.Event()
    writers = []

    async def relay(reader, writer):
        writers.append(writer)
        with contextlib.suppress(OSError, asyncio.CancelledError):
            back, forth = await asyncio.open_connection("127.0.0.1", upstream_port)
            writers.append(forth)
            await asyncio.gather(_pipe(reader, forth), _pipe(back, writer))

    async def serve():
        server = await asyncio.start_server(relay, sock=listener, ssl=context)
        await asyncio.to_thread(finished.wait)
        server.close()
        for writer in writers:
            writer.transport.abort()

    thread = threading.Thread(target=asyncio.run, args=(serve(),))
    thread.start()
    try:
        yield SimpleNamespace(port=listener.getsockname()[1], upstream_port=upstream_port)
    finally:
        finished.set()
        thread.join()
