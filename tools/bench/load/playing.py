"""Seating many parties, and having them play: as fast as they can, or at a steady rate."""

import asyncio
import contextlib
import gc
import random
import statistics
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from typing import Any, NamedTuple, TypeVar

import uvloop

from tools.bench.load.parties import Party
from tools.bench.load.servers import Server

T = TypeVar("T")
P = TypeVar("P", bound=Party)

TABLES = 200
MOVES_A_SECOND = 100

_SEATED_AT_ONCE = 20
_SECONDS_TO_GIVE_UP = 3_600


class Played(NamedTuple):
    waits: list[float]
    """For each move, the seconds until its last update."""
    seconds: float
    server_seconds: float
    own_seconds: float

    @property
    def rate(self) -> float:
        return len(self.waits) / self.seconds

    @property
    def cost(self) -> float:
        """The server's processor time, in milliseconds a move."""
        return self.server_seconds / len(self.waits) * 1_000

    def wait(self, percentile: int) -> float:
        """In milliseconds."""
        return statistics.quantiles(self.waits, n=100)[percentile - 1] * 1_000

    def __str__(self) -> str:
        return (
            f"{self.rate:,.0f} moves/s; median {self.wait(50):.1f} ms, 95% {self.wait(95):.1f} ms, "
            f"99% {self.wait(99):.1f} ms; processor time a move: server {self.cost:.2f} ms, "
            f"load {self.own_seconds / len(self.waits) * 1_000:.2f} ms"
        )


def drive(job: Coroutine[Any, Any, T]) -> T:
    return uvloop.run(asyncio.wait_for(job, _SECONDS_TO_GIVE_UP))


@contextlib.asynccontextmanager
async def seated(kind: type[P], server: Server, tables: int) -> AsyncIterator[list[P]]:
    parties = [kind(server.port) for _ in range(tables)]
    try:
        for start in range(0, tables, _SEATED_AT_ONCE):
            await asyncio.gather(*(p.sit_down() for p in parties[start : start + _SEATED_AT_ONCE]))
        gc.freeze()  # or this process's own pauses would be counted against the server
        yield parties
    finally:
        for party in parties:
            party.leave()


async def flat_out(server: Server, parties: Sequence[Party], done: Callable[[], bool]) -> Played:
    """Each table moves again as soon as its five sockets have the last move."""

    async def play(party: Party, waits: list[float]) -> None:
        while not done():
            await _move(party, time.perf_counter(), waits)

    return await _measured(server, lambda waits: asyncio.gather(*(play(p, waits) for p in parties)))


async def steadily(
    server: Server, parties: Sequence[Party], seconds: float, rate: float = MOVES_A_SECOND
) -> Played:
    """Moves come at random moments, whether or not the server has kept up, to tables in turn."""
    rng, turns = random.Random(1), [asyncio.Lock() for _ in parties]

    async def move(at: int, waits: list[float]) -> None:
        due = time.perf_counter()
        async with turns[at]:  # if the table's last move is still under way, this one is late
            await _move(parties[at], due, waits)

    async def play(waits: list[float]) -> None:
        began = time.perf_counter()
        moments = sorted(rng.uniform(0, seconds) for _ in range(round(seconds * rate)))
        async with asyncio.TaskGroup() as moves:
            for count, moment in enumerate(moments):
                await asyncio.sleep(began + moment - time.perf_counter())
                moves.create_task(move(count % len(parties), waits))

    return await _measured(server, play)


async def stagger(parties: Sequence[Party], most_moves: int = 40) -> None:
    """Play on untimed, so that the tables are at every stage of a game and not all at its start."""
    rng, room = random.Random(1), asyncio.Semaphore(_SEATED_AT_ONCE)

    async def play(party: Party) -> None:
        async with room:
            for _ in range(rng.randrange(most_moves)):
                await _move(party, 0, [])

    await asyncio.gather(*map(play, parties))


def after(seconds: float) -> Callable[[], bool]:
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() > end


async def _move(party: Party, due: float, waits: list[float]) -> None:
    await party.move()
    waits.append(time.perf_counter() - due)
    await party.get_ready()


async def _measured(server: Server, play: Callable[[list[float]], Any]) -> Played:
    clocks = (time.perf_counter, server.processor_seconds, time.process_time)
    waits: list[float] = []
    before = [clock() for clock in clocks]
    await play(waits)
    return Played(waits, *(clock() - was for clock, was in zip(clocks, before, strict=True)))
