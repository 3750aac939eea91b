"""Bare proxies on loopback: one that adds TLS, and one that can be made to swallow traffic."""

import asyncio
import contextlib
import socket
import ssl
import threading
from types import SimpleNamespace

import trustme

from tests.support.server import free_port


async def _pipe(reader, writer, swallows):
    stalled = False
    with contextlib.closing(writer), contextlib.suppress(OSError):
        while data := await reader.read(65_536):
            # A stream with a hole in it is of no use, so it stays silent.
            if not (stalled := stalled or swallows(data)):
                writer.write(data)
                await writer.drain()


def tls_proxy():
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("localhost").configure_cert(context)
    return proxy_to(free_port(), context)


@contextlib.contextmanager
def proxy_to(upstream_port, context=None):
    """Set `swallows` to a test of each piece of traffic; nobody is told of what it picks."""
    listener, finished = socket.create_server(("127.0.0.1", 0)), threading.Event()
    port, writers = listener.getsockname()[1], []
    proxy = SimpleNamespace(port=port, upstream_port=upstream_port, swallows=None)

    def swallows(data):
        return bool(proxy.swallows and proxy.swallows(data))

    async def relay(reader, writer):
        writers.append(writer)
        with contextlib.suppress(OSError, asyncio.CancelledError):
            back, forth = await asyncio.open_connection("127.0.0.1", upstream_port)
            writers.append(forth)
            await asyncio.gather(_pipe(reader, forth, swallows), _pipe(back, writer, swallows))

    async def serve():
        server = await asyncio.start_server(relay, sock=listener, ssl=context)
        await asyncio.to_thread(finished.wait)
        # Closing the server now would leak any connection that is still shaking hands.
        asyncio.get_running_loop().remove_reader(listener)
        while writers or len(asyncio.all_tasks()) > 1:
            while writers:
                writers.pop().transport.abort()
            await asyncio.sleep(0.01)
        server.close()

    thread = threading.Thread(target=asyncio.run, args=(serve(),))
    thread.start()
    try:
        yield proxy
    finally:
        finished.set()
        thread.join()
