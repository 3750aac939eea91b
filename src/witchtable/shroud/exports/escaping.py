"""Anyone's text, made safe to set in a Markdown file.

The file will meet renderers that allow raw HTML, and they disagree about where code begins and
ends. So whatever is dangerous is defused wherever it stands, even in code, and nothing else is.
"""

import re

from markdown_it import MarkdownIt

from witchtable.core.words import harmless

_LINE_ENDS = re.compile(r"\r\n?|[\u2028\u2029]")
_NOT_CHARACTERS = re.compile(r"[\ufeff\ufffe\uffff]")

_INLINE = re.compile(
    r"""[\\`*\[\]~] | (?<![^\W_])_ | _(?![^\W_]) | &(?=\#?\w+;) | (?<=[%$])[%$]
    | ^[-+>#=] | \#$""",
    re.VERBOSE,
)
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_ANGLE = re.compile(r"<(?=[A-Za-z/!?]|[^\s<@]*@)")

_TAG = re.compile(r"(?<!\\)((?:\\\\)*+)\\?<(?=[A-Za-z/!?])(?!https?://[^\s<>]*>)")
# Where a backslash spoils an image, a link that is not to the web, a link's definition,
# Pandoc's attributes, or the comments and formulas that some editors let run on for pages.
_SEAMS = re.compile(
    r"(?<=!)(?=\[) | (?<=\])(?=[:{]|\((?!https?://|mailto:)) | (?<=%)(?=%) | (?<=\$)(?=\$)",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_MARGIN = re.compile(r"(?:[ \t>]|(?:[-+*]|[0-9]{1,9}[.)])[ \t]++(?=.))*+")
_RULE = re.compile(r"([ \t>]*+)(?:-[ \t]*+){3,}+")
_UNDERLINE = re.compile(r"(?:-++|=++)[ \t]*+")
_INDENT = re.compile(r"^(?: {4}| *\t)", re.MULTILINE)
_FENCE = re.compile(r"`{3,}|~{3,}")
_HEADING = re.compile(r"#{1,6}(?:[ \t]+|$)")

_BLOCKS = MarkdownIt("commonmark", {"html": False}).disable("inline")


def printable(text: str) -> str:
    """With plain line ends, and control characters spelled out."""
    return harmless(_NOT_CHARACTERS.sub("", _LINE_ENDS.sub("\n", text)))


def flat(text: str) -> str:
    return " ".join(printable(text).split())


def literal(text: str) -> str:
    r"""One line of Markdown that reads just as the text does.

    >>> print(literal("Nell's *own* <b> & 1 < 2"))
    Nell's \*own\* &lt;b> & 1 < 2
    """
    escaped = _INLINE.sub(r"\\\g<0>", flat(text))
    return _ANGLE.sub("&lt;", _NUMBERED.sub(r"\1\\\2", escaped))


def contained(prose: str) -> str:
    """A player's Markdown, unable to run, fetch, or reach past its own end."""
    lines = _without_fences(_unindented(printable(prose)))
    text = "\n".join(map(_contained_line, lines)).rstrip().lstrip("\n")
    return _SEAMS.sub(r"\\", _TAG.sub(r"\1&lt;", text))


def _unindented(text: str) -> str:
    r"""An indented paragraph is prose here, as it is on the page, and not code.

    >>> _unindented("Dusk.\n\n\tIt was late.")
    'Dusk.\n\nIt was late.'
    """
    lines = text.split("\n")
    for token in _BLOCKS.parse(text) if _INDENT.search(text) else ():
        if token.type == "code_block" and token.level == 0 and token.map:
            lines[slice(*token.map)] = map(str.lstrip, lines[slice(*token.map)])
    return "\n".join(lines)


def _without_fences(text: str) -> list[str]:
    """Code is indented instead, which needs no closing and cannot pass for Lonelog."""
    lines = text.split("\n")
    if _FENCE.search(text):
        for token in reversed(_BLOCKS.parse(text)):
            if token.type == "fence" and token.level == 0 and token.map:
                code = [f"    {line}".rstrip() for line in token.content.splitlines()]
                lines[token.map[0] : token.map[1]] = ["", *code, ""]
    return lines


def _contained_line(line: str) -> str:
    if rule := _RULE.fullmatch(line):  # dashes could underline a heading, or open front matter
        return f"{rule[1]}***"
    margin = found[0] if (found := _MARGIN.match(line)) else ""
    rest = line[len(margin) :]
    if _UNDERLINE.fullmatch(rest):
        return f"{margin}\\{rest}"
    if fence := _FENCE.match(rest):
        return margin + "".join(f"\\{mark}" for mark in fence[0]) + rest[fence.end() :]
    if heading := _HEADING.match(rest):  # only the export's own headings divide it
        words = rest[heading.end() :].strip().rstrip("#").strip()
        if not words:
            return f"{margin}\\{rest}"
        return f"{margin}**{words}**" if margin else f"\n**{words}**\n"
    return line
