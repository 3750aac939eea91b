"""a review's chances come true, within 7 points in each tenth; and it is ready within 10 s."""

import statistics
import time
from collections import defaultdict
from pathlib import Path

import witchtable
from tools.bench.matches import cunning_games
from witchtable.cli import plots
from witchtable.core.process_pool import cores, spread
from witchtable.games.covens.advice.review import review
from witchtable.games.covens.advice.review.charting import chart

PLOT = Path(__file__).parents[2] / "docs" / "pictures" / "calibration.png"
_ENOUGH_GAMES = 100
_REVIEWS = 30


def run() -> bool:
    records = cunning_games()
    tenths: dict[int, list[tuple[float, bool, int]]] = defaultdict(list)
    for game, (chances, won) in enumerate(spread(_rated, records, cores())):
        for chance in chances:
            tenths[min(9, int(chance * 10))].append((chance, won, game))
    points = []
    for tenth, rows in sorted(tenths.items()):
        chances, wins, games = zip(*rows, strict=True)
        rated, won = statistics.fmean(chances), statistics.fmean(wins)
        print(
            f"  {tenth * 10} to {tenth * 10 + 10}%: rated {rated:.1%}, won {won:.1%}, "
            f"in {len(rows):,} positions of {len(set(games)):,} games"
        )
        if len(set(games)) >= _ENOUGH_GAMES:
            points.append((rated, won))
    _plot(points, len(records))
    seconds = [_seconds_to_review(path) for path in records[:: len(records) // _REVIEWS]]
    print(f"  a review takes {statistics.median(seconds):.1f} s, and at most {max(seconds):.1f} s")
    return all(abs(rated - won) <= 0.07 for rated, won in points) and max(seconds) < 10


def _rated(path: Path) -> tuple[list[float], bool]:
    """The last step is left out, since by then the game is over."""
    game = witchtable.load(path)
    return [step.chance for step in chart(game)[:-1]], game.view(0).winner == "towns"


def _seconds_to_review(path: Path) -> float:
    began = time.process_time()
    review(witchtable.load(path))
    return time.process_time() - began


def _plot(points: list[tuple[float, float]], games: int) -> None:
    title = f"Rated and real chances, in {games:,} games between cunning bots"
    axes = plots.blank(title, "the towns' chance, as rated", height=5, width=5.4)
    axes.fill_between([0, 1], [-0.07, 0.93], [0.07, 1.07], color="#c9a227", alpha=0.2, lw=0)
    axes.plot([0, 1], [0, 1], color="#2b2118", linewidth=0.8)
    axes.plot(*zip(*points, strict=True), "o", color="#8c2f39")
    axes.legend(["within 7 points", "perfect", "each tenth"], frameon=False)
    axes.set(xlim=(0, 1), ylim=(0, 1), ylabel="how often the towns went on to win")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:.0%}")
    plots.save(axes, PLOT)
