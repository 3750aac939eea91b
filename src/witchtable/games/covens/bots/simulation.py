"""Many games of Covens between bots."""

import random
import zlib
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, get_args

import msgspec
from msgspec import Struct

from witchtable.core.errors import IllegalMove
from witchtable.core.game import Game
from witchtable.core.intervals import Rate, rate_of
from witchtable.core.process_pool import spread
from witchtable.games.covens.bots.levels import load_bot
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.options import Options
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.state import Reason, Side
from witchtable.games.covens.rules.view import View

_GAMES_A_BATCH = 10


class Match(Struct, frozen=True):
    options: dict[str, Any]
    hunter: str
    town: str
    """Each a level, or a `module:Class`."""
    seed: int


class Report(Struct, frozen=True):
    game: str
    options: dict[str, Any]
    hunter: str
    town: str
    seed: int
    games: int
    winners: dict[Side, Rate]
    reasons: dict[Reason, Rate]
    mean_rounds: float


def play_game(match: Match, number: int) -> Game[View]:
    """Each game has seeds of its own, so results do not depend on how the work is shared out."""
    game = Game(COVENS, match.options)
    chance = random.Random(f"{match.seed}/{number}/chance")
    bot_rng = random.Random(f"{match.seed}/{number}/bots")
    game.play_chance(chance)
    while waiting := game.waiting:
        seat = int(waiting[0])
        source, sight = match.hunter if seat == HUNTER else match.town, game.sight(seat)
        if (move := load_bot(source)(sight, bot_rng)) not in sight.moves:
            raise IllegalMove(f"In game {number}, {source} chose {move!r}, not one of its moves.")
        game.play(move)
        game.play_chance(chance)
    return game


def simulate(
    match: Match,
    games: int,
    *,
    jobs: int,
    records: Path | None = None,
    advance: Callable[[int], None] = lambda _: None,
) -> Report:
    starts = range(1, games + 1, _GAMES_A_BATCH)
    batches = (range(start, min(start + _GAMES_A_BATCH, games + 1)) for start in starts)
    winners: Counter[Side | None] = Counter()
    reasons: Counter[Reason | None] = Counter()
    rounds = 0
    for endings in spread(partial(_play_batch, match, records), batches, min(jobs, len(starts))):
        for winner, reason, length in endings:
            winners[winner] += 1
            reasons[reason] += 1
            rounds += length
        advance(len(endings))
    return Report(
        COVENS.name,
        match.options,
        match.hunter,
        match.town,
        match.seed,
        games,
        winners={side: rate_of(winners[side], games) for side in get_args(Side)},
        reasons={reason: rate_of(reasons[reason], games) for reason in get_args(Reason)},
        mean_rounds=round(rounds / games, 2),
    )


def _play_batch(
    match: Match, records: Path | None, numbers: range
) -> list[tuple[Side | None, Reason | None, int]]:
    endings = []
    for number in numbers:
        game = play_game(match, number)
        view = game.view(HUNTER)
        if records:
            game.save(records / f"{_file_stem(match, view.options)}-{number:06}.json")
        endings.append((view.winner, view.reason, view.round))
    return endings


def _file_stem(match: Match, options: Options) -> str:
    """Different matches get different names, so that one folder can hold several."""
    spells = options.spells if isinstance(options.spells, str) else _digest(options)
    table = f"{options.towns}-towns-{options.rituals}-rituals-{spells}"
    hunter, town = (source.rpartition(":")[2] for source in (match.hunter, match.town))
    return f"{table}-{hunter}-vs-{town}-seed-{match.seed}"


def _digest(options: Options) -> str:
    return f"own-{zlib.crc32(msgspec.json.encode(options.spells)):08x}"
