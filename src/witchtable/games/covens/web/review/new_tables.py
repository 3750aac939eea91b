"""Opening a table for a record: to keep it for review, or to play on from one of its moments."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from witchtable.core.errors import BadOptions
from witchtable.core.game import Game
from witchtable.core.notes import Name
from witchtable.games.covens.bots.levels import DEFAULT_LEVEL
from witchtable.tables import seating
from witchtable.tables.actions import NewTable
from witchtable.tables.keys import Visitor
from witchtable.tables.opening import UNNAMED, new_table, open_game
from witchtable.tables.setup import Pace, Player, Setup
from witchtable.tables.table import Table


class PlayOn(Struct, frozen=True, forbid_unknown_fields=True):
    position: Annotated[int, Meta(ge=0, description="How many of the record's entries to keep.")]
    seat: Annotated[int, Meta(description="Yours; 0 is the Hunter. Bots play the others.")]
    name: Name = ""
    bots: str = DEFAULT_LEVEL
    pace: Pace = "easy"


def keep_for_review(game: Game[Any], visitor: Visitor) -> Table[Any]:
    """Its uploader has every seat, so that it is among their tables and theirs to delete."""
    owner = Player(1, UNNAMED, tuple(game.seats), (seating.own_hash(visitor),))
    return new_table(game, Setup((owner,), owner.id, gathering=not game.over, uploaded=True))


def play_on(game: Game[Any], wanted: PlayOn, visitor: Visitor) -> Table[Any]:
    if wanted.position > game.position:
        raise BadOptions(f"This game's positions are 0 to {game.position}.")
    if (then := game.rewound(wanted.position)).over:
        raise BadOptions("The game is over by then. Pick an earlier moment.")
    request = NewTable(
        game.name,
        seat=wanted.seat,
        name=wanted.name,
        start=True,
        bots=wanted.bots,
        pace=wanted.pace,
    )
    table = open_game(then, request, visitor)
    table.update_setup(played_on=True)
    return table
