"""A story as a document to keep or share."""

from collections.abc import Callable
from typing import Literal

from witchtable.core.game import Game, record_id_in
from witchtable.games.shroud.exports.html import as_html
from witchtable.games.shroud.exports.lonelog import as_lonelog
from witchtable.games.shroud.exports.manuscript import manuscript_of
from witchtable.games.shroud.exports.markdown import as_markdown
from witchtable.games.shroud.exports.obsidian import as_obsidian
from witchtable.games.shroud.journal.story import story_of
from witchtable.games.shroud.rules.view import View

Format = Literal["markdown", "html", "lonelog"]


def export(
    game: Game[View], form: Format, *, fiction_only: bool, art: Callable[[str], bytes]
) -> str:
    """The whole document. `art` gives a card's SVG by its code."""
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
    manuscript = manuscript_of(game, fiction_only=fiction_only)
    subjects = story_of(game.timeline()).subjects
    record = "" if fiction_only else game.record()
    return as_obsidian(manuscript, subjects, record, record_id_in(game))
