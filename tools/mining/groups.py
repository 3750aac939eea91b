"""The sets of cards that a player counts together."""

from typing import Final, NamedTuple

from witchtable.games.covens.advice import claims
from witchtable.games.covens.rules.cards import KINDS, SUITS, WITCHES, Cards


class Group(NamedTuple):
    kinds: Cards

    def among(self, cards: Cards) -> int:
        return sum(card in self.kinds for card in cards)


WITCH: Final = Group(WITCHES)
HARMLESS: Final = Group(claims.HARMLESS)
ALONE: Final = {card: Group((card,)) for card in KINDS}
DANGERS: Final = (ALONE["ritual"], ALONE["fake"])
COVEN_OF: Final = {suit: Group((suit, "wild")) for suit in SUITS}
