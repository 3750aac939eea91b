"""Curly quotes, dashes and ellipses, for prose that is set like a book."""

import re

from markdown_it.token import Token

from witchtable.games.shroud.journal.spans import text_span

# Each pattern begins with its mark, and only then looks behind it, which is many times quicker.
_OPENS = r"{}(?<![^\s(\[\u2013\u2014\u2018\u201c-].)(?=[^\s,;:!?)])"
_QUOTES = (
    (re.compile(r"'(?<!\w')(?=(?i:tis|twas|em|til|\d0s)\b)"), "\u2019"),
    (re.compile(_OPENS.format('"')), "\u201c"),
    (re.compile(_OPENS.format("'")), "\u2018"),
    (re.compile('"(?<=\u2018")'), "\u201c"),
    (re.compile('"'), "\u201d"),
    (re.compile("'"), "\u2019"),
)
_MARKS = (
    (re.compile(r"--(?<!---)-?(?!-)"), "\u2014"),
    (re.compile(r"-(?<= -)(?= )"), "\u2013"),
    (re.compile(r"\.\.\.(?<!\.{4})(?!\.)"), "\u2026"),
)


def typeset(spans: list[Token]) -> list[Token]:
    """Which way a quotation mark curls depends on its neighbours, which may be in other spans."""
    texts = ["\n" if span.tag == "br" else span.content for span in spans]
    whole = "".join(texts)
    for pattern, mark in _QUOTES:
        whole = pattern.sub(mark, whole)
    done, start = [], 0
    for span, typed in zip(spans, texts, strict=True):
        text, start = whole[start : start + len(typed)], start + len(typed)
        if span.type == "text" and ("-" in text or "..." in text) and "://" not in text:
            for pattern, mark in _MARKS:
                text = pattern.sub(mark, text)
        done.append(text_span(text) if span.type == "text" and text != typed else span)
    return done
