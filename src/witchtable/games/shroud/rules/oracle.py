"""The 36 oracle cards. Their names and meanings are Katamoiran RPGs' list."""

from typing import Final, Literal

from msgspec import Struct

Code = Literal[
    "C6", "C7", "C8", "C9", "C10", "CJ", "CQ", "CK", "CA",
    "D6", "D7", "D8", "D9", "D10", "DJ", "DQ", "DK", "DA",
    "H6", "H7", "H8", "H9", "H10", "HJ", "HQ", "HK", "HA",
    "S6", "S7", "S8", "S9", "S10", "SJ", "SQ", "SK", "SA",
]  # fmt: skip

SUITS: Final = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}
_COURT = {"J": "Jack", "Q": "Queen", "K": "King"}
RANKS: Final = {str(pips): str(pips) for pips in range(6, 11)} | _COURT | {"A": "Ace"}


class Card(Struct, frozen=True):
    code: Code
    name: str
    positive: str
    negative: str
    creature: bool = False

    @property
    def suit(self) -> str:
        return SUITS[self.code[0]]

    @property
    def face(self) -> str:
        """The playing card that stands for it, such as "10 of Diamonds"."""
        return f"{RANKS[self.code[1:]]} of {self.suit}"

    @property
    def invites_character(self) -> bool:
        return self.creature or self.code[1:] in _COURT


# In the order of the sheet's table, whose rows two dice pick.
_TABLE: Final = (
    Card("C6", "Spring", "Newness", "Decay"),
    Card("C7", "Fairy", "Despair", "Hope", creature=True),
    Card("C8", "Status Quo", "Order", "Rebellion"),
    Card("C9", "Whip", "Pleasure", "Pain"),
    Card("C10", "Rose", "Beauty", "Thorn"),
    Card("CJ", "Law", "Justice", "Injustice"),
    Card("CQ", "Fist", "Power", "Corruption"),
    Card("CK", "Fertility", "Growth", "Wantonness"),
    Card("CA", "Tower", "Alliance", "Solitude"),
    Card("D6", "Winter", "Hard Choice", "Selfishness"),
    Card("D7", "Wolf", "Outsider", "Outcast", creature=True),
    Card("D8", "Knowledge", "Truth", "Falsehood"),
    Card("D9", "Unicorn", "Innocence", "Ruse", creature=True),
    Card("D10", "Serpent", "Self-interest", "Treachery", creature=True),
    Card("DJ", "Fox", "Cunning", "Cynicism", creature=True),
    Card("DQ", "Sun", "Revelation", "Blindness"),
    Card("DK", "Stars", "Insight", "Overreach"),
    Card("DA", "Key", "Open", "Close"),
    Card("H6", "Autumn", "Plenty", "Scarcity"),
    Card("H7", "Vampire", "Natural", "Supernatural", creature=True),
    Card("H8", "Chance", "Safety", "Risk"),
    Card("H9", "Succubus", "Power at a Cost", "Temptation", creature=True),
    Card("H10", "Virgin", "Chastity", "Lust", creature=True),
    Card("HJ", "Birds", "Intuition", "Logic", creature=True),
    Card("HQ", "Cross", "Belief", "Disbelief"),
    Card("HK", "Love", "Selflessness", "Jealousy"),
    Card("HA", "Fool", "Freedom", "Isolation", creature=True),
    Card("S6", "Summer", "Passion", "Exhaustion"),
    Card("S7", "Dragon", "Protection", "Greed", creature=True),
    Card("S8", "King", "Authority", "Tyranny", creature=True),
    Card("S9", "Lion", "Strength", "Arrogance", creature=True),
    Card("S10", "Death", "Change", "Stasis"),
    Card("SJ", "Moon", "Enthusiasm", "Fickleness"),
    Card("SQ", "Satyr", "Tolerance", "Indulgence", creature=True),
    Card("SK", "Shadows", "Bravery", "Fear"),
    Card("SA", "Phoenix", "Rebirth", "Destruction", creature=True),
)
ORACLE: Final = {card.code: card for card in _TABLE}
FULL_DECK: Final = tuple(ORACLE)


class Drawn(Struct, frozen=True, gc=False):
    """A card as it lies: upright for its positive meaning, or reversed for its negative."""

    card: Code
    reversed: bool

    @property
    def meaning(self) -> str:
        card = ORACLE[self.card]
        return card.negative if self.reversed else card.positive

    @property
    def title(self) -> str:
        return ORACLE[self.card].name + (" reversed" if self.reversed else "")


def card_from_dice(first: int, second: int, side: int) -> Drawn:
    """For playing without cards: two dice pick the row, and a third the side.

    >>> card_from_dice(3, 2, 5).title
    'Serpent reversed'
    """
    return Drawn(_TABLE[(first - 1) * 6 + second - 1].code, reversed=side > 3)
