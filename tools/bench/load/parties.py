"""Five people at a table, each with a socket. They move only once all five have the last move."""

import asyncio
import html
import itertools
import random
import re
import secrets
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec import Raw, Struct, json

from tools.bench.load.wire import Http, Socket

SEATS = range(5)


def _name() -> str:
    """No two are alike, or one table's page could be drawn from what was kept of another's."""
    return secrets.token_hex(4)


class Party:
    def __init__(self, port: int) -> None:
        self.games_finished = 0
        self._port, self._http = port, Http(port)
        self._sockets: list[Socket] = []
        self._awaited: tuple[Callable[[], bool], asyncio.Future[None]] | None = None

    async def sit_down(self) -> None:
        raise NotImplementedError

    async def move(self) -> None:
        """Returns when the move is acknowledged, and every socket has had its update."""
        raise NotImplementedError

    async def get_ready(self) -> None:
        """Whatever must be done between two moves."""

    def leave(self) -> None:
        self._http.close()
        self._hang_up()

    def _hang_up(self) -> None:
        while self._sockets:
            self._sockets.pop().close()

    async def _post(self, path: str, body: object, key: str = "") -> Any:
        status, answer = await self._http.post(path, json.encode(body), key)
        assert status < 300, answer
        return json.decode(answer)

    async def _until(self, condition: Callable[[], bool]) -> None:
        if not condition():
            self._awaited = (condition, asyncio.get_running_loop().create_future())
            await self._awaited[1]

    def _heard(self) -> None:
        if self._awaited and self._awaited[0]():
            if not self._awaited[1].done():
                self._awaited[1].set_result(None)
            self._awaited = None


class Counters(Party):
    """At the peer's table, speaking Socket.IO as its own client does."""

    _STATE = re.compile(rb'"_stateID":(\d+)')

    async def sit_down(self) -> None:
        made = await self._post("/games/counting/create", {"numPlayers": len(SEATS)})
        self._match, self._keys, self._states = made["matchID"], [], [-1 for _ in SEATS]
        for seat in SEATS:
            joining = {"playerID": str(seat), "playerName": f"Player {seat}"}
            joined = await self._post(f"/games/counting/{self._match}/join", joining)
            self._keys.append(joined["playerCredentials"])
            self._sockets.append(Socket(partial(self._hear, seat)))
            await self._sockets[seat].open(self._port, "/socket.io/?EIO=4&transport=websocket")
            await self._until(lambda seat=seat: self._states[seat] == 0)

    async def move(self) -> None:
        state = self._states[0]
        seat = state % len(SEATS)
        payload = {"type": "count", "args": [], "playerID": str(seat)}
        action = {"type": "MAKE_MOVE", "payload": payload | {"credentials": self._keys[seat]}}
        self._emit(seat, "update", action, state, self._match, str(seat))
        await self._until(lambda: min(self._states) > state)

    def _emit(self, seat: int, *event: object) -> None:
        self._sockets[seat].send(b"42/counting," + json.encode(event))

    def _hear(self, seat: int, message: bytes) -> None:
        if message.startswith((b'42/counting,["update"', b'42/counting,["sync"')):
            self._states[seat] = int(self._STATE.search(message)[1])
            self._heard()
        elif message.startswith(b"40"):
            self._emit(seat, "sync", self._match, str(seat), self._keys[seat], len(SEATS))
        elif message.startswith(b"0"):
            self._sockets[seat].send(b"40/counting,")
        elif message == b"2":
            self._sockets[seat].send(b"3")


class CardPlayers(Party):
    """They play four-town Covens at random, and have a rematch after each game."""

    _LIVE: str
    _ids = itertools.count()
    _rng = random.Random(1)

    async def sit_down(self) -> None:
        self._keys = [secrets.token_urlsafe(32) for _ in SEATS]
        table = {"game": "covens", "options": {"towns": len(SEATS) - 1}, "name": _name()}
        self._code = (await self._post("/api/tables", table, self._keys[0]))["code"]
        for seat in SEATS[1:]:
            await self._act(seat, {"do": "sit", "seat": seat, "name": _name()})
        await self._begin()

    async def get_ready(self) -> None:
        if self._is_over():
            self.games_finished += 1
            self._code = (await self._act(0, {"do": "rematch"}))["code"]
            self._hang_up()
            await self._begin()

    async def move(self) -> None:
        person, action = self._choose()
        self._untold = self._told_of(person, action)
        if action["do"] == "move":
            action["id"] = str(next(self._ids))
        await self._act(person, action)
        await self._until(lambda: not self._untold)

    async def _begin(self) -> None:
        self._untold = set(SEATS)
        self._latest: list[Any] = [None for _ in SEATS]
        for person, key in enumerate(self._keys):
            self._sockets.append(Socket(partial(self._hear, person)))
            await self._sockets[person].open(self._port, self._LIVE.format(self._code), key)
        await self._until(lambda: not self._untold)
        await self._act(0, {"do": "start"})
        await self._until(self._has_begun)

    async def _act(self, person: int, action: dict[str, Any]) -> Any:
        return await self._post(f"/api/tables/{self._code}/actions", action, self._keys[person])

    def _hear(self, person: int, message: bytes) -> None:
        if self._is_news(person, message):
            self._untold.discard(person)
            self._heard()

    def _told_of(self, person: int, action: dict[str, Any]) -> set[int]:
        return set(SEATS)

    def _is_news(self, person: int, message: bytes) -> bool:
        raise NotImplementedError

    def _choose(self) -> tuple[int, dict[str, Any]]:
        raise NotImplementedError

    def _has_begun(self) -> bool:
        raise NotImplementedError

    def _is_over(self) -> bool:
        raise NotImplementedError


