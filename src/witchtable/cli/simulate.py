"""`witchtable simulate`."""

from itertools import product
from pathlib import Path
from typing import Annotated

import typer

from witchtable.cli.output import print_json
from witchtable.cli.parameters import Seed, new_covens
from witchtable.cli.progress import progress_bar
from witchtable.games.covens.sizes import FEWEST_RITUALS, FEWEST_TOWNS, MOST_RITUALS, MOST_TOWNS

app = typer.Typer(help="Play many games by machine, and count what happens.", no_args_is_help=True)

_MOST_GAMES = 1_000_000_000
_MOST_JOBS = 61  # Windows can wait for no more processes
_BOT = "A level, such as random, steady (the default) or cunning, or your own module:Class."

Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=_MOST_JOBS, metavar="N", help="Processes; by default, one a core."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print a line of JSON for each result.")]
Plot = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Also draw the results, as .png, .svg or .pdf.")
]


@app.command()
def covens(
    games: Annotated[
        int, typer.Option(min=1, max=_MOST_GAMES, metavar="N", help="How many, in each match.")
    ],
    towns: Annotated[
        list[int] | None,
        typer.Option(min=FEWEST_TOWNS, max=MOST_TOWNS, metavar="N", help="4 by default."),
    ] = None,
    hunter: Annotated[list[str] | None, typer.Option(metavar="BOT", help=_BOT)] = None,
    town: Annotated[list[str] | None, typer.Option(metavar="BOT", help=_BOT)] = None,
    rituals: Annotated[
        list[int] | None,
        typer.Option(min=FEWEST_RITUALS, max=MOST_RITUALS, metavar="N", help="2 by default."),
    ] = None,
    spells: Annotated[
        list[str] | None,
        typer.Option(metavar="SET", help="house (the default), charms, or a TOML spell file."),
    ] = None,
    seed: Seed = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game's record here.")
    ] = None,
    plot: Plot = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Win rates in Curses & Covens, with 95% intervals.

    Repeat --hunter, --town, --spells, --rituals or --towns for a table of every combination.
    """
    from witchtable.cli import match_reports
    from witchtable.core.files import make_folder
    from witchtable.games.covens.bots.levels import checked_source
    from witchtable.games.covens.bots.simulation import Match, simulate

    seed = _prepare(seed, plot)
    hunters, teams = (map(checked_source, bots or ["steady"]) for bots in (hunter, town))
    choices = (hunters, teams, spells or ["house"], rituals or [2], towns or [4])
    rows = [match_reports.Row(*row) for row in dict.fromkeys(product(*choices))]
    matches = [
        Match(new_covens(row.towns, row.rituals, row.spells).options, row.hunter, row.town, seed)
        for row in rows
    ]
    if records:
        make_folder(records)
    with progress_bar(games * len(matches)) as update:
        reports = {
            row: simulate(
                match,
                games,
                jobs=_processes(jobs),
                records=records,
                advance=lambda played: update(advance=played),
            )
            for row, match in zip(rows, matches, strict=True)
        }
    if as_json:
        for report in reports.values():
            print_json(report)
    else:
        match_reports.print_reports(reports)
    if plot:
        match_reports.plot_reports(reports, plot)


@app.command()
def shroud(
    stories: Annotated[
        int, typer.Option(min=30, max=1_000_000, metavar="N", help="How many, for each option.")
    ] = 300,
    seed: Seed = None,
    plot: Plot = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """How often each pool of Death Shroud fires, under each option."""
    from msgspec.structs import astuple

    from witchtable.cli.plots import plot_intervals
    from witchtable.games.shroud.rules.witch import POOLS
    from witchtable.games.shroud.simulation import SCENES, pool_firing, variants

    seed, tried = _prepare(seed, plot), variants()
    with progress_bar(stories * len(tried)) as update:
        reports = {
            name: pool_firing(
                options, stories, seed, jobs=_processes(jobs), advance=lambda n: update(advance=n)
            )
            for name, options in tried.items()
        }
    title = f"Times that each pool fires in {SCENES} scenes"
    if not as_json:
        print(f"{title}, with 95% intervals: {stories:,} stories a row, seed {seed}\n")
        print(f"{'':<27}" + "".join(f"{pool.title():>13}" for pool in POOLS))
    for name, report in reports.items():
        if as_json:
            print_json(report)
        else:
            cells = (f"{m.mean:.1f} +/-{m.high - m.mean:.1f}" for m in report.fired.values())
            print(f"{name:<27}" + "".join(f"{cell:>13}" for cell in cells))
    if plot:
        series = {p.title(): [astuple(each.fired[p]) for each in reports.values()] for p in POOLS}
        plot_intervals(plot, title, list(reports), series, measure="times", rates=False)


def _processes(jobs: int | None) -> int:
    from witchtable.core.process_pool import cores

    return jobs or min(cores(), _MOST_JOBS)


def _prepare(seed: int | None, plot: Path | None) -> int:
    import secrets

    from witchtable.cli.plots import check_plottable

    if plot:
        check_plottable(plot)
    return secrets.randbelow(1_000_000) if seed is None else seed
