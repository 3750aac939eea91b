"""What alerts say. One may be shown on a locked screen, so it holds no name and no move."""

import enum

from msgspec import Struct

from witchtable.core.catalogue import rules_of
from witchtable.storage.rows import NOTICE_DAYS
from witchtable.tables.keys import hashed
from witchtable.tables.setup import LostSeat


class Alert(Struct, frozen=True):
    title: str
    body: str
    tag: str


class Delivery(enum.Enum):
    DONE = enum.auto()
    """Taken, refused, or perhaps taken: in no case is it to be sent again."""
    LATER = enum.auto()
    DEAD = enum.auto()
    """The browser has dropped this subscription."""


def tag_of(code: str) -> str:
    """What an alert calls a table, since its code is an invitation. notifier.js has this too."""
    return hashed(f"alert/{code}")[:32]


def your_move(code: str, game: str) -> Alert:
    return Alert("Your move", rules_of(game).title, tag_of(code))


def lost_seat(code: str, game: str, lost: LostSeat) -> Alert:
    how = "your time ran out" if lost.seated_by is None else "another player seated it for you"
    return Alert("A bot took your seat", f"{rules_of(game).title}: {how}.", tag_of(code))


def soon_deleted(code: str, game: str) -> Alert:
    what = f"{rules_of(game).title}: open it within {NOTICE_DAYS} days to keep it."
    return Alert("An unfinished game will be deleted", what, tag_of(code))
