"""A table that one process plays by itself, as the terminal does."""

import random
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from witchtable.bots.levels import load_bot, source_of
from witchtable.core.entries import parse_entry
from witchtable.core.game import Game, Sight
from witchtable.core.rules import Entry
from witchtable.tables.customs import customs_at
from witchtable.tables.customs.base import Customs
from witchtable.tables.errors import NotAllowed, StaleMove
from witchtable.tables.seating import take_back
from witchtable.tables.setup import Setup
from witchtable.tables.storage.store import Store
from witchtable.tables.table import Table

View = TypeVar("View")


class LocalTable(Generic[View]):
    """Each change is on disk by the time that it returns, and so before anyone is told of it."""

    def __init__(self, store: Store, table_id: int) -> None:
        self.id = table_id
        self._store = store
        self._table = self._load()

    @property
    def game(self) -> Game[View]:
        return self._table.game

    @property
    def setup(self) -> Setup:
        return self._table.setup

    @property
    def customs(self) -> Customs[Any]:
        return customs_at(self._table)

    def change(self, make: Callable[[Table[View]], None]) -> None:
        """After a `StaleMove` the table has caught up, and the player can be asked again."""
        try:
            make(self._table)
            saved = not self._table.changed or self._store.save([self._table])[0]
        except BaseException:
            self._table.roll_back()
            raise
        if not saved:
            self._table = self._load()
            raise StaleMove(f"Game {self.id} has been played on somewhere else meanwhile.")

    def play(self, move: Entry | Mapping[str, Any]) -> None:
        customs = self.customs
        entry = parse_entry(customs.rules, move) if isinstance(move, Mapping) else move
        customs.admit(entry)
        self.change(lambda table: table.play(entry))

    def play_chance(self) -> None:
        self.change(Table.play_chance)

    def rng(self, purpose: str) -> random.Random:
        return self._table.rng(purpose)

    def bot_move(self, seat: int) -> Entry:
        sight: Sight[Any] = self.game.sight(seat)
        level = self.setup.bots.get(seat, self.setup.bot_level)
        return load_bot(source_of(level))(sight, self.rng("bot"))

    def bot_should_wait(self, move: Entry) -> bool:
        return self.customs.bot_should_wait(move)

    def _load(self) -> Table[View]:
        table = self._store.read(self.id).table()
        if len(table.setup.players) > 1 or table.setup.gathering:
            raise NotAllowed(f"Game {self.id} is shared with other people: play it in the browser.")
        table.arrange(held=None, deadlines={})  # the browser's pacing has no place here
        for player in table.setup.players:
            take_back(table, player)
        return table
