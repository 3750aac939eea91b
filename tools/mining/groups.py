"""The sets of cards that a player counts together, and the words for them."""

from typing import Final, NamedTuple

from witchtable.core.words import counted
from witchtable.games.covens.rules.cards import KINDS, SUITS, WITCHES, Card, Cards, card_name


class Group(NamedTuple):
    kinds: Cards
    one: str
    """As in "a witch" or "the Fake Witch"."""
    many: str

    @property
    def noun(self) -> str:
        return self.one.partition(" ")[2]

    def among(self, cards: Cards) -> int:
        return sum(card in self.kinds for card in cards)

    def counted(self, count: int) -> str:
        return counted(count, self.noun, self.many) if count else f"no {self.noun}"


def _alone(card: Card) -> Group:
    noun = card_name(card).partition(" ")[2]
    many = {"townsfolk": noun, "ritual": f"{noun}s"}.get(card, f"{noun}es")
    return Group((card,), card_name(card), many)


WITCH: Final = Group(WITCHES, "a witch", "witches")
HARMLESS: Final = Group(("townsfolk", "ritual"), "a harmless card", "harmless cards")
ALONE: Final = {card: _alone(card) for card in KINDS}
DANGERS: Final = (ALONE["ritual"], ALONE["fake"])
COVEN_OF: Final = {
    suit: Group((suit, "wild"), f"a {suit} or wild witch", f"{suit} or wild witches")
    for suit in SUITS
}
