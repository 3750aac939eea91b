"""Which tables a server may delete by itself: only card games that nobody came back to finish."""

from typing import Any

from witchtable.covens.rules import COVENS
from witchtable.tables.keys import TERMINAL
from witchtable.tables.table import Table

DAYS = 180
SECONDS = DAYS * 24 * 60 * 60


def expires_at(table: Table[Any], now: float) -> float | None:
    """Never for a story, a finished game, or a game that was begun at the terminal."""
    is_card_game = table.game.name == COVENS.name
    at_terminal = any(TERMINAL in player.key_hashes for player in table.setup.players)
    return now + SECONDS if is_card_game and not (table.game.over or at_terminal) else None
