"""Everything that a person or a program can do at a table."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from witchtable.tables.setup import Pace


class _Action(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass


class Move(_Action, frozen=True, tag="move"):
    """Make a move, or add a note such as talk or writing."""

    move: Annotated[dict[str, Any], Meta(description="Written as in a record.")]
    id: Annotated[
        str, Meta(min_length=1, max_length=64, description="Yours. A repeat changes nothing.")
    ]
    turn: Annotated[
        int | None, Meta(description="The `turn` of the prompt answered. Notes need none.")
    ] = None


class Look(_Action, frozen=True, tag="look"):
    """As the Hunter, let this round's Census end."""

    round: int


class TakeSeat(_Action, frozen=True, tag="sit"):
    """Take a free seat. A name is needed only for your first."""

    seat: int
    name: Annotated[str, Meta(max_length=200)] = ""


class FreeSeat(_Action, frozen=True, tag="free"):
    """Empty a seat for someone else: your own, a bot's, or that of a player who is away."""

    seat: int


class HandToBot(_Action, frozen=True, tag="bot"):
    """Let a bot play a seat: your own, a free one, or that of a player who is awaited and away."""

    seat: int


class TakeBack(_Action, frozen=True, tag="back"):
    """Take your seats back from the bots that are standing in."""


class Start(_Action, frozen=True, tag="start"):
    """Begin, with bots in the free seats."""


class Configure(_Action, frozen=True, tag="configure"):
    """Change how the table is run. What is left out stays as it is."""

    pace: Pace | None = None
    bots: str | None = None


class MakeKey(_Action, frozen=True, tag="key"):
    """Get another key to your seats, to carry to another device."""


class Claim(_Action, frozen=True, tag="claim"):
    """Let your own key open the seats that this one does."""

    key: Annotated[str, Meta(max_length=100)]


class Rematch(_Action, frozen=True, tag="rematch"):
    """Open a new table for the same people, with the Hunter's role passed on."""


Action = (
    Move
    | Look
    | TakeSeat
    | FreeSeat
    | HandToBot
    | TakeBack
    | Start
    | Configure
    | MakeKey
    | Claim
    | Rematch
)


class Outcome(Struct, frozen=True, omit_defaults=True):
    place: int | None = None
    """Where a move stands in the record."""
    key: str | None = None
    code: str | None = None
    """The table of a rematch."""
