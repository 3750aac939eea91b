"""Whom a table's links let in: its invitation, its spectators' link, and a story's read-only one.

A table's code never changes, so its players keep their address. Until the links are replaced, that
code is also the invitation. Afterwards an invitation is the code with a secret added.
"""

from typing import Any

from witchtable.tables.errors import ShutOut
from witchtable.tables.keys import Visitor, new_code, new_invitation_secret
from witchtable.tables.setup import Player, Setup
from witchtable.tables.table import Table


def check_welcome(setup: Setup, visitor: Visitor, has_seat_link: bool = False) -> None:
    """Refuses someone who was removed, and a stranger whose invitation has been replaced."""
    if not (setup.removed or setup.invitation_secret) or setup.player_for(visitor):
        return
    if setup.has_removed(visitor):
        raise ShutOut("You were removed from this table. Whoever opened it can let you back.")
    is_invited = visitor.invitation_secret == setup.invitation_secret
    is_known = setup.departure_of(visitor) is not None
    if not (is_invited or is_known or visitor.watching or has_seat_link):
        raise ShutOut(
            "This invitation has been replaced. Ask someone at the table for the new one."
        )


def replace_all(table: Table[Any]) -> None:
    watch_code = table.setup.watch_code and new_code()
    table.update_setup(
        invitation_secret=new_invitation_secret(), watch_code=watch_code, departed=()
    )


def agree_to_readers(table: Table[Any], player: Player) -> None:
    """The read-only link is made when the last writer agrees to it."""
    table.update_setup(agreed_to_readers=tuple(sorted({*table.setup.agreed_to_readers, player.id})))
    if table.setup.watch_code is None and _all_agree(table.setup):
        table.update_setup(watch_code=new_code())


def close_to_readers(table: Table[Any]) -> None:
    table.update_setup(watch_code=None, agreed_to_readers=())


def close_unless_agreed(table: Table[Any]) -> None:
    """Ends the read-only link once it would publish a writer who has not agreed to it."""
    if table.setup.watch_code and len(table.setup.players) > 1 and not _all_agree(table.setup):
        table.update_setup(watch_code=None)


def _all_agree(setup: Setup) -> bool:
    return all(player.id in setup.agreed_to_readers for player in setup.players)
