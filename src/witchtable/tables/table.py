"""A game with its setup, and what has changed since it was last saved."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from witchtable.core.game import Game
from witchtable.core.notes import Note
from witchtable.core.rules import CHANCE, Entry
from witchtable.tables.setup import Setup

View = TypeVar("View")


class Table(Generic[View]):
    def __init__(
        self,
        game: Game[View],
        setup: Setup,
        code: str,
        table_id: int = 0,
        version: int = 0,
        receipts: Mapping[int, str] = {},
    ) -> None:
        """Version 0 is a table that is not in the store yet."""
        self.game = game
        self.setup = setup
        self.code = code
        self.id = table_id
        self.version = version
        self.receipts = dict(receipts)
        """The id that a client gave each move, by its place in the record."""
        self.saved_position = game.position if version else 0
        self.saved_setup = setup if version else Setup()
        self._recount()

    @property
    def changed(self) -> bool:
        return self.game.position != self.saved_position or self.setup != self.saved_setup

    def play(self, move: Entry | Mapping[str, Any], receipt: str | None = None) -> None:
        place = self.game.position
        self.game.play(move)
        if receipt:
            self.receipts[place] = receipt
        self._count(place, self.game.entries(place)[0])

    def play_chance(self) -> None:
        """One die or card."""
        self.play(self.setup.rng(f"chance/{self.rule_moves}").choice(self.game.moves(CHANCE)))

    def arrange(self, **changes: Any) -> None:
        self.setup = replace(self.setup, **changes)

    def place_of(self, receipt: str) -> int | None:
        return self._places.get(receipt)

    def mark_saved(self) -> None:
        self.version += 1
        self.saved_position, self.saved_setup = self.game.position, self.setup

    def roll_back(self) -> None:
        """Forget whatever has not been saved."""
        self.setup = self.saved_setup
        if self.game.position != self.saved_position:
            self.game = self.game.rewound(self.saved_position)
            self.receipts = {at: it for at, it in self.receipts.items() if at < self.saved_position}
            self._recount()

    def _recount(self) -> None:
        self.rule_moves = 0
        """Notes are left out, so that talk and writing change neither a turn nor a seeded die."""
        self.moves_made: Counter[int] = Counter()
        self.last_move_at: dict[int, int] = {}
        self._places: dict[str, int] = {}
        for place, entry in enumerate(self.game.entries()):
            self._count(place, entry)

    def _count(self, place: int, entry: Entry) -> None:
        if place in self.receipts:
            self._places[self.receipts[place]] = place
        if isinstance(entry, Note):
            return
        self.rule_moves += 1
        if (seat := getattr(entry, "seat", None)) is not None:
            self.moves_made[seat] += 1
            self.last_move_at[seat] = place
