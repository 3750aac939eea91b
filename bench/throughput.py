"""real Covens moves, each on disk, come as fast as boardgame.io's trivial ones in memory."""

import statistics

from bench.load import servers
from bench.load.parties import Counters, Party, Programs
from bench.load.playing import TABLES, Played, after, drive, flat_out, seated

ROUNDS, WARM_UP_SECONDS, SECONDS = 3, 5, 10


def run() -> bool:
    print(f"  {TABLES} tables and {5 * TABLES:,} sockets; {ROUNDS} rounds of {SECONDS} s each")
    peers, ours = [], []
    for _ in range(ROUNDS):  # turn about, so that a change in the machine's mood falls on both
        with servers.boardgame_io() as server:
            peers.append(drive(play(Counters, server)))
        print(f"  boardgame.io  {peers[-1]}")
        with servers.new_database() as database, servers.witchtable(database) as server:
            ours.append(drive(play(Programs, server)))
        print(f"  Witchtable    {ours[-1]}")
    for name, rounds in ((servers.PEER, peers), ("Witchtable", ours)):
        cost = statistics.median(played.cost for played in rounds)
        print(f"  median for {name}: {rate(rounds):,.0f} moves/s, {cost:.2f} ms a move")
    print(f"  Witchtable makes {rate(ours) / rate(peers):.0%} of the peer's moves")
    return rate(ours) >= rate(peers)


def rate(rounds: list[Played]) -> float:
    return statistics.median(played.rate for played in rounds)


async def play(kind: type[Party], server: servers.Server) -> Played:
    async with seated(kind, server, TABLES) as parties:
        await flat_out(server, parties, after(WARM_UP_SECONDS))
        return await flat_out(server, parties, after(SECONDS))
