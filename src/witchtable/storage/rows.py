"""What goes into a store and comes out of it. Options, setups and entries are JSON text here."""

import msgspec
from msgspec import Struct

DAY = 24 * 60 * 60
EXPIRY_SECONDS = 180 * DAY
NOTICE_DAYS = 30
"""A table's players are told at least this long before it expires."""
DAYS_TO_BRING_BACK = 30
"""A deleted table is erased after this long."""


class Summary(Struct, frozen=True):
    """What follows from a table's setup and record, kept so that a list needs no replays."""

    status: str
    over: bool
    awaited: tuple[int, ...]
    winners: tuple[int, ...] = ()
    """The seats that have won, once the game is over."""


class EntryRow(Struct, frozen=True):
    place: int
    body: str
    receipt: str | None = None


class Changes(Struct, frozen=True):
    """All that has happened at one table since it was last saved."""

    id: int
    """The table's id. With 0, the store gives it one."""
    version: int
    """The version that these changes follow, or 0 for a new table. Saving raises it by one."""
    code: str
    game: str
    rules: int
    options: str
    setup: str
    summary: Summary
    watch_code: str | None
    pending: bool
    """Whether a bot or an order is to move, or a timer is running."""
    expires: bool
    """Whether it may be deleted after `EXPIRY_SECONDS` without a change."""
    added: tuple[EntryRow, ...]
    amended: tuple[EntryRow, ...]
    erases: bool
    """Whether an amendment deletes text, of which no trace should stay."""
    key_hashes: frozenset[str] | None
    """The hashes of all keys that open a seat, or None if they are as before."""
    is_private: bool = False
    """Whether to leave the time of change as it was, since other players are shown it."""
    updated: float | None = None
    """The time of change to show, if it is not now. It has no bearing on expiry."""


class Found(Struct, frozen=True):
    id: int
    code: str
    version: int


class TableRow(Struct, frozen=True):
    id: int
    code: str
    version: int
    game: str
    rules: int
    options: str
    setup: str
    summary: Summary
    updated: float
    deleted: float | None = None
    """When it was deleted, if it is waiting to be brought back or erased."""


class StoredTable(Struct, frozen=True):
    row: TableRow
    entries: list[str]
    receipts: dict[int, str]


def without_overdue_words(setup: str, now: float) -> str | None:
    """A setup less the words that were deleted too long ago, or None if it holds none."""
    try:
        found = msgspec.json.decode(setup)
        waiting = found["hosting"]["deleted"]
        kept = [each for each in waiting if now < each["at"] + DAYS_TO_BRING_BACK * DAY]
    except (msgspec.DecodeError, LookupError, TypeError):
        return None
    found["hosting"]["deleted"] = kept
    return msgspec.json.encode(found).decode() if kept != waiting else None
