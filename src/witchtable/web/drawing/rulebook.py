"""How to play, as a page. Its text is the Markdown in each game's folder, which the docs copy."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markupsafe import Markup

from witchtable.core import registry
from witchtable.core.catalogue import GAMES
from witchtable.core.rules import Ruling

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_RULING_LINK = re.compile(r'<a href="rulings\.md(?:#([\w-]+))?">')
_MARKED_LINK = Markup(
    '<a data-source="{0.source}" href="{1}/rulings#{0.name}" title="{0.label}: {0.title}">'
)


class Chapter(NamedTuple):
    name: str
    title: str
    html: Markup
    rulings: list[Ruling]
    """Those that it links to."""


def rulebook_of(game: str) -> Path:
    return registry.folder_of(game) / "web/how_to_play.md"


@cache
def rulebook(game: str, base: str) -> list[Chapter]:
    """The first chapter is the introduction, under the title of the whole."""
    text = rulebook_of(game).read_text("utf-8")
    rulings = {ruling.name: ruling for ruling in GAMES[game].rulings}

    def link(found: re.Match[str]) -> str:
        if ruling := rulings.get(found[1]):
            return _MARKED_LINK.format(ruling, base)
        return Markup('<a href="{}/rulings#{}">').format(base, game)

    def chapter(part: str) -> Chapter:
        title, _, body = part.partition("\n")
        html = _MARKDOWN.render(body)
        cited = [rulings[name] for name in dict.fromkeys(_RULING_LINK.findall(html)) if name]
        name = title.lower().replace(" ", "-")
        return Chapter(name, title, Markup(_RULING_LINK.sub(link, html)), cited)

    return list(map(chapter, re.split(r"^##? ", text, flags=re.MULTILINE)[1:]))
