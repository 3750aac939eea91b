"""The odds that a player is shown, as one seat could reckon them."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property
from typing import Final

from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.games.covens.advice.claims import HandOdds, Measure
from witchtable.games.covens.bots.cunning.beliefs import Beliefs
from witchtable.games.covens.bots.cunning.movements import WOODS as CODED_WOODS
from witchtable.games.covens.bots.cunning.movements import cards_of
from witchtable.games.covens.bots.cunning.opinions import coven_odds, reveal_odds
from witchtable.games.covens.knowledge.deduction import (
    Arrangement,
    after_move,
    arrangements,
    bounds,
    count,
)
from witchtable.games.covens.rules import moves as m
from witchtable.games.covens.rules.cards import COVEN_SIZE, KINDS, WITCHES, Cards, living_suits
from witchtable.games.covens.rules.view import View

REVEALS: Final[dict[Measure, Cards]] = {"witch": WITCHES, "fake": ("fake",), "ritual": ("ritual",)}
_ALIKE: Final[dict[Measure, int]] = {"coven": COVEN_SIZE, "pair": COVEN_SIZE - 1}
_LEAST_DOUBT = 0.001

Range = tuple[float, float]
"""The least and the most that a chance can be, however the cards lie."""


class Reckoning:
    """How likely a thing is comes from `cunning`'s beliefs, and whether it is sure from logic."""

    def __init__(self, sight: Sight[View], beliefs: Beliefs) -> None:
        self._view, self._beliefs = sight.view, beliefs
        self._possible = arrangements(sight.history)
        self._suits: list[Cards] = [(suit, "wild") for suit in living_suits(sight.view.captured)]
        """The witches of each suit that can still make a coven."""
        self._after: dict[Entry | None, list[tuple[list[Arrangement], float]]] = {}

    @cached_property
    def _likely(self) -> list[tuple[Arrangement, float]]:
        worlds = self._beliefs.worlds
        places = worlds.places[:, [CODED_WOODS, *self._beliefs.log.towns]].tolist()
        weights: Counter[tuple[tuple[int, ...], ...]] = Counter()
        for world, odds in zip(places, worlds.odds.tolist(), strict=True):
            weights[tuple(map(tuple, world))] += odds
        return [(tuple(map(cards_of, world)), odds) for world, odds in weights.items()]

    def hand_odds(self) -> list[HandOdds]:
        """Every figure for each town, as it may be shown."""
        rows = zip(reveal_odds(self._beliefs).tolist(), coven_odds(self._beliefs), strict=True)
        found = []
        for town, (row, coven) in enumerate(rows, 1):
            chances = dict(zip(KINDS, row, strict=True))
            witch = sum(chances[kind] for kind in WITCHES)
            reveals = {
                kind: _checked(chance, *self._share(self._possible, town, (kind,)))
                for kind, chance in chances.items()
            }
            found.append(
                HandOdds(
                    town,
                    reveals,
                    coven=_checked(float(coven), *self._range(self._possible, "coven", town)),
                    witch=_checked(witch, *self._range(self._possible, "witch", town)),
                )
            )
        return found

    def chance(self, measure: Measure, town: int, move: Entry | None = None) -> float:
        """Now, or just after a move. Whoever is asked for a card gives the most helpful."""
        if move not in self._after:
            self._after[move] = [
                (after_move(each, move, self._view), odds) for each, odds in self._likely
            ]
        helpful = min if measure == "witch" else max
        return sum(
            odds * helpful(self._value(measure, cards[town]) for cards in outcomes)
            for outcomes, odds in self._after[move]
            if outcomes
        )

    def stated(self, measure: Measure, town: int, move: Entry | None = None) -> float:
        """The same, as it may be shown."""
        possible = [new for old in self._possible for new in after_move(old, move, self._view)]
        return _checked(self.chance(measure, town, move), *self._range(possible, measure, town))

    def _range(self, possible: Collection[Arrangement], measure: Measure, town: int) -> Range:
        if measure in REVEALS:
            return self._share(possible, town, REVEALS[measure])
        held = [bounds(possible, self._view, town, kinds) for kinds in self._suits]
        needed = _ALIKE[measure]
        return any(least >= needed for least, _ in held), any(most >= needed for _, most in held)

    def _share(self, possible: Collection[Arrangement], town: int, kinds: Cards) -> Range:
        size = max(1, len(next(iter(possible))[town]))
        least, most = bounds(possible, self._view, town, kinds)
        return least / size, most / size

    def depends_on_answer(self, measure: Measure, town: int, move: Entry) -> bool:
        return isinstance(move, m.Ask) and any(
            len({self._value(measure, cards[town]) for cards in after_move(each, move, self._view)})
            > 1
            for each, _ in self._likely
        )

    def kinds_for(self, measure: Measure, town: int) -> Cards:
        """The cards that a measure counts. Towards a coven, those of the hand's likeliest suit."""
        return REVEALS.get(measure) or max(
            self._suits,
            key=lambda kinds: sum(odds * count(each[town], kinds) for each, odds in self._likely),
        )

    def _value(self, measure: Measure, hand: tuple[str, ...]) -> float:
        if measure in REVEALS:
            return count(hand, REVEALS[measure]) / max(1, len(hand))
        return any(count(hand, kinds) >= _ALIKE[measure] for kinds in self._suits)


def _checked(estimate: float, least: float, most: float) -> float:
    """The one check that every chance about a hand passes before a player sees it.

    An estimate comes from a sample, which may have lost the truth. So it is kept within what
    logic allows, and short of either end unless logic leaves no doubt.
    """
    doubt = _LEAST_DOUBT * (least < most)
    return round(min(max(estimate, least + doubt), most - doubt), 4)
