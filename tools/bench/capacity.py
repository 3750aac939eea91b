"""how many live tables one process holds: at least 1,000."""

import contextlib

from tools.bench.load import servers
from tools.bench.load.parties import Browsers
from tools.bench.load.playing import drive, seated, stagger, steadily

STEPS = (200, 500, 1_000, 1_500, 2_000, 3_000, 4_000)
TARGET = 1_000
SECONDS_A_MOVE, SECONDS, MOST_MS = 10, 10, 100
HEAD_START = 10  # moves, at most


def run() -> bool:
    print(f"  A table has five pages open, and moves every {SECONDS_A_MOVE} s.")
    print(f"  The server holds them if 95% of moves are on all five pages within {MOST_MS} ms.")
    with servers.new_database() as database, servers.witchtable(database) as server:
        held = drive(most_held(server))
    print(f"  It holds {held:,} tables{', the most that were tried' if held == STEPS[-1] else ''}.")
    return held >= TARGET


async def most_held(server: servers.Server) -> int:
    parties: list[Browsers] = []
    async with contextlib.AsyncExitStack() as stack:
        for tables in STEPS:
            held = len(parties)
            parties += await stack.enter_async_context(seated(Browsers, server, tables - held))
            await stagger(parties[held:], HEAD_START)
            played = await steadily(server, parties, SECONDS, tables / SECONDS_A_MOVE)
            print(f"  {tables:>5,} tables, {server.megabytes():.0f} MB: {played}", flush=True)
            if played.wait(95) >= MOST_MS:
                return held
    return len(parties)
