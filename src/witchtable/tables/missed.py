"""What has happened at a table since a player last looked at it, on any of their devices."""

from typing import Any

from witchtable.tables.actions import Action, Move
from witchtable.tables.policy import HistoryLine, policy_at
from witchtable.tables.setup import Player
from witchtable.tables.table import Table

BY_ORDER = "order-"
"""Begins the id of a move that a standing order made."""
_UNATTENDED = (BY_ORDER, "only-")  # a page makes an only move even while nobody is looking


def is_unattended(action: Action) -> bool:
    return isinstance(action, Move) and action.id.startswith(_UNATTENDED)


def note_seen(table: Table[Any], player: Player, position: int) -> None:
    if table.setup.seen.get(player.id, -1) < (position := min(position, table.game.position)):
        table.update_setup(seen=table.setup.seen | {player.id: position})


def missed_by(table: Table[Any], player: Player, seen_here: int = 0) -> list[HistoryLine]:
    """Whoever made a move was looking then. Someone who has only just come has missed nothing."""
    setup = table.setup
    if setup.hide_history or setup.sharing:
        return []
    own, unattended = player.receipt(""), tuple(map(player.receipt, _UNATTENDED))
    marks = [
        place + 1
        for place, receipt in table.receipts.items()
        if receipt.startswith(own) and not receipt.startswith(unattended)
    ]
    if player.id in setup.seen:
        marks.append(setup.seen[player.id])
    if seen_here:
        marks.append(seen_here)
    return policy_at(table).history(player.seats, max(marks)) if marks else []
