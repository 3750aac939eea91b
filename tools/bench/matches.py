"""Matches that several benchmarks read, each played once a run."""

import tempfile
from functools import cache
from pathlib import Path

import witchtable
from witchtable.core.intervals import Rate
from witchtable.core.process_pool import cores
from witchtable.games.covens.bots.simulation import Match, simulate

SIZES = (3, 4, 5)
GAMES = 400
_CHEAP_GAMES = 4_000
_SCRATCH = tempfile.TemporaryDirectory()


@cache
def hunter_wins(hunter: str, town: str, towns: int, games: int | None = None) -> Rate:
    cheap = {hunter, town} <= {"random", "steady"}
    match = Match(witchtable.new_game("covens", towns=towns).options, hunter, town, seed=1)
    records = Path(_SCRATCH.name) if hunter == town == "cunning" else None
    games = games or (_CHEAP_GAMES if cheap else GAMES)
    won = simulate(match, games, jobs=cores(), records=records).winners["hunter"]
    names = (source.rpartition(":")[2] for source in (hunter, town))
    print(
        f"  {next(names)} Hunter, {towns} {next(names)} towns: "
        + f"{won.rate:.1%} ({won.low:.1%} to {won.high:.1%}) of {games:,} games",
        flush=True,
    )
    return won


def cunning_games() -> list[Path]:
    for towns in SIZES:
        hunter_wins("cunning", "cunning", towns)
    return sorted(Path(_SCRATCH.name).iterdir())


def verdicts(checks: dict[str, bool]) -> bool:
    for target in (target for target, met in checks.items() if not met):
        print(f"  missed: {target}")
    return all(checks.values())
