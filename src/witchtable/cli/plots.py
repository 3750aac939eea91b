"""Results as pictures. Needs the extra `plot`."""

import io
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from witchtable.core.errors import BadFile, BadOptions
from witchtable.core.files import write_bytes
from witchtable.core.words import how_to_install

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Interval = tuple[float, float, float]
"""An estimate, then the low and high ends of its 95% interval."""

_STAMPS = {".png": "Software", ".svg": "Date", ".pdf": "CreationDate"}
"""For each format, what is left out so that the same results make the same file."""
_INK, _PAPER = "#2b2118", "#fbf5e6"
_INKS = ("#8c2f39", "#2f6b4f", "#3b5b92", "#9a6a12")
_MARKS = "osD^"


def check_plottable(path: Path) -> None:
    """Before the games are played, so that nobody waits for a refusal."""
    if path.suffix.lower() not in _STAMPS:
        raise BadOptions(f"A plot's file must end in .png, .svg or .pdf, and {path} does not.")
    if path.is_dir() or not path.parent.is_dir():
        raise BadFile(f"{path} cannot be written: its folder is missing, or it is one.")
    if not find_spec("matplotlib"):
        raise BadOptions(f"Plots need matplotlib. {how_to_install('plot')}")


def plot_intervals(
    path: Path,
    title: str,
    rows: Sequence[str],
    series: Mapping[str, Sequence[Interval]],
    *,
    measure: str,
    rates: bool,
) -> None:
    """A row for each thing tried, with a dot and its interval for each series."""
    axes = blank(title, measure, 1.5 + len(rows) * (0.2 + 0.12 * len(series)))
    for number, (name, intervals) in enumerate(series.items()):
        shift = (number - (len(series) - 1) / 2) * 0.7 / len(series)
        axes.errorbar(
            [middle for middle, _, _ in intervals],
            [row + shift for row in range(len(rows))],
            xerr=[[m - low for m, low, _ in intervals], [high - m for m, _, high in intervals]],
            fmt=_MARKS[number % len(_MARKS)],
            color=_INKS[number % len(_INKS)],
            label=name,
        )
    axes.set_yticks(range(len(rows)), rows, parse_math=False)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.set_xlim(0, 1 if rates else None)
    if rates:
        axes.xaxis.set_major_formatter("{x:.0%}")
        axes.axvline(0.5, color=_INK, linewidth=0.8, linestyle=":")
    if len(series) > 1:
        axes.legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))
    save(axes, path)


def blank(title: str, across: str, height: float, width: float = 7.5) -> "Axes":
    from matplotlib.figure import Figure

    axes = Figure((width, height), dpi=130, layout="constrained", facecolor=_PAPER).subplots()
    axes.set(facecolor=_PAPER, xlabel=across, axisbelow=True)
    axes.set_title(title, color=_INK, fontsize=11, parse_math=False, wrap=True)
    axes.grid(color=_INK, alpha=0.12)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def save(axes: "Axes", path: Path) -> None:
    drawn, figure = io.BytesIO(), axes.get_figure(root=True)
    assert figure
    figure.savefig(
        drawn, format=path.suffix[1:].lower(), metadata={_STAMPS[path.suffix.lower()]: None}
    )
    write_bytes(path, drawn.getvalue())
