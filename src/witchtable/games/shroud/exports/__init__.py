"""A story as a document to keep or share.

The formats are imported late, since a story's page needs only its title from this package.
"""

from collections.abc import Callable
from typing import Literal

from witchtable.core.game import Game, record_id_in
from witchtable.games.shroud.exports.manuscript import manuscript_of
from witchtable.games.shroud.journal.for_readers import readers_record
from witchtable.games.shroud.rules.view import View

Format = Literal["markdown", "html", "lonelog"]


def export(
    game: Game[View], form: Format, *, fiction_only: bool, art: Callable[[str], bytes]
) -> str:
    """The whole document. `art` gives a card's SVG by its code."""
    from witchtable.games.shroud.exports.html import as_html
    from witchtable.games.shroud.exports.lonelog import as_lonelog
    from witchtable.games.shroud.exports.markdown import as_markdown

    manuscript = manuscript_of(game, fiction_only=fiction_only)
    match form:
        case "markdown":
            return as_markdown(manuscript)
        case "html":
            return as_html(manuscript, art)
        case "lonelog":
            return as_lonelog(manuscript)


def export_folder(game: Game[View], *, fiction_only: bool) -> bytes:
    """A zipped folder for Obsidian."""
    from witchtable.games.shroud.exports.obsidian import as_obsidian

    manuscript = manuscript_of(game, fiction_only=fiction_only)
    record = "" if fiction_only else readers_record(game)
    return as_obsidian(manuscript, record, record_id_in(game))
