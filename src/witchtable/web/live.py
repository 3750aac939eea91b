"""Live updates. Each connection is told only that there is news, and draws its own snapshot."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import msgspec
from litestar import WebSocket, websocket
from litestar.connection.base import empty_receive, empty_send
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath
from msgspec.structs import replace

from witchtable.tables.keys import Visitor
from witchtable.tables.live import LiveTable
from witchtable.tables.snapshot import Snapshot
from witchtable.web.drawing.rendering import static_path
from witchtable.web.drawing.screen import Drawn
from witchtable.web.drawing.table_page import TablePage
from witchtable.web.drawing.viewer import PageViewer
from witchtable.web.games import enter
from witchtable.web.problems import SOCKET_REFUSED, Problem, explain
from witchtable.web.visitors import access_of, caller_of, visitor_of

Socket = WebSocket[Any, Any, Any]
Look = Callable[[int | None], Awaitable[tuple[int, object]]]
"""Given the position that was last sent, gives the present one, and a message if there is news."""

_CONNECT_AGAIN = 1012


@websocket("/api/tables/{code:str}/live")
async def snapshots(socket: Socket, code: FromPath[str]) -> None:
    """For programs. The history in each snapshot goes on from the last."""

    def looking(live: LiveTable, visitor: Visitor) -> Look:
        told: Snapshot | None = None

        async def look(since: int | None) -> tuple[int, object]:
            nonlocal told
            snapshot = await live.snapshot(visitor, since or 0, since)
            # Even a snapshot that is the same again would tell of another seat's private change.
            before, told = told, replace(snapshot, history=[])
            return snapshot.position, None if told == before else snapshot

        return look

    await _serve(socket, code, looking)


@websocket("/t/{code:str}/live")
async def regions(socket: Socket, code: FromPath[str]) -> None:
    """For pages: the regions that have changed, and what to act out before showing them."""

    def looking(live: LiveTable, visitor: Visitor) -> Look:
        viewer = PageViewer(socket, live, visitor)
        return lambda since: viewer.update(partial(_update, since))

    await _serve(socket, code, looking)


def _update(since: int | None, page: TablePage, changed: Drawn) -> tuple[int, object]:
    cues = [] if since is None else page.cues(since)
    if not changed and not cues:
        return page.table.position, None
    news = {"title": page.title, "myMove": page.my_move, "static": static_path()}
    news["version"] = page.table.version  # by which a device knows that its copy is current
    regions, position = {name: str(html) for name, html in changed.items()}, page.table.position
    return position, {"regions": regions, "cues": cues, "position": position, **news}


async def _serve(socket: Socket, code: str, looking: Callable[[LiveTable, Visitor], Look]) -> None:
    async def tell(look: Look, news: asyncio.Event) -> None:
        since = None
        while await news.wait():
            news.clear()
            since, message = await look(since)
            if message:
                await socket.send_text(msgspec.json.encode(message).decode())
            del message  # or each idle socket would hold on to a whole page

    async def keep_live(visitor: Visitor) -> None:
        live, visitor = await enter(socket, code, visitor, fresh=True)
        with live.presence.listening(visitor) as news:
            hearing = _hear(socket, partial(live.presence.note_looking, news))
            await _first_of(tell(looking(live, visitor), news), hearing)

    await socket.accept()
    try:
        try:
            visitor = visitor_of(socket)
            with access_of(socket).pairings.watching(visitor) as changed:
                await _first_of(keep_live(visitor), changed.wait())
            if changed.is_set():
                visitor_of(socket)  # which refuses a device that has been removed
                await socket.close(_CONNECT_AGAIN)
        except (WebSocketDisconnect, OSError):
            raise
        except Exception as error:
            status, message = explain(error, socket.scope)
            await socket.send_text(msgspec.json.encode(Problem(message)).decode())
            await socket.close(SOCKET_REFUSED + status)
    except (WebSocketDisconnect, OSError):
        pass
    finally:  # Litestar's refer to the socket, which would then wait for a collection of garbage
        socket.send, socket.receive = empty_send, empty_receive


async def _hear(socket: Socket, note_looking: Callable[[bool], None]) -> None:
    """A page cannot see the protocol's own pings, so it asks, to learn if its socket has died."""
    while (message := await socket.receive())["type"] == "websocket.receive":
        access_of(socket).allowances.requests.spend(caller_of(socket))
        if (text := message.get("text")) == "ping":
            await socket.send_text("pong")
        elif text in ("away", "back"):
            note_looking(text == "back")


async def _first_of(*jobs: Any) -> None:
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()


SOCKETS = (snapshots, regions)
