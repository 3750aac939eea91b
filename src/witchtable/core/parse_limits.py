"""Sizing up a file before it is parsed: a parser spends time and memory before it objects."""

import re
from collections.abc import Iterator
from itertools import accumulate

from witchtable.core import limits

_PIECE = 250_000  # characters; between pieces, other threads get a turn
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_STEPS = dict(zip(b"[{]}", (1, 1, -1, -1), strict=True))
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_TOML_TEXT = "|".join(
    (
        r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}',
        r"'''(?:[^']|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]|\\.)*+"?',
        r"'[^'\n]*+'?",
        r"#.*",
    )
)


def json_fault(text: str) -> str | None:
    """Why this is too much to parse, if it is. Whether it is valid is left to the parser."""
    values = depth = 0
    for bare in _outside_strings(text):
        brackets = bare.translate(None, _NOT_BRACKETS)
        depths = list(accumulate(map(_STEPS.__getitem__, brackets), initial=depth))
        if max(depths) > limits.DEEPEST_NESTING:
            return f"is nested too deeply (the limit is {limits.DEEPEST_NESTING} levels)"
        depth = depths[-1]
        values += _values_in(bare)
        if values > limits.MOST_RECORD_VALUES:
            return f"holds too many values (the limit is {limits.MOST_RECORD_VALUES:,})"
    return None


def count_values(text: str) -> int:
    """As `json_fault` counts them, so that a writer can keep to what a reader will take.

    >>> count_values('{"a": [1, 2], "b": "[3, 4]"}')
    4
    """
    return sum(map(_values_in, _outside_strings(text)))


def encoded(text: str) -> bytes:
    """The same as `text.encode()`, during which no other thread would get a turn.

    >>> encoded("é" * 300_000) == "é".encode() * 300_000
    True
    """
    return b"".join([text[at : at + _PIECE].encode() for at in range(0, len(text), _PIECE)])


def _values_in(bare: bytes) -> int:
    return sum(map(bare.count, b",[{"))  # each value follows one of these


def _outside_strings(text: str) -> Iterator[bytes]:
    in_text, unfinished_escape = False, ""
    for start in range(0, len(text), _PIECE):
        piece = unfinished_escape + text[start : start + _PIECE]
        piece = piece.replace("\\\\", "").replace('\\"', "")
        unfinished_escape = "\\" if piece.endswith("\\") else ""
        parts = piece.split('"')
        yield "".join(parts[in_text::2]).encode("ascii", "ignore")
        in_text ^= len(parts) % 2 == 0


def has_deep_toml_key(text: str) -> bool:
    """The cost of `a.b.c...` grows with the square of its length. A text may have many stops."""
    deep_key = f"(?:{_KEY_PART}){{{limits.DEEPEST_NESTING}}}"
    return any(found[1] for found in re.finditer(f"({deep_key})|{_TOML_TEXT}", text))
