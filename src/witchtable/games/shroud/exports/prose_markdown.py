"""Prose, written again as Markdown that other programs read as our page does."""

import re
import unicodedata
from textwrap import indent

from markdown_it.token import Token

from witchtable.games.shroud.exports.escaping import escaped
from witchtable.games.shroud.journal.prose import Pass, Passage, passages_of

# Renderers disagree about where code ends, so code with any sign in it is written as text.
_PLAIN_CODE = re.compile(r"\w[\w .,'/()+-]*(?<! )")
_PLAIN_ADDRESS = re.compile(r"https?://[\w./?#&=%~+-]*[\w/]", re.ASCII)
_RISKY_IN_LINK = re.compile(r'[\\()"]|&(?=#?\w+;)')
_INDENT = re.compile("^\xa0+", re.MULTILINE)
_STYLES = ("em", "strong", "s")


def prose_markdown(text: str, *passes: Pass) -> str:
    """It cannot run, fetch, or reach past its own end."""
    return _passages(passages_of(text, *passes))


def _passages(passages: list[Passage]) -> str:
    return "\n\n".join(map(_passage, passages))


def _passage(passage: Passage) -> str:
    match passage.kind:
        case "paragraph":
            return _INDENT.sub(lambda found: "&nbsp;" * len(found[0]), _spans(passage.spans))
        case "heading":  # only the export's own headings divide it
            return f"**{_spans([span for span in passage.spans if span.tag != 'strong'])}**"
        case "code":  # indented, since a fence could pass for Lonelog
            return indent(passage.code, "    ")
        case "scene_break":  # dashes could open front matter
            return "***"
        case "quote":
            lines = _passages(passage.quoted).split("\n")
            return "\n".join(f"> {line}" if line else ">" for line in lines)


def _spans(spans: list[Token]) -> str:
    parts: list[str] = []
    links: list[int] = []
    for at, span in enumerate(spans):
        if span.type in ("link_open", "wikilink") and parts and parts[-1].endswith("!"):
            parts[-1] = parts[-1][:-1] + "\\!"  # or it would be an image
        if span.type == "wikilink":
            parts.append(span.content)
        elif span.type == "link_open":
            links.append(at)
            parts.append("[")
        elif span.type == "link_close":
            start = links.pop()
            address = spans[start].attrs["href"]
            if at == start + 2 and _is_bare(spans[start], spans[start + 1].content):
                parts[start:] = ["<", str(address), ">"]
            else:
                parts.append(f"]({_target(spans[start])})")
        elif span.tag == "br":
            parts.append("  \n")
        elif span.tag in _STYLES:
            parts.append(span.markup)
        elif span.tag == "code" and _PLAIN_CODE.fullmatch(span.content):
            parts.append(f"`{span.content}`")
        else:
            parts.append(escaped(span.content, opens_line=not at or spans[at - 1].tag == "br"))
    _free_marks(spans, parts)
    return "".join(parts)


def _is_bare(link: Token, text: str) -> bool:
    return link.attrs == {"href": text} and bool(_PLAIN_ADDRESS.fullmatch(text))


def _target(link: Token) -> str:
    address, *title = (_RISKY_IN_LINK.sub(r"\\\g<0>", str(each)) for each in link.attrs.values())
    return f'{address} "{" ".join(title[0].split())}"' if title else address


def _free_marks(spans: list[Token], parts: list[str]) -> None:
    """CommonMark ignores a mark between punctuation and a letter, as in `は**「`.

    It takes a letter that is written as its number for punctuation, and shows it as the letter.
    """
    for step, inner, outer in ((1, 0, -1), (-1, -1, 0)):  # opening marks, then closing ones
        for at in range(1, len(spans) - 1)[::-step]:
            if spans[at].tag not in _STYLES or spans[at].nesting != step:
                continue
            inside, outside = at, parts[at - step]
            while spans[inside].tag in _STYLES and parts[inside][0] == parts[at][0]:
                inside += step
            if _is_letter(outside[outer]) and not _is_letter(parts[inside][inner]):
                number = f"&#{ord(outside[outer])};"
                parts[at - step] = outside[:-1] + number if step > 0 else number + outside[1:]


def _is_letter(char: str) -> bool:
    return unicodedata.category(char)[0] not in "PSZ" and not char.isspace()
