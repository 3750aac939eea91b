"""The markup within a paragraph: emphasis, code and links to the web. All else is text."""

import html
import unicodedata

from markdown_it import MarkdownIt
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.rules_inline import StateInline, backtick, emphasis, escape, strikethrough
from markdown_it.token import Token


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        """So `[Guard](shouting)` keeps both of its words."""
        return url.lower().startswith(("http://", "https://", "mailto:"))


def _without_spaces(rule: RuleFuncInlineType) -> RuleFuncInlineType:
    """CommonMark wants a space outside `**「…」**`, where Chinese, Japanese and Korean have none.

    This is the amendment at https://github.com/tats-u/markdown-cjk-friendly.
    """

    def amended(state: StateInline, silent: bool) -> bool:
        start, known = state.pos, len(state.delimiters)
        if not rule(state, silent):
            return False
        before = state.src[start - 1 : start] or " "
        after = state.src[state.pos : state.pos + 1] or " "
        widths = {unicodedata.east_asian_width(char) for char in (before, after)}
        if state.src[start] != "_" and widths & {"W", "F", "H"}:
            for mark in state.delimiters[known:]:
                mark.open, mark.close = not after.isspace(), not before.isspace()
        return True

    return amended


def _code(state: StateInline, silent: bool) -> bool:
    """After a letter, a backtick is someone's apostrophe."""
    before = state.src[state.pos - 1 : state.pos]
    return not (before.isascii() and before.isalpha()) and backtick(state, silent)


def _escape(state: StateInline, silent: bool) -> bool:
    """Every line end is a break already, so a backslash before one is text."""
    return not state.src.startswith("\\\n", state.pos) and escape(state, silent)


_MARKDOWN = _Markdown("zero", {"breaks": True})
_MARKDOWN.enable(
    ["newline", "escape", "backticks", "strikethrough", "emphasis", "link", "autolink"]
)
_MARKDOWN.inline.ruler.at("escape", _escape)
_MARKDOWN.inline.ruler.at("backticks", _code)
_MARKDOWN.inline.ruler.at("emphasis", _without_spaces(emphasis.tokenize))
_MARKDOWN.inline.ruler.at("strikethrough", _without_spaces(strikethrough.tokenize))


def _name_html(_: object, spans: list[Token], at: int, *__: object) -> str:
    place, name = spans[at].meta["place"], html.escape(spans[at].content)
    return f'<a class="name" href="#note-{place}" data-subject="{place}">{name}</a>'


_MARKDOWN.add_render_rule("name", _name_html)


def spans_of(text: str) -> list[Token]:
    """Text, code and line breaks, between the marks that open and close each style and link."""
    spans: list[Token] = []
    for span in _MARKDOWN.parseInline(text)[0].children or ():
        if span.type == "link_close" and spans[-1].type == "link_open":  # or nothing would show
            spans.append(Token("text", "", 0, content=str(spans[-1].attrs["href"])))
        if span.content or span.type != "text":
            spans.append(span)
    return spans


def spans_html(spans: list[Token]) -> str:
    drawn: str = _MARKDOWN.renderer.render(spans, _MARKDOWN.options, {})
    return drawn
