"""Sizing up a file before it is parsed: a parser spends time and memory before it objects."""

import re
from itertools import accumulate

from witchtable.core import limits

_PIECE = 250_000  # characters; between pieces, other threads get a turn
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_STEPS = dict(zip(b"[{]}", (1, 1, -1, -1), strict=True))
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""


def json_fault(text: str) -> str | None:
    """Why this is too much to parse, if it is. Whether it is valid is left to the parser."""
    values = depth = 0
    in_text, unfinished_escape = False, ""
    for start in range(0, len(text), _PIECE):
        piece = unfinished_escape + text[start : start + _PIECE]
        piece = piece.replace("\\\\", "").replace('\\"', "")
        unfinished_escape = "\\" if piece.endswith("\\") else ""
        parts = piece.split('"')
        bare = "".join(parts[in_text::2]).encode("ascii", "ignore")
        in_text ^= len(parts) % 2 == 0
        brackets = bare.translate(None, _NOT_BRACKETS)
        depths = list(accumulate(map(_STEPS.__getitem__, brackets), initial=depth))
        if max(depths) > limits.DEEPEST_NESTING:
            return f"is nested too deeply (the limit is {limits.DEEPEST_NESTING} levels)"
        depth = depths[-1]
        values += sum(map(bare.count, b",[{"))  # each value follows one of these
        if values > limits.MOST_RECORD_VALUES:
            return f"holds too many values (the limit is {limits.MOST_RECORD_VALUES:,})"
    return None


def has_deep_toml_key(text: str) -> bool:
    """The cost of `a.b.c...` grows with the square of its length."""
    return re.search(f"(?:{_KEY_PART}){{{limits.DEEPEST_NESTING}}}", text) is not None
