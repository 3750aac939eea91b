"""the server stays under 200 MB, and flat, while 5,000 games are played to their end."""

import asyncio

from tools.bench.load import servers
from tools.bench.load.parties import Browsers, Party, Programs
from tools.bench.load.playing import TABLES, drive, flat_out, seated, stagger

GAMES, READINGS = 5_000, 10
TABLES_WITH_PAGES = TABLES // 20  # a move costs them several times as much
MOST_MEGABYTES, MOST_GROWTH = 200, 0.05
SETTLED_BY = 3  # readings; until then, caches of a fixed size are filling


def run() -> bool:
    print(f"  {TABLES} tables, {TABLES_WITH_PAGES} of them with pages, play game after game")
    with servers.new_database() as database, servers.witchtable(database) as server:
        print(f"  newly started  {server.megabytes():.0f} MB")
        readings = drive(while_games_are_played(server))
        with_pages = drive(with_pages_everywhere(server))
    print(f"  then, with {5 * TABLES:,} pages open  {with_pages:.0f} MB")
    growth = readings[-1] / readings[SETTLED_BY - 1] - 1
    settled = GAMES * SETTLED_BY // READINGS
    highest = max(*readings, with_pages)
    print(f"  at most {highest:.0f} MB; {growth:+.1%} from game {settled:,} to the last")
    print(f"  (flat means under {MOST_GROWTH:+.0%})")
    return highest < MOST_MEGABYTES and growth < MOST_GROWTH


async def with_pages_everywhere(server: servers.Server) -> float:
    async with seated(Browsers, server, TABLES) as parties:
        await stagger(parties)
        return server.megabytes()


async def while_games_are_played(server: servers.Server) -> list[float]:
    readings = []
    async with (
        seated(Programs, server, TABLES - TABLES_WITH_PAGES) as programs,
        seated(Browsers, server, TABLES_WITH_PAGES) as browsers,
    ):
        parties: list[Party] = [*programs, *browsers]
        playing = asyncio.create_task(flat_out(server, parties, lambda: len(readings) == READINGS))
        for games in range(GAMES // READINGS, GAMES + 1, GAMES // READINGS):
            highest = server.megabytes()
            while sum(party.games_finished for party in parties) < games and not playing.done():
                await asyncio.sleep(0.2)
                highest = max(highest, server.megabytes())
            readings.append(highest)
            print(f"  to game {games:>5,}  {highest:.0f} MB at most", flush=True)
        played = await playing
    print(f"  {len(played.waits):,} moves in {played.seconds:.0f} s")
    return readings
