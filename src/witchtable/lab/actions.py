"""Moves as numbers. A number means the same for every seat and at every size of table."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from witchtable.core.errors import MalformedMove
from witchtable.core.rules import Entry
from witchtable.games.covens.rules import moves as m
from witchtable.games.covens.rules.cards import KINDS
from witchtable.games.covens.rules.spells import SpellSet, tiles_of
from witchtable.games.covens.sizes import MOST_TOWNS

_TOWNS: Final = range(1, MOST_TOWNS + 1)


class Actions:
    def __init__(self, spells: SpellSet) -> None:
        keys = [spell.key for tile in tiles_of(spells) for spell in (tile.charm, tile.curse)]
        self._moves = [_every_move(seat, dict.fromkeys(keys)) for seat in range(MOST_TOWNS + 1)]
        self._numbers = {move: n for moves in self._moves for n, move in enumerate(moves)}
        self.count = len(self._moves[0])

    def numbers(self, moves: Iterable[Entry]) -> list[int]:
        return sorted([self._numbers[move] for move in moves])

    def number(self, move: Entry) -> int:
        """Chance has numbers of its own: a card's place among the kinds."""
        return (
            KINDS.index(move.card) if isinstance(move, m.Draw | m.Reveal) else self._numbers[move]
        )

    def move(self, seat: int, number: int) -> Entry:
        if not 0 <= number < self.count:
            raise MalformedMove(f"There is no action {number}: they are 0 to {self.count - 1}.")
        return self._moves[seat][number]


actions_for = lru_cache(maxsize=16)(Actions)


def _every_move(seat: int, spells: Iterable[str]) -> list[Entry]:
    return [
        *(m.Nominate(seat, town) for town in _TOWNS),
        *(m.Give(seat, card, town) for town in _TOWNS for card in KINDS),
        *(m.Ask(seat, town) for town in _TOWNS),
        *(move(seat, card) for move in (m.Swap, m.Answer, m.More) for card in KINDS),
        m.Done(seat),
        *(m.Deal(seat, card, town) for town in _TOWNS for card in KINDS),
        *(move(seat, town) for move in (m.Hunt, m.Rehome) for town in _TOWNS),
        *(m.Cast(seat, spell) for spell in spells),
    ]
