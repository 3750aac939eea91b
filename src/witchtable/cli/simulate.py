"""`witchtable simulate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from witchtable.cli.output import print_json
from witchtable.cli.parameters import Rituals, Seed, Spells, Towns, new_covens

if TYPE_CHECKING:
    from witchtable.lab.intervals import Rate
    from witchtable.lab.simulation import Report

app = typer.Typer(help="Play many games between bots, and count who wins.", no_args_is_help=True)

_MOST_GAMES = 1_000_000_000


@app.command()
def covens(
    games: Annotated[
        int, typer.Option(min=1, max=_MOST_GAMES, metavar="N", help="How many games to play.")
    ],
    towns: Towns = 4,
    hunter: Annotated[str, typer.Option(metavar="BOT", help="random or steady.")] = "steady",
    town: Annotated[str, typer.Option(metavar="BOT", help="random or steady.")] = "steady",
    rituals: Rituals = 2,
    spells: Spells = "house",
    seed: Seed = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game's record here.")
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=61, metavar="N", help="Processes; by default, one a core."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Win rates in Curses & Covens, by reason, with 95% intervals."""
    import secrets

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from witchtable.bots.levels import bot_name
    from witchtable.core.files import make_folder
    from witchtable.lab.simulation import Match, simulate
    from witchtable.lab.workers import cores

    options = new_covens(towns, rituals, spells).options
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    match = Match(options, bot_name(hunter), bot_name(town), seed)
    if records:
        make_folder(records)
    console = Console(stderr=True)
    columns = (BarColumn(None), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Playing", total=games)
        report = simulate(
            match,
            games,
            jobs=jobs or cores(),
            records=records,
            advance=lambda played: bar.advance(task, played),
        )
    if as_json:
        print_json(report)
    else:
        _print_report(report)


def _print_report(report: "Report") -> None:
    def row(title: str, rate: "Rate") -> None:
        interval = f"{rate.low:.1%} to {rate.high:.1%}"
        print(f"{title:<18}{rate.count:>9,}{rate.rate:>8.1%}   {interval}")

    games = f"{report.games:,} game{'s' if report.games > 1 else ''}"
    print(
        f"{games}: a {report.hunter} Hunter against {report.options['towns']} {report.town} towns, "
        f"seed {report.seed}\n"
    )
    print(f"{'':<18}{'games':>9}{'rate':>8}   95% interval")
    row("The Hunter wins", report.winners["hunter"])
    row("  by captures", report.reasons["captures"])
    row("The towns win", report.winners["towns"])
    row("  by a coven", report.reasons["coven"])
    row("  by Rituals", report.reasons["rituals"])
    row("Stalemate", report.reasons["stalemate"])
    print(f"\nA game lasts {report.mean_rounds:.1f} rounds on average.")
