"""A game with its setup, and what has changed since it was last saved."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from witchtable.core.game import Game, entry_at, restore_note
from witchtable.core.notes import Note
from witchtable.core.parse_limits import count_values
from witchtable.core.rules import CHANCE, Entry, maker_of
from witchtable.tables.setup import Player, Setup

View = TypeVar("View")

_COUNTED_AT_ONCE = 25  # entries; between pieces, other threads get a turn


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
        """Joins a game with its setup. Version 0 is for a table that is not in the store yet."""
        self.setup = setup
        self.code = code
        self.id = table_id
        self.version = version
        self.saved_position = game.position if version else 0
        self.saved_setup = setup if version else type(setup)()
        self.amended: dict[int, Entry] = {}
        """The saved version of each note that has been changed."""
        self.erased = False
        """Whether the changes in hand erase words, of which the store should keep no trace."""
        self.played_at: float | None = None
        """When the changes in hand were really made, if they come from a backup."""
        self.is_for_a_file = False
        """Whether it is a copy that is never saved, and so may grow a little past full."""
        self._replaced: Game[View] | None = None
        """The saved game, while one with other options stands in its place."""
        self._take_up(game, receipts)

    @property
    def changed(self) -> bool:
        grown = self.game.position != self.saved_position or self._replaced is not None
        return grown or bool(self.amended) or self.setup != self.saved_setup

    @property
    def changed_only_in_private(self) -> bool:
        was = self.saved_setup
        if self.game.position != self.saved_position or self.amended or self.setup == was:
            return False
        return replace(self.setup, private=was.private) == was

    def copy(self) -> "Table[View]":
        game = self.game.rewound(self.game.position)
        return Table(game, self.setup, self.code, self.id, self.version, self.receipts)

    def replace_game(self, game: Game[View]) -> None:
        """Swaps a game that has no entry yet for one with other options."""
        assert not self.game.position
        if self._replaced is None:
            self._replaced = self.game
        self._take_up(game, {})

    def play(self, move: Entry | Mapping[str, Any], receipt: str | None = None) -> None:
        place = self.game.position
        self.game.play(move)
        self._count(self.game.entries(place))
        if receipt:
            self.keep_receipt(place, receipt)

    def play_chance(self) -> None:
        """Throws one die, or draws one card."""
        self.play(self.rng("chance").choice(self.game.moves(CHANCE)))

    def amend(self, place: int, note: Entry) -> None:
        if (old := entry_at(self.game, place)) and note != old:
            self.game.amend(place, note)
            self._count_change(old, note)
            self.amended.setdefault(place, old)

    def keep_receipt(self, place: int, receipt: str) -> None:
        self.receipts[place], self._places[receipt] = receipt, place

    def place_of(self, receipt: str) -> int | None:
        return self._places.get(receipt)

    def rng(self, purpose: str) -> random.Random:
        """A generator. With a seed, it is fixed by the purpose and by this point in the game."""
        return self.setup.rng(f"{purpose}/{self.rule_moves}")

    def update_setup(self, **changes: Any) -> None:
        self.setup = replace(self.setup, **changes)

    def update_preferences(self, **changes: Any) -> None:
        self.update_setup(preferences=replace(self.setup.preferences, **changes))

    def update_house_rules(self, **changes: Any) -> None:
        self.update_setup(house_rules=replace(self.setup.house_rules, **changes))

    def update_hosting(self, **changes: Any) -> None:
        self.update_setup(hosting=replace(self.setup.hosting, **changes))

    def update_private(self, **changes: Any) -> None:
        self.update_setup(private=replace(self.setup.private, **changes))

    def update_player(self, changed: Player) -> None:
        """Replaces the player with this id. One left with no seat is gone, with their keys."""
        players = (changed if each.id == changed.id else each for each in self.setup.players)
        self.update_setup(players=tuple(each for each in players if each.seats))

    def mark_saved(self, table_id: int) -> None:
        self.id, self.version = table_id, self.version + 1
        self.saved_position, self.saved_setup = self.game.position, self.setup
        self._replaced = None
        self.amended, self.erased, self.played_at = {}, False, None

    def roll_back(self) -> None:
        """Forget whatever has not been saved."""
        self.setup = self.saved_setup
        for place, note in self.amended.items():
            assert isinstance(note, Note)
            self._count_change(entry_at(self.game, place), note)
            restore_note(self.game, place, note)
        self.amended, self.erased, self.played_at = {}, False, None
        if self._replaced is not None:
            self._take_up(self._replaced, {})
            self._replaced = None
        if self.game.position != self.saved_position:
            receipts = {at: it for at, it in self.receipts.items() if at < self.saved_position}
            self._take_up(self.game.rewound(self.saved_position), receipts)

    def _take_up(self, game: Game[View], receipts: Mapping[int, str]) -> None:
        self.game = game
        self.receipts = dict(receipts)
        """The id that a client gave each move, by its place in the record."""
        self.rule_moves = 0
        """How many moves there are. Notes are left out, so talk changes no turn or seeded die."""
        self.moves_made: Counter[int | str] = Counter()
        self.size = 0
        """The size of the record, in bytes."""
        self.values = 0
        """How many JSON values its entries hold."""
        self.policy: Any = None
        """The policy, for `policy_at`. It is made anew with the game, so it can keep caches."""
        self._places = {receipt: place for place, receipt in sorted(receipts.items())}
        self._count(game.entries())

    def _count(self, entries: Sequence[Entry]) -> None:
        for start in range(0, len(entries), _COUNTED_AT_ONCE):
            self._weigh(entries[start : start + _COUNTED_AT_ONCE])
        makers = [maker_of(entry) for entry in entries if not isinstance(entry, Note)]
        self.rule_moves += len(makers)
        self.moves_made.update(makers)

    def _count_change(self, old: Entry | None, note: Entry) -> None:
        self._weigh([old], sign=-1)
        self._weigh([note])

    def _weigh(self, entries: Sequence[Entry | None], sign: int = 1) -> None:
        listed = msgspec.json.format(msgspec.json.encode(entries), indent=0)
        # A list's brackets and commas fall short of a record's by two bytes an entry.
        self.size += sign * (len(listed) + 2 * len(entries))
        self.values += sign * count_values(listed.decode())
