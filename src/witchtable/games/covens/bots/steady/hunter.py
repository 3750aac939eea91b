"""The `steady` Hunter's rules of thumb.

Hunt where a witch is likeliest, and above all where a coven is close. Fear the second Ritual,
and the Fake Witch once there are captures to lose. Keep witches in small hands.
"""

import random
from itertools import permutations

from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.games.covens.bots.steady.scoring import best
from witchtable.games.covens.bots.steady.tally import Holding, shares, tally
from witchtable.games.covens.rules.cards import COVEN_SIZE, SUITS, WITCHES, Card
from witchtable.games.covens.rules.dealing import first_deal, open_towns
from witchtable.games.covens.rules.moves import Hunt, Rehome
from witchtable.games.covens.rules.state import RITUALS_TO_WIN
from witchtable.games.covens.rules.view import View

# In captures.
_COVEN_WORTH = 4.0
_FIRST_RITUAL_COST = 0.5
_LAST_RITUAL_COST = 4.0


def choose(sight: Sight[View], rng: random.Random) -> Entry:
    view, hands = sight.view, tally(sight)
    if hunts := [move for move in sight.moves if isinstance(move, Hunt)]:
        return best(hunts, lambda move: _hunt_worth(hands[move.town], view), rng)
    if rehomes := [move for move in sight.moves if isinstance(move, Rehome)]:
        return best(rehomes, lambda move: _gift_worth(hands[move.to], "townsfolk", view), rng)
    cards, towns = view.to_deal or (), open_towns(sight)
    worth = {(town, card): _gift_worth(hands[town], card, view) for town in towns for card in cards}
    plans = [list(zip(order, cards, strict=True)) for order in permutations(towns, len(cards))]
    return first_deal(best(plans, lambda plan: sum(worth[deal] for deal in plan), rng))


def _coven_threat(hand: Holding) -> float:
    """From 0 for a hand with at most one witch of a suit, to 1 for a whole coven."""
    gathered = max(hand[suit] for suit in SUITS) + hand["wild"]
    return min(1.0, max(0.0, gathered - 1) / (COVEN_SIZE - 1)) ** 2


def _hunt_worth(hand: Holding, view: View) -> float:
    odds = shares(hand)
    witch = sum(odds[card] for card in WITCHES)
    next_ritual_loses = view.rituals == RITUALS_TO_WIN - 1
    return (
        witch
        + odds["fake"] * (1 - len(view.captured))
        + (witch + odds["fake"]) * _coven_threat(hand) * _COVEN_WORTH
        - odds["ritual"] * (_LAST_RITUAL_COST if next_ritual_loses else _FIRST_RITUAL_COST)
    )


def _gift_worth(hand: Holding, card: Card, view: View) -> float:
    """How much better the Hunter's prospects at a town are once it has one more card."""

    def prospects(held: Holding) -> float:
        return max(0.0, _hunt_worth(held, view)) - _coven_threat(held) * _COVEN_WORTH * 2

    return prospects(hand | {card: hand[card] + 1}) - prospects(hand)
