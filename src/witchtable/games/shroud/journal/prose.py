"""A player's prose, read once for the page, the terminal, search and every export.

Markdown's blocks suit manuals: they turn a year or a line of dialogue into a list, and swallow
the line after a quotation. Here each line is what it looks like, whatever stands around it.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from html import escape
from itertools import filterfalse
from typing import Literal

from markdown_it.token import Token
from msgspec import Struct
from msgspec.structs import replace

from witchtable.core.words import harmless
from witchtable.games.shroud.journal.spans import (
    spans_html,
    spans_of,
    without_loose_names,
    words_of,
)

_LINE_ENDS = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_UNSEEN = re.compile(r"[\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")

_QUOTE_MARK = re.compile(r"^[ ]{0,3}>(?![_.:;=<])[ ]?", re.MULTILINE)  # but not a face, as in >_<
_APART = re.compile(
    rf"""^(?: (?P<quote>(?:{_QUOTE_MARK.pattern}.*\n)+)
    | ```[a-z]*\n(?P<code>(?:(?!```).*\n)+)```\n
    | [ \t]*+(?P<scene_break>[-*_])(?:[ \t]*+(?P=scene_break)){{2,}}+\n
    | [ ]{{0,3}}\#{{1,6}}[ \t]++(?P<heading>.+)\n
    | \n )""",
    re.VERBOSE | re.MULTILINE,
)
_CLOSING_HASHES = re.compile(r" #+$")
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_DEEPEST_QUOTE = 8
_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"
_HAS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_WORD = re.compile(rf"[{_UNSPACED}]{{1,2}}|[^\W_][^\s\u2014{_UNSPACED}]*")

Pass = Callable[[list[Token]], list[Token]]
"""Something done to each paragraph's spans once they are read, such as linking its names."""


class Passage(Struct, frozen=True):
    kind: Literal["paragraph", "heading", "code", "scene_break", "quote"]
    spans: list[Token] = []
    """Of a paragraph or a heading. An indent is made of no-break spaces."""
    code: str = ""
    quoted: list["Passage"] = []


def printable(text: str) -> str:
    """With plain line ends, no overrides of direction, and control characters spelled out."""
    if text.isprintable():  # nearly all text, and far quicker to find out
        return text
    return harmless(_UNSEEN.sub("", _LINE_ENDS.sub("\n", text)))


def passages_of(text: str, *passes: Pass, keeping_names: bool = False) -> list[Passage]:
    """A name that has no entry after the passes is plain words, unless names are to be kept."""
    passages = _read(text)
    for change in passes if keeping_names else (*passes, without_loose_names):
        passages = [_changed(passage, change) for passage in passages]
    return passages


@lru_cache(maxsize=16)
def _read(text: str) -> list[Passage]:
    """One save reads a paragraph several times. So a pass must copy any span that it changes."""
    if text[:1].isalnum() and text.isprintable():  # one line, which can open no other passage
        return [Passage("paragraph", spans_of(text.rstrip()))]
    lines = "".join(f"{line.rstrip()}\n" for line in printable(text).split("\n"))
    return list(_passages(lines, depth=0))


def _changed(passage: Passage, change: Pass) -> Passage:
    quoted = [_changed(each, change) for each in passage.quoted]
    return replace(passage, spans=change(passage.spans), quoted=quoted)


def _passages(lines: str, depth: int) -> Iterator[Passage]:
    start = 0
    for found in _APART.finditer(lines) if depth <= _DEEPEST_QUOTE else ():
        yield from _paragraph(lines[start : found.start()])
        start = found.end()
        if quote := found["quote"]:
            quoted = list(_passages(_QUOTE_MARK.sub("", quote), depth + 1))
            yield from [Passage("quote", quoted=quoted)] if quoted else _paragraph(quote)
        elif code := found["code"]:
            yield Passage("code", code=code[:-1])
        elif found["scene_break"]:
            yield Passage("scene_break")
        elif heading := found["heading"]:
            yield Passage("heading", spans_of(_CLOSING_HASHES.sub("", heading).strip()))
    yield from _paragraph(lines[start:])


def _paragraph(lines: str) -> Iterator[Passage]:
    if text := lines.strip("\n"):
        yield Passage("paragraph", spans_of(_INDENT.sub(_indent, text)))


def _indent(found: re.Match[str]) -> str:
    """One space is a slip."""
    return "" if found[0] == " " else "\xa0" * len(found[0].expandtabs(4))


@lru_cache(maxsize=512)
def prose_html(text: str, *passes: Pass) -> str:
    return "".join(_html(passage, ' dir="auto"') for passage in passages_of(text, *passes))


def _html(passage: Passage, direction: str = "") -> str:
    """A quotation takes its direction only from paragraphs that state none."""
    match passage.kind:
        case "paragraph":
            return f"<p{direction}>{spans_html(passage.spans)}</p>\n"
        case "heading":  # not a real one, which could pass for a scene's
            return f'<p class="heading"{direction}>{spans_html(passage.spans)}</p>\n'
        case "code":
            return f"<pre><code>{escape(passage.code)}</code></pre>\n"
        case "scene_break":
            return "<hr>\n"
        case "quote":
            return f"<blockquote{direction}>\n{''.join(map(_html, passage.quoted))}</blockquote>\n"


def plain_text(text: str, *passes: Pass) -> str:
    r"""The words as a reader sees them: a line for each line, and no markup.

    >>> plain_text("# Dusk\nShe *ran*, 2 * 3 [miles](https://example.org).")
    'Dusk\nShe ran, 2 * 3 miles.'
    """
    return words_of(spans_in(passages_of(text, *passes)))


def spans_in(passages: list[Passage]) -> Iterator[Token]:
    """All of their spans in one run, with a line break between passages."""
    for number, passage in enumerate(each for each in passages if each.kind != "scene_break"):
        if number:
            yield Token("softbreak", "br", 0)
        yield from passage.spans
        yield from spans_in(passage.quoted)
        if passage.code:
            yield Token("code_inline", "code", 0, content=passage.code)


def count_words(text: str) -> int:
    """Chinese and Japanese have no spaces, and about two characters to a word.

    >>> count_words("She *ran* -- twice."), count_words("古池や蛙")
    (3, 2)
    """
    pieces = text.split()  # most of which are letters alone, and so one word each
    is_spaced = text.isascii() or not _HAS_UNSPACED.search(text)
    rest = list(filterfalse(str.isalnum, pieces)) if is_spaced else pieces
    found = _WORD.finditer(" ".join(rest))  # other threads would wait for a whole `findall`
    return len(pieces) - len(rest) + sum(1 for _ in found)
