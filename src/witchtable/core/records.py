"""The record: a whole game as one JSON file. docs/records.md describes the format."""

import json
import re
from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from witchtable.core import files, limits, parse_limits
from witchtable.core.errors import BadRecord
from witchtable.core.file_kinds import BACKUP, RECORD, expecting, kind_of
from witchtable.core.shapes import convert, quoted

FORMAT = 1
BACKUP_KIND = "witchtable backup"

_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_BYTES_OF_AN_ID = 42  # which a table gives to a record that has none

_NOT_A_RECORD = (
    "That file is not a record. Markdown, HTML and Lonelog exports are only for reading. "
    f"{RECORD.source}"
)


class Record(Struct, frozen=True):
    """A record whose moves are still unread, so that its first fault is found first."""

    format: Annotated[int, Meta(ge=1)]
    game: str
    moves: list[Any]
    options: dict[str, Any] = {}
    rules: Annotated[int, Meta(ge=1)] = 1
    id: str | None = None
    """The same in every copy of one story."""


def parse_record(data: bytes | str) -> Record:
    if not isinstance(data, (bytes, str)):
        raise TypeError(f"A record is JSON text or bytes, not a {type(data).__name__}.")
    files.check_size(data, limits.LARGEST_RECORD, RECORD)
    with expecting(data, RECORD, refusal=BadRecord):
        return record_of(parse_json(files.decode(data)))


def record_of(raw: object) -> Record:
    if not isinstance(raw, dict):
        raise BadRecord(f'A record must look like {{"format": 1, ...}}, but this is {quoted(raw)}.')
    if raw.get("kind") == BACKUP_KIND:
        raise BadRecord(f"That is {BACKUP.name}, not {RECORD.name}. {BACKUP.use}")
    # Other programs may mean something else by this key, and their records must still open.
    raw = raw | {"id": raw.get("id") if is_record_id(raw.get("id")) else None}
    # Checked first, because a later format may have other keys.
    if isinstance(number := raw.get("format"), int) and number > FORMAT:
        raise BadRecord(f"This record has format {number}, which needs a newer Witchtable.")
    if not isinstance(moves := raw.get("moves"), list):
        return convert(raw, Record, BadRecord)
    check_moves(len(moves), limits.MOST_RECORD_MOVES)
    return replace(convert({**raw, "moves": []}, Record, BadRecord), moves=moves)


def is_record_id(value: object) -> bool:
    return isinstance(value, str) and _ID.fullmatch(value) is not None


def check_moves(count: int, most: int) -> None:
    if count > most:
        raise BadRecord(f"The record has {count:,} moves and notes, and the limit is {most:,}.")


def check_can_be_read_back(record: str) -> None:
    """A file grows when it is written again, if it had no spaces or came in another encoding."""
    lacks_id = '"id": ' not in record[: record.index("\n")]
    size = len(parse_limits.encoded(record)) + lacks_id * _BYTES_OF_AN_ID
    values = parse_limits.count_values(record) + lacks_id
    if size > limits.LARGEST_RECORD or values > limits.MOST_RECORD_VALUES:
        raise BadRecord("The record is so near the limits on a file that its copy would pass them.")


def record_json(
    game: str,
    rules: int,
    options: dict[str, Any],
    entries: Iterable[str],
    record_id: str | None = None,
) -> str:
    """One entry a line, so that records read and diff well."""
    head = {"format": FORMAT, "game": game, "rules": rules, "options": options}
    if record_id:
        head["id"] = record_id
    moves = ",".join(f"\n  {entry}" for entry in entries)
    return f'{json.dumps(head, ensure_ascii=False)[:-1]}, "moves": [{moves}\n]}}\n'


def parse_json(text: str) -> object:
    if not text.strip():
        raise BadRecord("The file is empty.")
    if fault := parse_limits.json_fault(text):
        raise BadRecord(f"The file {fault}.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        if not text.lstrip().startswith(("{", "/")):
            raise BadRecord(_NOT_A_RECORD) from None
        place = f"line {error.lineno}, column {error.colno}"
        noun = "backup" if kind_of(text) is BACKUP else "record"
        raise BadRecord(f"The {noun} is damaged at {place} ({_cause(error)}).") from None
    except ValueError:
        raise BadRecord("The file holds a number too long to be part of a record.") from None


def _cause(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest:
        return "the file ends too soon"
    if "trailing comma" in error.msg or (before.endswith(",") and rest[0] in "]}"):
        return "no comma may follow the last item"
    if rest[0] in files.CURLY_QUOTES:
        return f'it has a curly quote, {rest[0]}, in place of a straight one, "'
    if rest.startswith(("//", "/*", "#")):
        return "it cannot have comments"
    return f"{error.msg.removesuffix(' at')}, at {quoted(rest[:12].splitlines()[0])}"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON parsers disagree on which of two equal keys counts, so neither may."""
    merged = dict(pairs)
    if len(merged) < len(pairs):
        for key, value in pairs:
            if merged[key] != value:
                raise BadRecord(
                    f"The key {quoted(key)} is given twice in one place, "
                    f"as {quoted(value)} and as {quoted(merged[key])}."
                )
    return merged
