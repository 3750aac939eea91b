"""Everything that the terminal shows. Text is always printed as text, never read as markup."""

import shutil
import sys
import time
from collections.abc import Iterable, Sequence

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from witchtable.core.rules import Ruling
from witchtable.core.words import harmless

GOLD = "yellow"

_WIDEST = 100
_COLOURS = {
    r"\blove witch(es)?|\bPoison\b": "red",
    r"\bnature witch(es)?|\bWitchery\b": "green",
    r"\bcrystal witch(es)?|\bProphecy\b": "bright_blue",
    r"\bwild witch|\bFuel\b": GOLD,
    r"\bFake Witch": "cyan",
    r"\bRituals?\b|\bNeed\b": "magenta",
}


def plain(text: str, style: str = "") -> Text:
    return Text(harmless(text), style)


def coloured(text: str, style: str = "") -> Text:
    """With the names of cards and pools each in their colour."""
    line = plain(text, style)
    for pattern, colour in _COLOURS.items():
        line.highlight_regex(pattern, colour)
    return line


def grid(rows: Iterable[Sequence[RenderableType]]) -> Table:
    table = Table.grid(padding=(0, 2))
    rows = list(rows)
    for _ in rows[0][:-1] if rows else ():
        table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


class Screen:
    def __init__(self) -> None:
        self._console = Console(markup=False, highlight=False, emoji=False)
        self.interactive = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
        self.paced = self.interactive

    @property
    def width(self) -> int:
        """Measured each time, because the window may have been resized."""
        return min(shutil.get_terminal_size().columns, _WIDEST)

    def show(self, thing: RenderableType, indent: int = 0) -> None:
        self._console.width = self.width
        self._console.print(Padding(thing, (0, 0, 0, indent), expand=False) if indent else thing)

    def write(self, text: Text, indent: int = 0) -> None:
        """Wrapped here, since Rich's layout would take seconds over a long journal."""
        # A pipe gets whole lines, which suits whatever reads it.
        room = max(self.width - indent, 1) if self._console.is_terminal else sys.maxsize
        fits = text.cell_len <= room and text.plain.isprintable()
        segments = []
        for line in [text] if fits else text.wrap(self._console, room):
            segments += [Segment(" " * indent), *Text.assemble(line).render(self._console, "\n")]
        self._console.print(Segments(segments), crop=False)

    def say(self, text: str = "", style: str = "", aside: str = "") -> None:
        self.write(Text.assemble(coloured(text, style), (aside and f"  ({aside})", "dim")))

    def warn(self, text: str) -> None:
        self.write(plain(text, "bold red"))

    def heading(self, text: str) -> None:
        self.say()
        self.show(Rule(plain(text, f"bold {GOLD}"), style=GOLD))

    def sections(self, sections: Iterable[tuple[str, str]]) -> None:
        self.show(
            grid((plain(title, "bold"), coloured(text)) for title, text in sections), indent=2
        )

    def ruling(self, ruling: Ruling) -> None:
        title = Text.assemble((ruling.title, "bold"), (f"  {ruling.label}: {ruling.name}", "dim"))
        self.show(title, indent=2)
        self.show(coloured(ruling.text), indent=4)

    def pause(self, seconds: float) -> None:
        if self.paced and seconds:
            time.sleep(seconds)
