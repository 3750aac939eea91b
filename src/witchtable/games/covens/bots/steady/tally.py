"""A rough count of what each town holds, as an attentive player would keep it.

It starts from the last Census. A card that moves unseen is taken to be an average card of the
hand that it left, so counts are fractions.
"""

from collections import Counter
from collections.abc import Mapping

from witchtable.core.game import Sight
from witchtable.games.covens.knowledge.history import last_census
from witchtable.games.covens.knowledge.movements import movement_in
from witchtable.games.covens.rules.cards import KINDS, Card, Cards, full_deck
from witchtable.games.covens.rules.view import View

Holding = dict[Card, float]


def holding(cards: Cards) -> Holding:
    return {kind: float(cards.count(kind)) for kind in KINDS}


def shares(held: Mapping[Card, float]) -> Holding:
    """The odds of each kind, for one card taken blind."""
    size = sum(held.values())
    return {kind: held.get(kind, 0) / size if size > 0 else 0.0 for kind in KINDS}


def tally(sight: Sight[View]) -> dict[int, Holding]:
    shown, since = last_census(sight.history)
    hands = {town: holding(hand) for town, hand in enumerate(shown, 1)}
    stranger = _average_unseen_card(sight.view, shown)
    for moved in filter(None, map(movement_in, since)):
        for source, target, card in moved.card_by_card():
            if not isinstance(source, int):
                taken = holding((card,)) if card else stranger
            elif moved.how == "bury":
                taken = hands[source] = holding(())
            else:
                taken = _take(hands[source], card)
            if isinstance(target, int):
                _add(hands[target], taken)
    seen = {town.seat: holding(town.cards) for town in sight.view.towns if town.cards is not None}
    return hands | seen


def _average_unseen_card(view: View, shown: tuple[Cards, ...]) -> Holding:
    unseen = Counter(full_deck(view.options.rituals))
    for cards in (*shown, view.captured):
        unseen -= Counter(cards)
    return shares(unseen - Counter[Card]({"ritual": view.rituals}))


def _add(hand: Holding, card: Holding) -> None:
    for kind, share in card.items():
        hand[kind] += share


def _take(hand: Holding, card: Card | None) -> Holding:
    """Take one card out, keeping the hand's size right even if the card was a surprise."""
    taken = holding((card,)) if card else shares(hand)
    size = sum(hand.values())
    left = shares({kind: max(0.0, hand[kind] - taken[kind]) for kind in KINDS})
    hand.update({kind: share * (size - 1) for kind, share in left.items()})
    return taken
