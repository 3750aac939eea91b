"""Slow, silent and flooding clients, at a server with two seconds of patience."""

import asyncio
import contextlib
import gc
import json
import socket
import time
import weakref

import pytest
import uvicorn
from uvicorn.server import ServerState
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.loops import run_to_end
from tests.support.server import Person, RunningServer, seated, until
from witchtable.hosts.server.connections import SocketConnection

LIMITS = {
    "PATIENCE_SECONDS": 2,
    "SLOWEST_BYTES_A_SECOND": 100,
    "CONNECTIONS_AT_ONCE": [None, 12],
    "SOCKETS_AT_ONCE": [1, 100],
}
GET = b"GET /healthz HTTP/1.1\r\nhost: localhost\r\n"
POST = b"POST /api/qr HTTP/1.1\r\nhost: localhost\r\ncontent-length: 2000\r\n\r\n"
UPGRADE = (
    "upgrade: websocket\r\nconnection: upgrade\r\nsec-websocket-version: 13\r\n"
    "sec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RunningServer(tmp_path_factory.mktemp("slow") / "slow.db", limits=LIMITS) as running:
        yield running
    assert "Traceback" not in running.log


@pytest.fixture
def http(server):
    with server.client(connection="close") as client:
        yield client


@pytest.fixture
def dial(server):
    with contextlib.ExitStack() as clients:

        def dial(sending=b""):
            client = clients.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4_096)
            client.settimeout(60)
            client.connect(("127.0.0.1", server.port))
            client.sendall(sending)
            return client

        yield dial


def heard(client):
    """All that arrives until the server hangs up."""
    pieces = []
    with contextlib.suppress(ConnectionResetError):
        while piece := client.recv(65_536):
            pieces.append(piece)
    return b"".join(pieces)


def is_dropped(client, sending):
    try:
        client.sendall(sending)
    except (BrokenPipeError, ConnectionResetError):
        return True
    time.sleep(0.2)
    return False


def get(person, path, more=""):
    return (
        f"GET /api/tables/{person.code}{path} HTTP/1.1\r\nhost: localhost\r\n"
        f"authorization: Bearer {person.key}\r\n{more}\r\n"
    ).encode()


def test_the_silent_are_dropped_and_hold_up_nobody(dial, http):
    mute, mid_headers, mid_body = dial(), dial(GET), dial(POST + b"{")
    between = dial(GET + b"\r\n")
    assert between.recv(12) == b"HTTP/1.1 200"
    between.sendall(b"\r\n")  # which begins no request, but stops uvicorn's own timer
    (ann,) = seated(http, 1)
    ann.move({"do": "say", "seat": 1, "text": "Nobody waits."})
    assert heard(mute) == b""
    assert heard(mid_headers).startswith(b"HTTP/1.1 408")
    assert heard(mid_body).endswith(b'{"error":"The request took too long to arrive."}')
    assert heard(between).endswith(b'{"status":"ok"}')


def test_a_trickle_is_dropped_but_a_slow_and_steady_body_is_not(dial):
    headers, body, steady = dial(GET + b"x: "), dial(POST), dial(POST)
    whole = json.dumps({"url": "a"}).ljust(2_000).encode()
    for start in range(0, len(whole), 200):
        steady.sendall(whole[start : start + 200])
        is_dropped(headers, b"a")
        is_dropped(body, b" ")
        time.sleep(0.05)
    assert steady.recv(12) == b"HTTP/1.1 200"
    until(lambda: is_dropped(headers, b"a") and is_dropped(body, b" "))


def test_a_client_who_never_reads_is_dropped_while_the_table_plays_on(dial, http):
    moves = [{"do": "write", "seat": 0, "text": "a" * 100_000}] * 80  # more than a kernel buffers
    ann, record = Person(http), {"format": 1, "game": "shroud", "moves": moves}
    ann.code = ann.request("POST", "/api/stories", json=record).json()["code"]
    download, live = dial(get(ann, "/record")), dial(get(ann, "/live", UPGRADE))
    assert (download.recv(12), live.recv(12)) == (b"HTTP/1.1 200", b"HTTP/1.1 101")
    ann.act("paragraph", id="new", seat=0, text="Nobody waits.")
    until(lambda: is_dropped(download, b"\r\n"))
    # Her one socket is free again only once the server has let go of that one.
    until(lambda: b"Too many" not in first_message(dial(get(ann, "/live", UPGRADE))))


def first_message(client):
    with client, client.makefile("rb") as stream:
        while stream.readline().strip():
            pass
        time.sleep(0.2)
        return stream.read(30)


def test_a_socket_that_answers_no_pings_is_closed(dial, http):
    assert b"ping timeout" in heard(dial(get(Person(http).open(), "/live", UPGRADE)))


def test_a_socket_that_floods_is_dropped(http, server):
    with connect(f"ws://127.0.0.1:{server.port}/t/{Person(http).open().code}/live") as live:

        def flood():
            for _ in range(5_000):
                live.pong(b"a" * 125)
            while True:
                live.recv(60)

        with pytest.raises(ConnectionClosed):
            flood()


@pytest.mark.parametrize("end", [b"", b"\r\n\r\n"], ids=["endless", "finished"])
def test_huge_headers_are_refused(dial, end):
    assert heard(dial(GET + b"x: " + b"a" * 33_000 + end)).startswith(b"HTTP/1.1 431")


def test_requests_cannot_be_piled_up_on_one_connection(dial):
    assert heard(dial((GET + b"\r\n") * 200)).count(b"200 OK") < 20
    few = (GET + b"\r\n") * 2 + GET + b"connection: close\r\n\r\n"
    assert heard(dial(few)).count(b"200 OK") == 3


def test_one_address_cannot_take_every_connection(dial):
    clients = [dial() for _ in range(13)]
    assert any(heard(client).startswith(b"HTTP/1.1 429") for client in clients[::-1])
    for client in clients:
        client.close()
    until(lambda: heard(dial(GET + b"connection: close\r\n\r\n")).endswith(b'"ok"}'))


def test_a_closed_socket_leaves_memory():
    async def open_and_close():
        config = uvicorn.Config(lambda *_: None, ws=SocketConnection, log_config=None)
        ours, theirs = socket.socketpair()
        transport, connection = await asyncio.get_running_loop().connect_accepted_socket(
            lambda: SocketConnection(config, ServerState(), {}), ours
        )
        transport.close()
        theirs.close()
        await asyncio.sleep(0)
        return weakref.ref(connection.conn)

    gc.disable()  # a server seldom collects old garbage
    try:
        assert run_to_end(open_and_close())() is None
    finally:
        gc.enable()
