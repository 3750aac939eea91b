"""A player's Markdown as HTML. Raw HTML stays text, and no image is ever fetched."""

from functools import lru_cache

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True})
_MARKDOWN.enable("strikethrough").disable("image")


@lru_cache(maxsize=512)
def prose_html(text: str) -> str:
    html: str = _MARKDOWN.render(text)
    return html
