"""The odds that a player is shown, as one seat could work them out."""

from collections import Counter
from functools import cache, cached_property, partial
from typing import Final, Literal

from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.games.covens.advice.claims import HandOdds, Measure
from witchtable.games.covens.bots.cunning.beliefs import Beliefs
from witchtable.games.covens.bots.cunning.movements import WOODS as CODED_WOODS
from witchtable.games.covens.bots.cunning.movements import cards_of
from witchtable.games.covens.bots.cunning.opinions import coven_odds, reveal_odds
from witchtable.games.covens.knowledge.arrangements import Arrangement, Hand, count, moved
from witchtable.games.covens.knowledge.movements import movement_by
from witchtable.games.covens.knowledge.possibilities import DeepKnowledge
from witchtable.games.covens.knowledge.rounds import round_of
from witchtable.games.covens.rules import moves as m
from witchtable.games.covens.rules.cards import COVEN_SIZE, KINDS, WITCHES, Cards, living_suits
from witchtable.games.covens.rules.state import RITUALS_TO_WIN
from witchtable.games.covens.rules.view import View

REVEALS: Final[dict[Measure, Cards]] = {"witch": WITCHES, "fake": ("fake",), "ritual": ("ritual",)}
CLEAR_GAP: Final = 0.04
"""The least difference between two odds that is worth speaking of."""
_ALIKE: Final[dict[Measure, int]] = {"coven": COVEN_SIZE, "pair": COVEN_SIZE - 1}
_LEAST_DOUBT = 0.001

Range = tuple[float, float]
"""The least and the most that a chance can be, however the cards lie."""
_Outcomes = tuple[tuple[Hand, ...], ...]
"""For the woods and each town, its hand after each way that a move can go."""


class Chances:
    """The chances about each hand: `cunning`'s beliefs, kept within what the seat knows."""

    def __init__(self, sight: Sight[View], beliefs: Beliefs) -> None:
        self._view, self._beliefs = sight.view, beliefs
        self.known = DeepKnowledge(round_of(sight.history), sight.view.options.rituals)
        self._suits: list[Cards] = [(suit, "wild") for suit in living_suits(sight.view.captured)]
        """The witches of each suit that can still make a coven."""
        self._after: dict[Entry | None, list[tuple[_Outcomes, float]]] = {}

    @cached_property
    def _likely(self) -> list[tuple[Arrangement, float]]:
        worlds = self._beliefs.worlds
        places = worlds.places[:, [CODED_WOODS, *self._beliefs.log.towns]].tolist()
        weights: Counter[tuple[tuple[int, ...], ...]] = Counter()
        for world, odds in zip(places, worlds.odds.tolist(), strict=True):
            weights[tuple(map(tuple, world))] += odds
        hand = cache(cards_of)
        return [(tuple(map(hand, world)), odds) for world, odds in weights.items()]

    def hand_odds(self) -> list[HandOdds]:
        """Every figure for each town, as it may be shown."""
        rows = zip(reveal_odds(self._beliefs).tolist(), coven_odds(self._beliefs), strict=True)
        found = []
        for town, (row, coven) in enumerate(rows, 1):
            chances = dict(zip(KINDS, row, strict=True))
            witch = sum(chances[kind] for kind in WITCHES)
            reveals = {
                kind: _checked(chance, *_share(self.known, town, (kind,)))
                for kind, chance in chances.items()
            }
            found.append(
                HandOdds(
                    town,
                    reveals,
                    coven=_checked(float(coven), *self._range(self.known, "coven", town)),
                    witch=_checked(witch, *self._range(self.known, "witch", town)),
                )
            )
        return found

    def chance(self, measure: Measure, town: int, move: Entry | None = None) -> float:
        """The estimate now, or just after a move. An ask gets its most helpful answer."""
        helpful = min if measure == "witch" else max
        value = cache(partial(self._value, measure))  # the same few hands recur
        best = cache(lambda hands: helpful(map(value, hands)))
        return sum([odds * best(hands[town]) for hands, odds in self._hands_after(move)])

    def stated(self, measure: Measure, town: int, move: Entry | None = None) -> float:
        """The same estimate, as it may be shown to a player."""
        known = self.known.supposing(movement_by(move, self._view))
        return _checked(self.chance(measure, town, move), *self._range(known, measure, town))

    def gain(self, measure: Measure, town: int, move: Entry) -> float:
        return self.stated(measure, town, move) - self.stated(measure, town)

    def _range(self, known: DeepKnowledge, measure: Measure, town: int) -> Range:
        if measure in REVEALS:
            return _share(known, town, REVEALS[measure])
        held = [known.bounds(town, kinds) for kinds in self._suits]
        needed = _ALIKE[measure]
        return any(least >= needed for least, _ in held), any(most >= needed for _, most in held)

    def _hands_after(self, move: Entry | None) -> list[tuple[_Outcomes, float]]:
        if move not in self._after:
            movement = movement_by(move, self._view)
            self._after[move] = [
                (hands, odds)
                for cards, odds in self._likely
                if (hands := tuple(zip(*moved(cards, movement), strict=True)))
            ]
        return self._after[move]

    def depends_on_answer(self, measure: Measure, town: int, move: Entry) -> bool:
        return isinstance(move, m.Ask) and any(
            len({self._value(measure, hand) for hand in each}) > 1
            for each in {hands[town] for hands, _ in self._hands_after(move)}
        )

    def kinds_for(self, measure: Measure, town: int) -> Cards:
        """The cards that a measure counts. Towards a coven, those of the hand's likeliest suit."""
        return REVEALS.get(measure) or max(
            self._suits,
            key=lambda kinds: sum(odds * count(each[town], kinds) for each, odds in self._likely),
        )

    def _value(self, measure: Measure, hand: Hand) -> float:
        if measure in REVEALS:
            return count(hand, REVEALS[measure]) / max(1, len(hand))
        return any(count(hand, kinds) >= _ALIKE[measure] for kinds in self._suits)


def traps_in(view: View) -> list[Literal["ritual", "fake"]]:
    """The cards that would hurt the Hunter if a hunt turned them up now, the worst first."""
    is_set = {"ritual": view.rituals == RITUALS_TO_WIN - 1, "fake": bool(view.captured)}
    return [trap for trap in ("ritual", "fake") if is_set[trap]]


def _share(known: DeepKnowledge, town: int, kinds: Cards) -> Range:
    (least, most), size = known.bounds(town, kinds), max(1, known.size(town))
    return least / size, most / size


def _checked(estimate: float, least: float, most: float) -> float:
    """The one check that every chance about a hand passes before a player sees it.

    An estimate comes from a sample, which may have lost the truth. So it is kept within what
    logic allows, and short of either end unless logic leaves no doubt.
    """
    doubt = _LEAST_DOUBT * (least < most)
    return round(min(max(estimate, least + doubt), most - doubt), 4)
