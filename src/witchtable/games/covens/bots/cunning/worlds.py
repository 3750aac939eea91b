"""Every way that the cards could lie, with a weight for each, as arrays."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from witchtable.games.covens.bots.cunning.movements import (
    DECK,
    PLACES,
    REVEALED,
    UNSEEN,
    WHOLE_HAND,
    WOODS,
    CodedMovement,
)
from witchtable.games.covens.bots.cunning.round_log import RoundLog
from witchtable.games.covens.bots.cunning.tallies import Array, likely_in_woods, shares
from witchtable.games.covens.rules.cards import KINDS

_ONE_OF = np.eye(len(KINDS), dtype=np.int8)


class Worlds(Struct, frozen=True):
    places: Array
    """The count of each kind in each place. After those come the piles under the deck's first."""
    cards: Array
    """The card in the woods at the Census, then the card of each movement since."""
    weights: Array
    """One for each kind of team that the towns may be."""

    def __len__(self) -> int:
        return len(self.weights)

    @property
    def odds(self) -> Array:
        return np.asarray(self.weights.sum(1) / self.weights.sum())

    def picked(self, rows: Array, factors: Array | float = 1) -> "Worlds":
        return Worlds(self.places[rows], self.cards[rows], self.weights[rows] * factors)

    def log_in(self, world: int, log: RoundLog) -> RoundLog:
        """The log with every card filled in."""
        hidden, *cards = self.cards[world].tolist()
        filled = (
            CodedMovement(m[0], m[1], c, m[3]) for m, c in zip(log.movements, cards, strict=True)
        )
        return replace(log, hidden=log.hidden._replace(card=hidden), movements=tuple(filled))

    def with_new_pile(self) -> "Worlds":
        return replace(self, places=np.pad(self.places, ((0, 0), (0, 1), (0, 0))))

    def moved(self, movement: CodedMovement, likelihood: Array | None = None) -> "Worlds":
        """One world for each card that may have moved. Without a `likelihood`, chance picked it."""
        source, target, card, _ = movement
        target = -1 if target == DECK else target
        if card == WHOLE_HAND:
            places = self.places.copy()
            places[:, target], places[:, source] = places[:, source], 0
            cards = np.pad(self.cards, ((0, 0), (0, 1)), constant_values=card)
            return Worlds(places, cards, self.weights)
        # Only for a draw, or a pile that is still being filled could take an empty deck's place.
        places = _with_top_pile(self.places) if source == DECK else self.places
        if card != UNSEEN and not places[:, source, card].any():
            places, likelihood = _surprised(places, source, card), None
        held = places[:, source]
        rows, kinds = np.nonzero(held if card == UNSEEN else held * _ONE_OF[card])
        factors = (
            shares(held)[rows, kinds, None] if likelihood is None else likelihood[rows, :, kinds]
        )
        places, weights = places[rows], self.weights[rows] * factors
        places[:, source] -= _ONE_OF[kinds]
        places[:, target] += _ONE_OF[kinds]
        cards = np.column_stack([self.cards[rows], kinds.astype(np.int8)])
        return Worlds(places, cards, weights / weights.sum())

    def merged(self, by: Array) -> "Worlds":
        """Worlds that agree in these columns become one."""
        first, groups = distinct(by)
        weights = np.zeros((len(first), self.weights.shape[1]))
        np.add.at(weights, groups, self.weights)
        return replace(self.picked(first), weights=weights)

    def thinned(self, most: int) -> "Worlds":
        """Keeps the heavy worlds whole, and a fair sample of the rest (Fearnhead-Clifford)."""
        if len(self) <= most:
            return self
        odds = self.odds
        heaviest = np.sort(odds)[::-1]
        floors = np.cumsum(heaviest[::-1])[::-1][:most] / (most - np.arange(most))
        kept = np.minimum(odds / max(floors.min(), 1e-300), 1)
        (rows,) = np.nonzero(np.diff(np.floor(np.cumsum(kept) + 0.5), prepend=0))
        return self.picked(rows, 1 / kept[rows, None])


def guessed(log: RoundLog, teams: Array, pile_sizes: list[int] | None = None) -> Worlds:
    """From a Census alone: one world for each card that the woods may hold."""
    unseen, known = np.array(log.unseen), log.hidden.card
    odds = likely_in_woods(np.array(log.vanished), unseen) if known == UNSEEN else _ONE_OF[known]
    (woods,) = np.nonzero(odds)
    sizes = pile_sizes or [unseen.sum() - 1]
    places = np.zeros((len(woods), PLACES + len(sizes) - 1, len(KINDS)), np.int8)
    places[:, log.towns], places[:, REVEALED] = log.shown, log.revealed
    places[:, WOODS] = _ONE_OF[woods]
    piles = np.repeat([DECK, *range(PLACES, places.shape[1])], sizes)
    for world, card in enumerate(woods):
        deck = np.repeat(np.arange(len(KINDS)), unseen - _ONE_OF[card])
        np.add.at(places[world], (piles, np.random.default_rng(world).permutation(deck)), 1)
    return Worlds(places, woods[:, None].astype(np.int8), np.outer(odds[woods], teams))


def distinct(rows: Array) -> tuple[Array, Array]:
    """The first row of each kind, and which of those each row is like."""
    flat = np.ascontiguousarray(rows.reshape(len(rows), -1), np.int8)
    _, first, groups = np.unique(flat.view(f"V{flat.shape[1]}")[:, 0], True, True)
    return first, groups


def _with_top_pile(places: Array) -> Array:
    if places[0, DECK].any() or places.shape[1] == PLACES or not places[0, PLACES].any():
        return places
    return places[:, [PLACES, *range(1, PLACES), *range(PLACES + 1, places.shape[1])]]


def _surprised(places: Array, source: int, card: int) -> Array:
    """The sample has lost the truth, so each world trades for the card with a place that has it."""
    places, rows = places.copy(), np.arange(len(places))
    doubt = np.ones(places.shape[1])
    doubt[REVEALED] = 0
    if source == DECK:  # the hands were shown, so the card was in another pile, or else the woods
        doubt[PLACES:], doubt[WOODS] = 3, 2
    holders = (places[:, :, card] > 0) * doubt
    trade = _ONE_OF[card] - _ONE_OF[places[:, source].argmax(1)]
    places[rows, holders.argmax(1)] -= trade
    places[:, source] += trade
    return places
