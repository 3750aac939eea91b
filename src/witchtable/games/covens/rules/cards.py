"""The cards. Copies are alike and hands have no order, so a hand is a sorted tuple of names."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, Literal

from witchtable.core.words import counted, listed

Suit = Literal["love", "nature", "crystal"]
Card = Literal["love", "nature", "crystal", "wild", "fake", "townsfolk", "ritual"]
Cards = tuple[Card, ...]

SUITS: Final[tuple[Suit, ...]] = ("love", "nature", "crystal")
WITCHES: Final[Cards] = (*SUITS, "wild")
KINDS: Final[Cards] = (*WITCHES, "fake", "ritual", "townsfolk")
"""Every kind of card, in the order that people like to see them."""

COVEN_SIZE: Final = 3

_NAMES: dict[Card, tuple[str, str]] = {
    "love": ("a love witch", "love witches"),
    "nature": ("a nature witch", "nature witches"),
    "crystal": ("a crystal witch", "crystal witches"),
    "wild": ("the wild witch", "wild witches"),
    "fake": ("the Fake Witch", "Fake Witches"),
    "townsfolk": ("a Townsfolk", "Townsfolk"),
    "ritual": ("a Ritual", "Rituals"),
}


def full_deck(rituals: int) -> Cards:
    copies: dict[Card, int] = {"wild": 1, "fake": 1, "townsfolk": 13, "ritual": rituals}
    return tuple(sorted(card for card in KINDS for _ in range(copies.get(card, 3))))


_WITCHES_IN_DECK = tuple(card for card in full_deck(0) if card in WITCHES)


def with_card(cards: Cards, card: Card) -> Cards:
    return tuple(sorted((*cards, card)))


def without_card(cards: Cards, card: Card) -> Cards:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def kinds_in(cards: Cards) -> Iterable[Card]:
    return dict.fromkeys(cards)


def coven_in(hand: Cards) -> Suit | None:
    """
    >>> coven_in(("love", "love", "wild")), coven_in(("fake", "love", "love"))
    ('love', None)
    """
    needed = COVEN_SIZE - hand.count("wild")
    for suit in SUITS:
        if hand.count(suit) >= needed:
            return suit
    return None


def free_for_coven(suit: Suit, captured: Cards) -> int:
    """How many of the witches who could join it are not captives.

    >>> free_for_coven("love", ("love", "nature", "wild"))
    2
    """
    return sum(_WITCHES_IN_DECK.count(kind) - captured.count(kind) for kind in (suit, "wild"))


def living_suits(captured: Cards) -> tuple[Suit, ...]:
    """Those that can make a coven while these cards lie before the Hunter."""
    return tuple([suit for suit in SUITS if free_for_coven(suit, captured) >= COVEN_SIZE])


def shows_icons(hand: Cards, icons: tuple[Suit, Suit]) -> bool:
    """Two icons need two cards, of which one may be the wild witch."""
    first, second = icons
    shown = min(hand.count(first), 2) if first == second else (first in hand) + (second in hand)
    return shown + ("wild" in hand) >= 2


def card_name(card: Card | None) -> str:
    """None is a card that the reader did not see."""
    return _NAMES[card][0] if card else "a card"


@lru_cache(4_096)  # each Census tells every hand to every seat
def cards_name(cards: Cards) -> str:
    """
    >>> cards_name(("love", "love", "ritual", "wild"))
    'two love witches, the wild witch and a Ritual'
    """
    copies = Counter(cards)
    names = [
        card_name(card) if copies[card] == 1 else counted(copies[card], *_NAMES[card])
        for card in KINDS
        if card in copies
    ]
    return listed(names) or "no cards"
