"""Making do with whichever encoding a terminal, a pipe or the environment has."""

import codecs
import io
import os
import sys
import unicodedata
from typing import BinaryIO

_NEAREST = "witchtable-nearest"
_PLAIN_MARKS = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")


def prepare_streams() -> None:
    """A character that cannot be shown or read must not end the game."""
    codecs.register_error(_NEAREST, _nearest_letters)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_NEAREST)
    if not isinstance(sys.stdin, io.TextIOWrapper):
        return
    sys.stdin.reconfigure(errors="replace")
    if not sys.stdin.isatty():
        sys.stdin = _PipedLines(sys.stdin.buffer, sys.stdin.encoding)
    elif codecs.lookup(sys.stdin.encoding).name == "ascii":
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")  # or a story loses its accents


def take_from_environment(name: str) -> str | None:
    """Removes the variable. Its letters are kept even where the locale knows only ASCII."""
    value = os.environ.pop(name, None)
    return value and _decode(os.fsencode(value), sys.getfilesystemencoding())


def _nearest_letters(error: UnicodeError) -> tuple[str, int]:
    """Zoë is shown as Zoe, and only what has no plain likeness as a question mark."""
    assert isinstance(error, UnicodeEncodeError)
    apart = unicodedata.normalize("NFKD", error.object[error.start : error.end])
    letters = "".join(char for char in apart if not unicodedata.combining(char))
    return letters.translate(_PLAIN_MARKS).encode("ascii", "replace").decode(), error.end


class _PipedLines(io.TextIOBase):
    """A file of answers is usually UTF-8, whatever the locale says, and above all on Windows."""

    def __init__(self, source: BinaryIO, fallback: str) -> None:
        self._source, self._fallback = source, fallback

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return _decode(self._source.readline(size), self._fallback).replace("\r\n", "\n")


def _decode(data: bytes, fallback: str) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode(fallback, "replace")
