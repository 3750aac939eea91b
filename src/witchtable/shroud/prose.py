"""A player's Markdown as HTML. Raw HTML stays text, and no image is ever fetched."""

from functools import lru_cache

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True})
# In a story, an indented line is the start of a paragraph and not a block of code.
_MARKDOWN.enable("strikethrough").disable(["image", "code"])


@lru_cache(maxsize=512)
def prose_html(text: str) -> str:
    html: str = _MARKDOWN.render(text)
    return html
