"""The server's log. It says what happened and where, and never what anyone wrote or holds.

An exception's message may quote its input, so a traceback keeps only its frames and types.
"""

import logging
import os
import re
import sys
import threading
import traceback

from witchtable.core.limits import Share
from witchtable.storage.errors import StoreError
from witchtable.tables.errors import BrokenTable
from witchtable.web.access.meters import MINUTE, Caller, Rate, TooMany

_KEY_OR_CODE = re.compile(r"(?<![\w-])(?:[\w-]{43}|[a-hjkmnp-z2-9]{20}|[0-9a-f]{64})(?![\w-])")
_QUOTATION = re.compile(r"""[\n(<\[{'"].*""", re.DOTALL)
_REPEATS_A_MINUTE = Share(None, 10)

_log = logging.getLogger(__name__)


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter())
    handler.addFilter(_NoFloods())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("witchtable").setLevel(level.upper())
    logging.captureWarnings(True)
    sys.excepthook = lambda _, error, __: _log.critical("The server failed.", exc_info=error)
    threading.excepthook = lambda it: _log.error("A thread failed.", exc_info=it.exc_value)
    sys.unraisablehook = lambda it: _log.error("A clean-up failed.", exc_info=it.exc_value)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        given = record.args if isinstance(record.args, tuple) else ()
        if record.name.startswith("witchtable"):
            shown = tuple(_told(each) if isinstance(each, Exception) else each for each in given)
            message = _filled(str(record.msg), shown)
        else:  # a library's own words are safe, but not what it fills in or quotes
            shown = tuple(each if isinstance(each, int | float) else "..." for each in given)
            message = f"{record.name}: {_QUOTATION.sub('', _filled(str(record.msg), shown))}"
        stamp = self.formatTime(record, "%Y-%m-%d %H:%M:%S")
        line = _KEY_OR_CODE.sub("[hidden]", f"{stamp} {record.levelname} {message}".rstrip())
        error = record.exc_info[1] if record.exc_info else None
        return f"{line}\n{_traceback(error, set())}" if error else line


class _NoFloods(logging.Filter):
    """Anyone can cause a warning, and must not be able to fill the disk with it."""

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._repeats = Rate("lines", _REPEATS_A_MINUTE, MINUTE)

    def filter(self, record: logging.LogRecord) -> bool:
        try:
            if record.levelno >= logging.WARNING:
                with self._lock:
                    self._repeats.spend(Caller(None, f"{record.pathname}:{record.lineno}"))
        except TooMany:
            return False
        return True


def _filled(template: str, values: tuple[object, ...]) -> str:
    try:
        return template % values if values else template
    except (TypeError, ValueError):
        return template


def _told(error: BaseException) -> str:
    if isinstance(error, BrokenTable):  # after the place of the fault, it quotes the record
        return re.sub(r"(?s)(\.(?: Move \d+)?).*", r"\1", str(error), count=1)
    if isinstance(error, StoreError):  # a database puts the rows at fault on later lines
        return str(error).partition("\n")[0]
    if isinstance(error, OSError) and error.errno:
        return f"{type(error).__name__}: {os.strerror(error.errno)}"
    return type(error).__name__


def _traceback(error: BaseException, seen: set[int]) -> str:
    seen.add(id(error))
    inner = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    earlier = [_traceback(each, seen) for each in (*inner, cause) if each and id(each) not in seen]
    kind = _KEY_OR_CODE.sub("[hidden]", _told(error))
    frames = "".join(traceback.format_tb(error.__traceback__))
    own = f"Traceback (most recent call last):\n{frames}{kind}"
    return "\nwhich led to:\n".join([*earlier, own])