class _Prompt(Struct):
    kind: str


class _Sight(Struct):
    view: Raw
    prompt: _Prompt | None
    moves: list[Raw]
    turn: int


class _Snapshot(Struct):
    version: int
    gathering: bool
    over: bool
    sights: list[_Sight]


class Programs(CardPlayers):
    """Each gets a snapshot after every move, from the JSON API's socket."""

    _LIVE = "/api/tables/{}/live"
    _read = json.Decoder(_Snapshot).decode

    def _is_news(self, person: int, message: bytes) -> bool:
        before, self._latest[person] = self._latest[person], self._read(message)
        return before is None or self._latest[person].version > before.version

    def _choose(self) -> tuple[int, dict[str, Any]]:
        sights = (each.sights[0] for each in self._latest)
        person, sight = next(each for each in enumerate(sights) if each[1].prompt)
        if sight.prompt.kind == "look":
            return person, {"do": "look", "round": json.decode(sight.view)["round"]}
        return person, {"do": "move", "turn": sight.turn, "move": self._rng.choice(sight.moves)}

    def _has_begun(self) -> bool:
        return not any(each.gathering for each in self._latest)

    def _is_over(self) -> bool:
        return self._latest[0].over


class _Update(Struct):
    title: str
    version: int
    regions: dict[str, Raw]


class Browsers(CardPlayers):
    """Each gets its page's new regions after every move, and presses a button of the prompt."""

    _LIVE = "/t/{}/live"
    _BUTTON = re.compile(r'data-action="(\{&#34;do&#34;:&#34;(?:move|look)&[^"]*)"')
    _read = json.Decoder(_Update).decode

    async def move(self) -> None:
        self._version_before = self._version
        await super().move()
        await self._until(lambda: self._is_over() or any(self._buttons()))

    async def _begin(self) -> None:
        self._version = self._version_before = -1
        await super()._begin()

    def _told_of(self, person: int, action: dict[str, Any]) -> set[int]:
        """The end of the Hunter's look may change nothing on a town's page."""
        return {person} if action["do"] == "look" else set(SEATS)

    def _is_news(self, person: int, message: bytes) -> bool:
        update = self._read(message)
        prompt = update.regions.get("prompt")
        self._latest[person] = (update.title, prompt.copy() if prompt else self._latest[person][1])
        self._version = max(self._version, update.version)
        return update.version > self._version_before

    def _buttons(self) -> Iterator[list[str]]:
        return (self._BUTTON.findall(json.decode(prompt)) for _, prompt in self._latest)

    def _choose(self) -> tuple[int, dict[str, Any]]:
        person, buttons = next(each for each in enumerate(self._buttons()) if each[1])
        return person, json.decode(html.unescape(self._rng.choice(buttons)))

    def _has_begun(self) -> bool:
        return all(title.startswith("Round") for title, _ in self._latest)

    def _is_over(self) -> bool:
        return self._latest[0][0] == "Game over"


class BotWatcher(Party):
    """Someone whose page shows five `cunning` bots playing without a pause, game after game."""

    updates = 0

    async def sit_down(self) -> None:
        key, self._over = secrets.token_urlsafe(32), False
        table = {"game": "covens", "options": {"towns": len(SEATS) - 1}, "start": True}
        table |= {"bots": "cunning", "pace": "instant"}
        code = (await self._post("/api/tables", table, key))["code"]
        self._sockets.append(Socket(self._hear))
        await self._sockets[0].open(self._port, f"/t/{code}/live", key)
        await self._post(f"/api/tables/{code}/actions", {"do": "bot", "seat": 0}, key)

    async def watch(self) -> None:
        while True:
            await self._until(lambda: self._over)
            self._hang_up()
            await self.sit_down()

    def _hear(self, message: bytes) -> None:
        self.updates += 1
        self._over = b'"title":"Game over"' in message
        self._heard()
