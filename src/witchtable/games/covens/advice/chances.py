"""The odds that a player is shown, as one seat could work them out."""

from collections import Counter
from functools import cache, cached_property
from typing import Final, Literal, cast

from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.games.covens.advice.claims import HandOdds, Measure
from witchtable.games.covens.bots.cunning.beliefs import beliefs_of
from witchtable.games.covens.bots.cunning.movements import WOODS as CODED_WOODS
from witchtable.games.covens.bots.cunning.movements import cards_of
from witchtable.games.covens.knowledge.arrangements import Arrangement, Hand, count, moved
from witchtable.games.covens.knowledge.movements import movement_by
from witchtable.games.covens.knowledge.possibilities import DeepKnowledge
from witchtable.games.covens.knowledge.rounds import round_of
from witchtable.games.covens.rules import moves as m
from witchtable.games.covens.rules.cards import (
    COVEN_SIZE,
    KINDS,
    WITCHES,
    Card,
    Cards,
    living_suits,
)
from witchtable.games.covens.rules.state import RITUALS_TO_WIN
from witchtable.games.covens.rules.view import View

CLEAR_GAP: Final = 0.04
"""The least difference between two odds that is worth speaking of."""
_ALIKE: Final[dict[str, int]] = {"coven": COVEN_SIZE, "pair": COVEN_SIZE - 1}
_LEAST_DOUBT = 0.001

_Outcomes = dict[tuple[Hand, ...], float]
"""A hand after each way that a move can go, with the chance of the cards lying so."""


class Chances:
    """The chances about each hand: `cunning`'s beliefs, kept within what the seat knows."""

    def __init__(self, sight: Sight[View]) -> None:
        self.sight, self._view, self.beliefs = sight, sight.view, beliefs_of(sight)
        self.known = DeepKnowledge(round_of(sight.history), sight.view.options.rituals)
        self._suits: list[Cards] = [(suit, "wild") for suit in living_suits(sight.view.captured)]
        """The witches of each suit that can still make a coven."""
        self._after: dict[Entry | None, list[_Outcomes]] = {}

    @cached_property
    def _likely(self) -> list[tuple[Arrangement, float]]:
        worlds = self.beliefs.worlds
        places = worlds.places[:, [CODED_WOODS, *self.beliefs.log.towns]].tolist()
        weights: Counter[tuple[tuple[int, ...], ...]] = Counter()
        for world, odds in zip(places, worlds.odds.tolist(), strict=True):
            weights[tuple(map(tuple, world))] += odds
        hand = cache(cards_of)
        return [(tuple(map(hand, world)), odds) for world, odds in weights.items()]

    def hand_odds(self) -> list[HandOdds]:
        """Every figure for each town, as it may be shown."""
        return [
            HandOdds(
                town,
                {kind: self.stated(kind, town) for kind in KINDS},
                coven=self.stated("coven", town),
                witch=self.stated("witch", town),
            )
            for town in self.beliefs.log.towns
        ]

    def chance(self, measure: Measure | Card, town: int, move: Entry | None = None) -> float:
        """The estimate now, or just after a move. An ask gets its most helpful answer."""
        helpful = min if measure == "witch" else max
        return sum(
            odds * helpful(self._value(measure, hand) for hand in hands)
            for hands, odds in self._outcomes(town, move).items()
        )

    def stated(self, measure: Measure | Card, town: int, move: Entry | None = None) -> float:
        """The same estimate, as it may be shown to a player.

        It comes from a sample, which may have lost the truth. So it is kept within what logic
        allows, and short of either end unless logic leaves no doubt.
        """
        known = self.known.supposing(movement_by(move, self._view))
        if needed := _ALIKE.get(measure):
            held = [known.bounds(town, kinds) for kinds in self._suits]
            least, most = (float(any(each[end] >= needed for each in held)) for end in (0, 1))
        else:
            size = max(1, known.size(town))
            least, most = (cards / size for cards in known.bounds(town, _counted(measure)))
        doubt = _LEAST_DOUBT * (least < most)
        return round(min(max(self.chance(measure, town, move), least + doubt), most - doubt), 4)

    def gain(self, measure: Measure, town: int, move: Entry) -> float:
        return self.stated(measure, town, move) - self.stated(measure, town)

    def depends_on_answer(self, measure: Measure, town: int, move: Entry) -> bool:
        return isinstance(move, m.Ask) and any(
            len({self._value(measure, hand) for hand in hands}) > 1
            for hands in self._outcomes(town, move)
        )

    def kinds_for(self, measure: Measure, town: int) -> Cards:
        """The cards that a measure counts. Towards a coven, those of the hand's likeliest suit."""
        if measure not in _ALIKE:
            return _counted(measure)
        return max(
            self._suits,
            key=lambda kinds: sum(odds * count(each[town], kinds) for each, odds in self._likely),
        )

    def _outcomes(self, town: int, move: Entry | None) -> _Outcomes:
        if move not in self._after:
            movement = movement_by(move, self._view)
            places = self._after[move] = [{} for _ in ("woods", *self._view.towns)]
            for cards, odds in self._likely:
                outcomes = zip(*moved(cards, movement), strict=True)
                for place, hands in zip(places, outcomes, strict=False):
                    place[hands] = place.get(hands, 0) + odds
        return self._after[move][town]

    def _value(self, measure: Measure | Card, hand: Hand) -> float:
        if needed := _ALIKE.get(measure):
            return any(count(hand, kinds) >= needed for kinds in self._suits)
        return count(hand, _counted(measure)) / max(1, len(hand))


def traps_in(view: View) -> list[Literal["ritual", "fake"]]:
    """The cards that would hurt the Hunter if a hunt turned them up now, the worst first."""
    is_set = {"ritual": view.rituals == RITUALS_TO_WIN - 1, "fake": bool(view.captured)}
    return [trap for trap in ("ritual", "fake") if is_set[trap]]


def _counted(measure: Measure | Card) -> Cards:
    return WITCHES if measure == "witch" else (cast(Card, measure),)
