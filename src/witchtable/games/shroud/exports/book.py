"""A story's fiction, set to be read like a book."""

from msgspec import Struct
from msgspec.structs import replace

from witchtable.core.game import Game
from witchtable.games.shroud.exports.manuscript import Part, Prose, manuscript_of
from witchtable.games.shroud.exports.typesetting import typeset
from witchtable.games.shroud.journal.prose import prose_html
from witchtable.games.shroud.journal.story import SceneMark
from witchtable.games.shroud.rules.view import View


class Book(Struct, frozen=True):
    title: str
    words: int
    scenes: list[SceneMark]
    blocks: list[Part]
    """The text of its prose is HTML."""


def book_of(game: Game[View]) -> Book:
    """Setting the prose is the slow part, so it is done here, where a worker can do it."""
    story = manuscript_of(game, fiction_only=True)
    blocks = [
        replace(each, text=prose_html(each.text, typeset)) if isinstance(each, Prose) else each
        for each in story.blocks
    ]
    return Book(story.title, story.words, story.scenes, blocks)
