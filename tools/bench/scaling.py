"""ten times the tables, or the stored games, leave a move's cost and start-up time flat."""

import contextlib
import random
import statistics
from pathlib import Path

import witchtable
from tools.bench.load import servers
from tools.bench.load.parties import Programs
from tools.bench.load.playing import TABLES, drive, seated, stagger, steadily
from witchtable.tables.keys import hashed, new_key
from witchtable.tables.local import Saves
from witchtable.tables.opening import new_table
from witchtable.tables.setup import Player, Setup

STORED, DIFFERENT_GAMES = 2_000, 100
SIZES = ((TABLES, STORED), (10 * TABLES, STORED), (TABLES, 10 * STORED))
MOVES_A_SECOND, SECONDS, STARTS, ROUNDS = 300, 20, 3, 3
HEAD_START = 6  # moves, at most
MOST_GROWTH = 1.25


def run() -> bool:
    print(f"  {MOVES_A_SECOND} moves/s through the JSON API; flat means under {MOST_GROWTH} times")
    # Turn about, so that a change in the machine's mood falls on every size.
    rounds = [[measure(*size) for size in SIZES] for _ in range(ROUNDS)]
    (cost, start), *larger = (
        [statistics.median(figures) for figures in zip(*size, strict=True)]
        for size in zip(*rounds, strict=True)
    )
    print(f"  medians for the smallest: {cost:.2f} ms a move; starts in {start:.2f} s")
    for what, (more_cost, later_start) in zip(("tables", "stored games"), larger, strict=True):
        print(
            f"  ten times the {what}: a move costs {more_cost / cost:.2f} times as much, "
            f"and starting takes {later_start / start:.2f} times as long"
        )
    return all(max(each[0] / cost, each[1] / start) < MOST_GROWTH for each in larger)


def measure(tables: int, stored: int) -> tuple[float, float]:
    """The starts come last, so that the tables' unfinished games are in the database."""
    with servers.new_database() as database:
        fill(database, stored)
        with servers.witchtable(database) as server:
            cost = drive(cost_of_a_move(server, tables))
        starts = []
        for _ in range(STARTS):
            with servers.witchtable(database) as server:
                starts.append(server.seconds_to_start)
    start = statistics.median(starts)
    print(f"  {tables:,} tables, {stored:,} stored: {cost:.2f} ms a move; starts in {start:.2f} s")
    return cost, start


async def cost_of_a_move(server: servers.Server, tables: int) -> float:
    async with seated(Programs, server, tables) as parties:
        await stagger(parties, HEAD_START)
        return (await steadily(server, parties, SECONDS, MOVES_A_SECOND)).cost


def fill(database: Path, count: int) -> None:
    """A few random games are each stored many times over, with codes and keys of their own."""
    games = [finished_game(random.Random(seed)) for seed in range(DIFFERENT_GAMES)]
    with contextlib.closing(Saves(str(database))) as store:
        for _ in range(count // len(games)):
            store.save([new_table(game, Setup(players=strangers(game.seats))) for game in games])


def strangers(seats: range) -> tuple[Player, ...]:
    return tuple(Player(seat, f"Player {seat}", (seat,), (hashed(new_key()),)) for seat in seats)


def finished_game(rng: random.Random) -> witchtable.Game:
    game = witchtable.new_game("covens", towns=4)
    while not game.over:
        game.play(rng.choice(game.moves(game.waiting[0])))
    return game
