"""The results of `simulate covens`, as text and as a plot."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from witchtable.cli.plots import Interval, plot_intervals
from witchtable.core.intervals import Rate
from witchtable.core.words import one_line
from witchtable.games.covens.bots.simulation import Report


class Row(NamedTuple):
    hunter: str
    town: str
    spells: str
    rituals: int
    towns: int

    def labels(self) -> dict[str, str]:
        return {
            "hunter": f"{self.hunter} Hunter",
            "town": f"{self.town} towns",
            "spells": f"spells: {one_line(Path(self.spells).stem)}",
            "rituals": f"{self.rituals} Rituals",
            "towns": f"{self.towns} towns",
        }


def print_reports(reports: Mapping[Row, Report]) -> None:
    first, *others = reports.values()
    if not others:
        return _print_one(first)
    print(f"{_title(reports)}\n")
    names = {row: _name(row, _varying(reports)) for row in reports}
    width = max(map(len, names.values()))
    print(f"{'':<{width}}  Hunter wins  95% interval     coven  Rituals  rounds")
    for row, report in reports.items():
        won, reasons = report.winners["hunter"], report.reasons
        print(
            f"{names[row]:<{width}}  {won.rate:>11.1%}  {_interval(won):<15}"
            f"{reasons['coven'].rate:>7.1%}{reasons['rituals'].rate:>9.1%}{report.mean_rounds:>8.1f}"
        )
    return None


def plot_reports(reports: Mapping[Row, Report], path: Path) -> None:
    """Table sizes share a row, if anything else differs."""
    varying = _varying(reports)
    across = ["towns"] if len(varying) > 1 and "towns" in varying else []
    down = [field for field in varying if field not in across]
    series: dict[str, list[Interval]] = {}
    for row, report in reports.items():
        won = report.winners["hunter"]
        series.setdefault(_name(row, across), []).append((won.rate, won.low, won.high))
    rows = [_name(row, down) for row in reports][:: len(series)]
    measure = "games that the Hunter wins, with 95% intervals"
    plot_intervals(path, _title(reports), rows, series, measure=measure, rates=True)


def _varying(rows: Iterable[Row]) -> list[str]:
    columns = zip(Row._fields, zip(*rows, strict=True), strict=True)
    return [field for field, values in columns if len(set(values)) > 1]


def _name(row: Row, fields: Iterable[str]) -> str:
    return ", ".join(row.labels()[field] for field in fields)


def _title(reports: Mapping[Row, Report]) -> str:
    row, report = next(iter(reports.items()))
    shared = _name(row, (field for field in Row._fields if field not in _varying(reports)))
    return f"{_games(report)} a match, seed {report.seed}" + (f": {shared}" if shared else "")


def _games(report: Report) -> str:
    return f"{report.games:,} game{'s' if report.games > 1 else ''}"


def _interval(rate: Rate) -> str:
    return f"{rate.low:.1%} to {rate.high:.1%}"


def _print_one(report: Report) -> None:
    def row(title: str, rate: Rate) -> None:
        print(f"{title:<18}{rate.count:>9,}{rate.rate:>8.1%}   {_interval(rate)}")

    towns = f"{report.options['towns']} {report.town} towns"
    print(f"{_games(report)}: a {report.hunter} Hunter against {towns}, seed {report.seed}\n")
    print(f"{'':<18}{'games':>9}{'rate':>8}   95% interval")
    row("The Hunter wins", report.winners["hunter"])
    row("  by captures", report.reasons["captures"])
    row("The towns win", report.winners["towns"])
    row("  by a coven", report.reasons["coven"])
    row("  by Rituals", report.reasons["rituals"])
    row("Stalemate", report.reasons["stalemate"])
    print(f"\nA game lasts {report.mean_rounds:.1f} rounds on average.")
