"""The markup within a paragraph: emphasis, code, names and links to the web. All else is text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.rules_inline import StateInline, backtick, emphasis, escape, link, strikethrough
from markdown_it.token import Token

# As in Obsidian, `[[Nell#Childhood|the girl]]` names Nell, and a table wants its pipe escaped.
BRACKETS = re.compile(r"\[\[(?P<typed>[^\[\]|\n]+?)(?:\\?\|(?P<shown>[^\[\]\n]*))?\]\]")
_PART = re.compile(r"(?<=[^\s\\])#.")  # but not in "Room #5" or "C#"
_SIGNS = re.compile(r"[\0\r\n\\`~*_\[<]")
"""A text with none of these has no markup, and is spared the parser."""
_WIDE = frozenset("WFH")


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
        if state.src[start] not in "*_~" or not rule(state, silent):
            return False
        before = state.src[start - 1 : start] or " "
        after = state.src[state.pos : state.pos + 1] or " "
        widths = map(unicodedata.east_asian_width, (before, after))
        if state.src[start] != "_" and not _WIDE.isdisjoint(widths):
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


def _link(state: StateInline, silent: bool) -> bool:
    """Seeking the end of one is slow, and most brackets are those of a name."""
    return state.env["may_link"] and link(state, silent)


def _name(state: StateInline, silent: bool) -> bool:
    """It is silent while the end of a link to the web is sought, and must not hide that end."""
    found = None if silent else BRACKETS.match(state.src, state.pos, state.posMax)
    if not found or not (typed := found["typed"].strip()):
        return False
    state.push("name", "", 0).meta = {"typed": typed, "shown": (found["shown"] or "").strip()}
    state.pos = found.end()
    return True


@lru_cache(maxsize=256)
def _name_spans(typed: str, shown: str) -> list[Token]:
    """One link cannot hold another, so an address in a name is only words."""
    name = spans_of(typed[: part.start()] if (part := _PART.search(typed)) else typed)
    meta = {"typed": typed, "name": " ".join(words_of(name).split())}
    words = (span for span in (spans_of(shown) if shown else name) if span.tag != "a")
    return [Token("name_open", "a", 1, meta=meta), *words, Token("name_close", "a", -1)]


_MARKDOWN = _Markdown("zero", {"breaks": True})
_MARKDOWN.enable(
    ["newline", "escape", "backticks", "strikethrough", "emphasis", "link", "autolink"]
)
_MARKDOWN.inline.ruler.after("link", "name", _name)
_MARKDOWN.inline.ruler.at("link", _link)
_MARKDOWN.inline.ruler.at("escape", _escape)
_MARKDOWN.inline.ruler.at("backticks", _code)
_MARKDOWN.inline.ruler.at("emphasis", _without_spaces(emphasis.tokenize))
_MARKDOWN.inline.ruler.at("strikethrough", _without_spaces(strikethrough.tokenize))


def _name_html(_: object, spans: list[Token], at: int, *__: object) -> str:
    place = spans[at].meta["place"]
    return f'<a class="name" href="#note-{place}" data-subject="{place}">'


_MARKDOWN.add_render_rule("name_open", _name_html)


def text_span(text: str) -> Token:
    return Token("text", "", 0, content=text)


def spans_of(text: str) -> list[Token]:
    """Text, code and line breaks, between the marks around each style, name and link."""
    if text and not _SIGNS.search(text):
        return [text_span(text)]
    spans: list[Token] = []
    for span in _MARKDOWN.parseInline(text, {"may_link": "](" in text})[0].children or ():
        if span.type == "link_close" and spans[-1].type == "link_open":  # or nothing would show
            spans.append(text_span(str(spans[-1].attrs["href"])))
        if span.type == "name":
            spans += _name_spans(**span.meta)
        elif span.content or span.type != "text":
            spans.append(span)
    return spans


def without_loose_names(spans: list[Token]) -> list[Token]:
    """A name that no pass has given an entry is just its words."""
    kept: list[Token] = []
    is_loose = False
    for span in spans:
        if span.type == "name_open":
            is_loose = span.meta.get("place") is None
        if span.type == "text" and kept and kept[-1].type == "text":
            kept[-1] = text_span(kept[-1].content + span.content)
        elif not (is_loose and span.type in ("name_open", "name_close")):
            kept.append(span)
    return kept


def words_of(spans: Iterable[Token]) -> str:
    return "".join(["\n" if span.tag == "br" else span.content for span in spans])


def spans_html(spans: list[Token]) -> str:
    drawn: str = _MARKDOWN.renderer.render(spans, _MARKDOWN.options, {})
    return drawn
