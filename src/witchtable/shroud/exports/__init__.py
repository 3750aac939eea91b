"""A story as a document to keep or share."""

from collections.abc import Callable
from html import escape
from typing import Literal

from witchtable.core.game import Game
from witchtable.core.notes import Wrote
from witchtable.core.words import harmless
from witchtable.shroud.narration import narrate
from witchtable.shroud.view import View

Format = Literal["markdown", "html", "lonelog"]


def export(
    game: Game[View], form: Format, *, fiction_only: bool, art: Callable[[str], bytes]
) -> str:
    """The whole document. `art` gives a card's SVG by its code."""
    told = (narrate(e) for e in game.events() if isinstance(e, Wrote) or not fiction_only)
    text = escape(harmless("\n\n".join(told)), quote=False)
    return f'<!doctype html>\n<meta charset="utf-8">\n<pre>{text}</pre>\n'
