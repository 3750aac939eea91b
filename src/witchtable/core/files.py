"""Reading text as people really save it, and writing it without ever leaving half a file."""

import codecs
import os
import secrets
from pathlib import Path

from witchtable.core.errors import BadFile
from witchtable.core.limits import MEGABYTE

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark is the start of this one
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: str | os.PathLike[str], limit: int) -> bytes:
    try:
        with Path(path).open("rb") as file:
            # A pipe reports no size, so the read is bounded as well.
            check_size(os.fstat(file.fileno()).st_size, limit)
            data = file.read(limit + 1)
    except OSError as error:
        raise BadFile(f"The file cannot be read: {_reason(error)}.") from None
    check_size(len(data), limit)
    return data


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise BadFile(f"The file is larger than the limit of {limit / MEGABYTE:g} MB.")


def decode(data: bytes | str) -> str:
    """Text in UTF-8, UTF-16 or UTF-32, with any line ends, as one clean string."""
    text = data if isinstance(data, str) else _decode_bytes(data)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decode_bytes(data: bytes) -> str:
    encoding = _encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        message = f"Line {line} is not {encoding.upper()} text. Save the file as UTF-8."
        raise BadFile(message) from None


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # JSON and TOML both begin with an ASCII character, whose zero bytes give the rest away.
    if data[:1] == b"\0":
        return "utf-32-be" if data[1:2] == b"\0" else "utf-16-be"
    if data[1:2] == b"\0":
        return "utf-32-le" if data[2:4] == b"\0\0" else "utf-16-le"
    return "utf-8"


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Replace the file in one step, so that a crash leaves the old text or the new."""
    target = Path(path)
    try:
        if target.exists() and not target.is_file():  # a device or pipe must not be replaced
            target.write_bytes(text.encode())
        else:
            _replace(target.resolve(), text.encode())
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
