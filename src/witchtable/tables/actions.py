"""What a person or a program can do at any table. A game's policy may add actions of its own.

The API documents a few keys that one game uses, such as `sharing`, at every table. So this module
and `snapshot.py` declare them, and only that game reads or fills them.
"""

from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from witchtable.core.limits import LONGEST_REMARK, LONGEST_TIMER
from witchtable.core.notes import Name
from witchtable.tables.setup import Pace

ClientId = Annotated[
    str, Meta(min_length=1, max_length=64, description="Yours. A repeat changes nothing.")
]


class NewTable(Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    options: Annotated[dict[str, Any], Meta(description="As in a record.")] = {}
    seat: Annotated[int, Meta(description="Yours.")] = 0
    name: Name = ""
    start: Annotated[bool, Meta(description="Begin at once, without waiting for anyone.")] = False
    bots: Annotated[str | None, Meta(description="Their level. By default, the best.")] = None
    pace: Pace = "easy"
    hide_history: bool = False
    timer: Annotated[int, Meta(ge=1, le=LONGEST_TIMER, description="Seconds a move.")] | None = None
    title: Annotated[Name, Meta(description="For a story.")] = ""
    leave_out: Annotated[
        tuple[Name, ...], Meta(max_length=50, description="Themes that a story does without.")
    ] = ()
    real_dice: Annotated[bool, Meta(description="For a story. It is for you alone.")] = False
    lesson: Annotated[
        Name | None, Meta(description="A guided start. It sets the options and your seat.")
    ] = None
    lesson_from: Annotated[int, Meta(ge=0, description="How many of its moves to skip.")] = 0
    sharing: Annotated[
        dict[int, Name],
        Meta(max_length=20, description="Who plays each seat, if they pass one device round."),
    ] = {}
    towns_follow: Annotated[
        bool, Meta(description="For a card game. `start` takes away free towns, down to three.")
    ] = False


KEYS_OF_SOME_GAMES = {
    "title": "has no title.",
    "leave_out": "has no themes to leave out.",
    "real_dice": "cannot be played with real dice or cards.",
    "sharing": "needs no cover. Take several of its seats instead.",
    "towns_follow": "has no towns.",
}
"""The keys of a `NewTable` that not every game takes, each with the end of its refusal."""

BY_ORDER = "order-"
"""Begins the id of a move that a standing order made."""
_UNATTENDED_IDS = (BY_ORDER, "only-")  # a page makes an only move even while nobody is looking


class Action(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    is_private: ClassVar[bool] = False
    """Whether it changes only the setup's `private` part."""

    @property
    def is_unattended(self) -> bool:
        """Whether it was done for a player who may not have been looking."""
        return False


class Answer(Action, frozen=True):
    """An action that, like a move, is made once, and only in answer to the present prompt."""

    id: ClientId
    turn: int


class Move(Action, frozen=True, tag="move"):
    """Make a move, or add a note such as talk or writing."""

    move: Annotated[dict[str, Any], Meta(description="Written as in a record.")]
    id: ClientId
    turn: Annotated[
        int | None, Meta(description="The `turn` of the prompt answered. Notes need none.")
    ] = None

    @property
    def is_unattended(self) -> bool:
        return self.id.startswith(_UNATTENDED_IDS)


class TakeSeat(Action, frozen=True, tag="sit"):
    """Take a free seat. A name is needed only for your first."""

    seat: Annotated[
        int | None, Meta(description="Without it, the table finds you one, unless you have one.")
    ] = None
    name: Name = ""


class FreeSeat(Action, frozen=True, tag="free"):
    """Empty a seat for someone else: your own, a bot's, or all those of a player who is away."""

    seat: int


class HandToBot(Action, frozen=True, tag="bot"):
    """Let a bot play a seat: your own, a free one, or an absent player's whose time is up."""

    seat: int


class TakeBack(Action, frozen=True, tag="back"):
    """Take your seats back from the bots that are standing in."""


class Start(Action, frozen=True, tag="start"):
    """Begin, with bots in the free seats if the game has any."""


class Configure(Action, frozen=True, tag="configure"):
    """Change how the table is run. What is left out stays as it is."""

    pace: Pace | None = None
    bots: str | None = None
    timer: Annotated[
        int | None, Meta(description="Seconds a move, from 30; or 0 for no timer.")
    ] = None
    real_dice: Annotated[bool | None, Meta(description="For a story. It is for you alone.")] = None
    readable: Annotated[
        bool | None, Meta(description="Agree to a story's read-only link, or switch it off.")
    ] = None


class MakeKey(Action, frozen=True, tag="key"):
    """Get another key to your seats, to carry to another device."""


class Claim(Action, frozen=True, tag="claim"):
    """Let your own key open the seats that this one does."""

    key: Annotated[str, Meta(max_length=100)]


class Rematch(Action, frozen=True, tag="rematch"):
    """Open a new table for the same people. If the game has roles, they are passed on."""


class Chat(Action, frozen=True, tag="chat"):
    """Say something in the lobby. It is gone when the game starts."""

    text: Annotated[str, Meta(max_length=LONGEST_REMARK)]
    id: ClientId


class Remove(Action, frozen=True, tag="remove"):
    """As the table's opener, put someone out of the lobby, the game and its rematches."""

    name: Name


class LetBack(Action, frozen=True, tag="let_back"):
    """As the table's opener, let someone whom you removed come back."""

    name: Name


class ReplaceLinks(Action, frozen=True, tag="change_watch_link"):
    """As the table's opener, replace the invitation, the short code and the spectators' link."""


class NoteSeen(Action, frozen=True, tag="seen"):
    """Say how far you have followed the game, so that your devices know what you have missed."""

    is_private: ClassVar[bool] = True
    position: Annotated[int, Meta(ge=0)]


ACTIONS = (
    *(Move, TakeSeat, FreeSeat, HandToBot, TakeBack, Start, Configure, MakeKey, Claim, Rematch),
    *(Chat, Remove, LetBack, ReplaceLinks, NoteSeen),
)


class Outcome(Struct, frozen=True, omit_defaults=True):
    place: int | None = None
    """Where a move stands in the record."""
    key: str | None = None
    code: str | None = None
    """The table of a rematch."""
