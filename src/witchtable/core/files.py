"""Reading text as people really save it, and writing it without ever leaving half a file."""

import json
import os
import secrets
from pathlib import Path

from witchtable.core.errors import BadFile
from witchtable.core.file_kinds import HEAD, PLAIN_TEXT, Kind, expecting, kind_of, wrong_kind
from witchtable.core.limits import MEGABYTE

CURLY_QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"
"""What word processors and phones put in place of the straight ones, in various languages."""


def read_bytes(path: str | os.PathLike[str], limit: int, wanted: Kind) -> bytes:
    try:
        with Path(path).open("rb") as file:
            # A pipe reports no size, so the read is bounded as well.
            size = os.fstat(file.fileno()).st_size
            data = file.read(HEAD if size > limit else limit + 1)
    except OSError as error:
        raise BadFile(f"The file cannot be read: {_reason(error)}.") from None
    if max(size, len(data)) > limit:
        raise BadFile(too_large(data, limit, wanted))
    return data


def read_text(path: str | os.PathLike[str], limit: int) -> str:
    with expecting(data := read_bytes(path, limit, PLAIN_TEXT), PLAIN_TEXT):
        return decode(data)


def head_of(path: Path) -> bytes:
    """Enough to tell a file's kind, or nothing if it cannot be read."""
    try:
        with path.open("rb") as file:
            return file.read(HEAD)
    except OSError:
        return b""


def check_size(data: bytes | str, limit: int, wanted: Kind) -> None:
    if len(data) > limit:
        raise BadFile(too_large(data, limit, wanted))


def too_large(head: bytes | str, limit: int, *wanted: Kind) -> str:
    """Most files that are too large are photographs or the like, picked by mistake."""
    size = f"The file is larger than the limit of {limit / MEGABYTE:g} MB."
    if kind_of(head) in wanted:
        return size
    return f"{size} {wrong_kind(head, *wanted) or wanted[0].source}"


def decode(data: bytes | str) -> str:
    """Text in UTF-8, UTF-16 or UTF-32, with any line ends, as one clean string."""
    text = data if isinstance(data, str) else _decode_bytes(data)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decode_bytes(data: bytes) -> str:
    encoding = json.detect_encoding(data)  # TOML begins with an ASCII character too
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        name = encoding.removesuffix("-sig").upper()
        raise BadFile(f"Line {line} is not {name} text. Save the file as UTF-8.") from None


def write_text(path: str | os.PathLike[str], text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace the file in one step, so that a crash leaves the old one or the new."""
    target = Path(path)
    try:
        if target.exists() and not target.is_file():  # a device or pipe must not be replaced
            target.write_bytes(data)
        else:
            _replace(target.resolve(), data)
    except OSError as error:
        raise BadFile(f"{target} cannot be written: {_reason(error)}.") from None


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadFile(f"The folder {path} cannot be made: {_reason(error)}.") from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{secrets.token_hex(6)}.draft")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
