"""A table that one process plays by itself, as the terminal does."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from witchtable.bots.levels import BOTS
from witchtable.core.game import Game, Sight
from witchtable.core.notes import Note
from witchtable.core.rules import CHANCE, Entry
from witchtable.tables.errors import StaleMove
from witchtable.tables.setup import Setup
from witchtable.tables.store import Store

View = TypeVar("View")


class LocalTable(Generic[View]):
    """Each move is on disk by the time that `play` returns, and so before anyone is told of it."""

    game: Game[View]
    setup: Setup

    def __init__(self, store: Store, table_id: int) -> None:
        self.id = table_id
        self._store = store
        self._read()

    def play(self, move: Entry | Mapping[str, Any]) -> None:
        """After a `StaleMove` the table has caught up, and the player can be asked again."""
        since = self.game.position
        self.game.play(move)
        try:
            self._store.append(self.id, self.game, since)
        except StaleMove:
            self._read()
            raise
        except BaseException:
            self.game = self.game.rewound(since)
            raise

    def play_chance(self) -> None:
        rng = self.setup.rng(f"chance/{self._rule_moves()}")
        self.play(rng.choice(self.game.moves(CHANCE)))

    def play_bot(self, seat: int) -> None:
        sight: Sight[Any] = self.game.sight(seat)
        self.play(BOTS[self.setup.bots[seat]](sight, self.setup.rng(f"bot/{self._rule_moves()}")))

    def change_setup(self, setup: Setup) -> None:
        self._store.change_setup(self.id, setup)
        self.setup = setup

    def _read(self) -> None:
        stored = self._store.read(self.id)
        self.game = stored.replay()
        self.setup = stored.setup

    def _rule_moves(self) -> int:
        """Notes are left out, so that writing a paragraph does not change a seeded die."""
        return sum(not isinstance(entry, Note) for entry in self.game.entries())
