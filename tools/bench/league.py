"""`cunning` beats its first release and the simple habits listed here, in 1,000 games a cell."""

import random
from collections.abc import Callable
from functools import cache, partial
from typing import Final

import witchtable
from tools.bench import first_release
from tools.bench.matches import SIZES, verdicts
from tools.bench.told import Told
from tools.fitting.simple_habits import SimpleHabit
from witchtable.core.game import Game, Sight
from witchtable.core.intervals import rate_of
from witchtable.core.process_pool import cores, spread
from witchtable.core.rules import Entry
from witchtable.games.covens.bots.cunning import hunter
from witchtable.games.covens.bots.cunning.prior import Prior
from witchtable.games.covens.bots.levels import BOTS
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.view import View

GAMES: Final = 1_000
OLD, NEW, TOLD = "old", "new", "told"
HABITS: Final = (  # the plain pile, two that improve on it, and the best that `habits` finds
    SimpleHabit(),
    SimpleHabit(pile="most witches", first="suit, then witches", hat="pile first"),
    SimpleHabit(pile="most witches", first="suit, then witches", hat="pile first", suits="apart"),
    SimpleHabit(
        pile="obvious gatherer", first="suit, then witches", asks="any town", suits="apart"
    ),
)

Towns = str | Callable[[Sight[View], random.Random], Entry]
_GAMES_A_BATCH: Final = 20


def run() -> bool:
    first_release.unpack()
    return all([verdicts(_checks(towns)) for towns in SIZES])  # noqa: C419 - play them all


def _checks(size: int) -> dict[str, bool]:
    def wins(hunter: str, towns: Towns) -> float:
        return towns_win(hunter, towns, size, GAMES, "league")

    best_habit = max(wins(NEW, habit) for habit in HABITS)
    checks = {
        "8 points above the old towns": wins(OLD, NEW) >= wins(OLD, OLD) + 0.08,
        "5 points above the best simple habit": wins(NEW, NEW) >= best_habit + 0.05,
    }
    for towns in (OLD, *HABITS):
        new, old = wins(NEW, towns), wins(OLD, towns)
        told = old if towns == OLD else wins(TOLD, towns)  # the old Hunter knows the old towns
        checks[f"no worse than the old Hunter against {towns}"] = new <= old
        checks[f"within 3 points of a Hunter told of {towns}"] = new <= told + 0.03
    return checks


@cache
def towns_win(hunter: str, towns: Towns, size: int, games: int, seed: str) -> float:
    play = partial(_wins_in_batch, hunter, towns, size, seed)
    won = rate_of(sum(spread(play, range(0, games, _GAMES_A_BATCH), cores())), games)
    print(
        f"  {size} towns ({towns}) against the {hunter} Hunter: "
        f"{won.rate:.1%} ({won.low:.1%} to {won.high:.1%}) of {games:,} games",
        flush=True,
    )
    return won.rate


def _wins_in_batch(hunter: str, towns: Towns, size: int, seed: str, first: int) -> int:
    numbers = range(first, first + _GAMES_A_BATCH)
    games = (play(hunter, towns, size, f"{seed}/{number}") for number in numbers)
    return sum(game.view(HUNTER).winner == "towns" for game in games)


def play(hunter_kind: str, towns: Towns, size: int, seed: str) -> Game[View]:
    game = witchtable.new_game("covens", towns=size)
    chance, rng = random.Random(f"{seed}/chance"), random.Random(f"{seed}/bots")
    old = first_release.FirstRelease(game) if OLD in (hunter_kind, towns) else None
    prior = None
    if hunter_kind == TOLD and isinstance(towns, SimpleHabit):
        prior = Prior((Told(towns),), (1,))
    game.play_chance(chance)
    while game.waiting:
        seat = int(game.waiting[0])
        if old and (hunter_kind if seat == HUNTER else towns) == OLD:
            game.play(old.move(seat, rng))
        elif seat == HUNTER:
            game.play(hunter.choose(game.sight(seat), rng, prior))
        else:
            game.play((towns if callable(towns) else BOTS["cunning"])(game.sight(seat), rng))
        game.play_chance(chance)
    return game
