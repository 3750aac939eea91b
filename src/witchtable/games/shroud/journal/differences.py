"""One wording of a text as HTML, with the words marked that another wording lacks."""

import re
from difflib import SequenceMatcher
from functools import lru_cache, partial
from itertools import groupby

from markdown_it.token import Token

from witchtable.games.shroud.journal.prose import Pass, passages_of, prose_html
from witchtable.games.shroud.journal.spans import spans_html, text_span, words_of

_PIECE = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]\s*|[^\s\u3040-\u30ff\u3400-\u9fff]+\s*|\s+")
_MOST_COMPARED = 500
"""In words. Comparing takes time by their square, so a longer difference is marked whole."""


def _mark(flags_of: dict[str, bytes], spans: list[Token]) -> list[Token]:
    """For the words of each passage, `flags_of` has the characters that are to be marked."""
    words = words_of(spans)
    flags = iter(flags_of.get(words, bytes(len(words))))
    marked: list[Token] = []
    for span in spans:
        own = [(next(flags), char) for char in words_of([span])]
        if span.type != "text":
            marked += _marked(span, bool(span.content) and any(flag for flag, _ in own))
            continue
        for flag, run in groupby(own, key=lambda each: each[0]):
            marked += _marked(text_span("".join(char for _, char in run)), bool(flag))
    return marked


def _marked(span: Token, differs: bool) -> list[Token]:
    opening, closing = Token("mark_open", "mark", 1), Token("mark_close", "mark", -1)
    return [opening, span, closing] if differs else [span]


@lru_cache(maxsize=128)
def marked_prose(text: str, other: str, linker: Pass) -> str:
    if not other:
        return prose_html(text, linker)
    return prose_html(text, linker, _marking(_runs(text, linker), _runs(other, linker)))


def marked_words(text: str, other: str) -> str:
    """The same for a text that has no markup.

    >>> marked_words("Keeps <bees> and goats", "Keeps goats")
    'Keeps <mark>&lt;bees&gt; and</mark> goats'
    """
    spans = [text_span(text)]
    return spans_html(_marking([text], [other or text])(spans))


def _runs(text: str, linker: Pass) -> list[str]:
    runs: list[str] = []

    def note(spans: list[Token]) -> list[Token]:
        runs.append(words_of(spans))
        return spans

    passages_of(text, linker, note)
    return runs


def _marking(runs: list[str], others: list[str]) -> Pass:
    pieces = [_PIECE.findall(run) for run in runs]
    own = [each.strip() for run in pieces for each in run]
    differs = _lacking(own, [each.strip() for run in others for each in _PIECE.findall(run)])
    marked, at = dict[str, bytes](), 0
    for run, words in zip(runs, pieces, strict=True):
        flags = bytearray()
        for number, word in enumerate(words, 1):
            goes_on = number < len(words) and differs[at] and differs[at + 1]
            flags += bytes([differs[at]] * len(own[at]) + [goes_on] * (len(word) - len(own[at])))
            at += 1
        marked.setdefault(run, bytes(flags))
    return partial(_mark, marked)


def _lacking(words: list[str], others: list[str]) -> list[bool]:
    start = _shared(words, others)
    end = _shared(words[start:][::-1], others[start:][::-1])
    middle, other = words[start : len(words) - end], others[start : len(others) - end]
    differs = [True] * len(middle)
    if max(len(middle), len(other)) <= _MOST_COMPARED:
        for at, _, size in SequenceMatcher(None, middle, other).get_matching_blocks():
            differs[at : at + size] = [False] * size
    return [False] * start + differs + [False] * end


def _shared(one: list[str], other: list[str]) -> int:
    unlike = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unlike, min(len(one), len(other)))
