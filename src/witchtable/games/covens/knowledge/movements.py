"""Which cards an event moves, and from where to where."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from witchtable.core.rules import Event
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.cards import Card

Place = int | Literal["deck", "woods", "undealt", "revealed"]
"""A number is that town's hand. The Hunter holds the undealt cards and the revealed ones."""

_Dealing = Literal["hide", "draw", "draw to deal", "deal"]
_Travelling = Literal["give", "answer", "more", "swap"]
_Hunting = Literal["reveal", "rehome", "bury", "free"]


class Movement(NamedTuple):
    how: _Dealing | _Travelling | _Hunting
    source: Place
    target: Place
    cards: tuple[Card | None, ...]
    """None is a card that the viewer did not see."""
    found: Card | None = None
    """In a swap, the card that comes back."""

    def card_by_card(self) -> Iterator[tuple[Place, Place, Card | None]]:
        for card in self.cards:
            yield self.source, self.target, card
        if self.how == "swap":
            yield self.target, self.source, self.found


def movement_in(event: Event) -> Movement | None:
    """
    >>> list(movement_in(e.Swapped(2, "love", None)).card_by_card())
    [(2, 'woods', 'love'), ('woods', 2, None)]
    """
    match event:
        case e.HidInWoods(card):
            return Movement("hide", "deck", "woods", (card,))
        case e.Gathered(card):
            return Movement("draw to deal", "deck", "undealt", (card,))
        case e.Arrived(town, card, dealt=True):
            return Movement("deal", "undealt", town, (card,))
        case e.Drew(town, card) | e.Arrived(town, card):
            return Movement("draw", "deck", town, (card,))
        case e.Passed(giver, to, card, how):
            return Movement(how, giver, to, (card,))
        case e.Swapped(town, left, found):
            return Movement("swap", town, "woods", (left,), found)
        case e.Revealed(town, card):
            return Movement("reveal", town, "revealed", (card,))
        case e.Rehomed(_, to):
            return Movement("rehome", "revealed", to, ("townsfolk",))
        case e.HandBuried(town, count, cards):
            return Movement("bury", town, "deck", cards or (None,) * count)
        case e.CapturesFreed(cards):
            return Movement("free", "revealed", "deck", cards)
    return None
