"""Why one move was better than another, from only what their seat knew."""

from msgspec.structs import replace

from witchtable.core.rules import Entry
from witchtable.games.covens.advice.chances import CLEAR_GAP, Chances
from witchtable.games.covens.advice.claims import (
    Chain,
    Contrast,
    Link,
    Measure,
    Odds,
    Planned,
    Reason,
    SureWin,
)
from witchtable.games.covens.bots.cunning.appraisal import appraise
from witchtable.games.covens.bots.cunning.hand_codes import code_of, every_hand
from witchtable.games.covens.bots.cunning.movements import FAKE, KIND, RITUAL, TOWNSFOLK
from witchtable.games.covens.bots.cunning.worlds import Worlds
from witchtable.games.covens.knowledge.chase import chase_in
from witchtable.games.covens.knowledge.possibilities import DeepKnowledge
from witchtable.games.covens.rules import moves as m
from witchtable.games.covens.rules.cards import SUITS, WITCHES, Cards, Suit, full_deck
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.state import CAPTURES_TO_WIN, RITUALS_TO_WIN


def chain(known: DeepKnowledge, town: int, kinds: Cards) -> Chain:
    """What happened to a hand since the Census, and how many of these kinds it can hold."""
    movements = enumerate(known.round.movements)
    links = [_link(known, at, town) for at, each in movements if town in (each.source, each.target)]
    shown, size = known.round.shown[town - 1], known.size(town)
    return Chain(town, shown, tuple(links), size, kinds, *known.bounds(town, kinds))


def _link(known: DeepKnowledge, at: int, town: int) -> Link:
    movement = known.round.movements[at]
    how, is_swap = movement.how, movement.how == "swap"
    if how == "bury":
        return Link("bury")
    if how == "reveal" or how == "rehome":
        return Link(how, movement.card)
    if how in ("draw", "deal"):
        return Link("arrive", movement.card)
    is_seen = movement.card is not None
    could_be = (
        () if is_seen or known.may_be_a_stranger(at, is_swap) else known.kinds_moved(at, is_swap)
    )
    if is_swap:
        return Link("swap", movement.card, found=movement.found, could_be=could_be)
    if movement.source == town:
        return Link("send", movement.card, int(movement.target), could_be=could_be)
    return Link("receive", movement.card, int(movement.source), could_be=could_be)


_LEAST_BLAME = 0.4  # of a hunt's cost, for one thing to be called its cause
_LEAST_PART = 0.15  # for a danger to be named beside another cause
_PRIZES: tuple[Measure, ...] = ("witch", "coven", "pair")
_LEAST_WEIGHT = 0.015
_MOST_TOWNSFOLK = full_deck(0).count("townsfolk")


class Comparison:
    def __init__(self, chances: Chances, played: Entry, better: Entry) -> None:
        self._chances, self._beliefs, self._view = chances, chances.beliefs, chances.sight.view
        self._played, self._better = played, better

    def reasons(self, cost: float) -> list[Reason]:
        """With their chains. It is empty if no chance differs much."""
        played, better = self._played, self._better
        if sure := self._sure_win():
            return [sure, chain(self._chances.known, sure.town, WITCHES)]
        if isinstance(played, m.Hunt) and isinstance(better, m.Hunt):
            contrasts = self._between_hunts(played.town, better.town, cost)
        else:
            contrasts = self._after_each()
        planned = self._planned(contrasts)
        return [*filter(None, [planned]), *contrasts, *self._chains(contrasts)]

    def _chains(self, contrasts: list[Contrast]) -> list[Chain]:
        """Those of the hands where the prize and the danger lay. A seat's own needs none."""
        measures: dict[int, Measure] = {}
        for each in contrasts:
            town = max(each.better, each.played, key=lambda odds: odds.chance).town
            measures.setdefault(town, each.measure)
        return [
            chain(self._chances.known, town, self._chances.kinds_for(measure, town))
            for town, measure in measures.items()
            if town != self._view.viewer
        ]

    def _sure_win(self) -> SureWin | None:
        if not isinstance(self._better, m.Hunt | m.Rehome):
            return None
        chase = chase_in(self._chances.sight)
        if chase.sure_win(self._played) or not (sure := chase.sure_win(self._better)):
            return None
        hunts, town = sure
        return SureWin(town, hunts)

    def _planned(self, contrasts: list[Contrast]) -> Planned | None:
        log, better = self._beliefs.log, self._better
        if not (log.spoken and (plan := log.plan)):
            return None
        match better:
            case m.Hunt(_, town) if any(each.measure in _PRIZES for each in contrasts):
                to: int | None = town if self._is_commonest(plan.suit, town) else None
            case m.Give(_, card, town) if plan.wants(card):
                to = town
            case m.Answer(_, card) | m.More(_, card) if plan.wants(card):
                to = self._view.handing_to
            case _:
                return None
        return Planned(plan.suit, plan.gatherer) if to == plan.gatherer else None

    def _is_commonest(self, suit: Suit, town: int) -> bool:
        """A plan for one suit does not explain a hand that is likelier to hold another."""
        worlds = self._beliefs.worlds
        expected = worlds.odds @ worlds.places[:, town]
        return bool(expected[KIND[suit]] == max(expected[KIND[each]] for each in SUITS))

    def _between_hunts(self, played: int, better: int, cost: float) -> list[Contrast]:
        """A danger is the cause if, without it, the search would see much less between them."""
        chance, worlds = self._chances.chance, self._beliefs.worlds

        def gain(measure: Measure) -> float:
            return chance(measure, better) - chance(measure, played)

        without: dict[Measure, Worlds | None] = {}
        if gain("ritual") <= -CLEAR_GAP:
            without["ritual"] = self._as_townsfolk(RITUAL)
        if gain("fake") <= -CLEAR_GAP and self._view.captured:
            without["fake"] = self._as_townsfolk(FAKE)
        if gain("coven") >= CLEAR_GAP:
            has_none = ~every_hand().coven[code_of(worlds.places[:, better])]
            without["coven"] = worlds.picked(has_none) if has_none.any() else None
        blame = {
            name: 1 - self._cost_in(each) / cost if each else 1 for name, each in without.items()
        }
        blamed = sorted(blame, key=lambda measure: -blame[measure])
        causes = [each for each in blamed if blame[each] >= _LEAST_BLAME]
        causes += [each for each in _PRIZES if gain(each) >= CLEAR_GAP]
        dangers = [each for each in blamed if each not in _PRIZES and blame[each] >= _LEAST_PART]
        stated = self._chances.stated
        return [
            self._contrast(each, *(Odds(town, stated(each, town)) for town in (played, better)))
            for each in dict.fromkeys([*causes[:1], *dangers])
        ]

    def _as_townsfolk(self, kind: int) -> Worlds:
        """In hands that the search could still number with two more Townsfolk rehomed to them."""
        worlds, towns = self._beliefs.worlds, list(self._beliefs.log.towns)
        places = worlds.places.copy()
        hands = places[:, towns]
        changed = hands[..., kind] * (hands[..., [kind, TOWNSFOLK]].sum(-1) + 2 <= _MOST_TOWNSFOLK)
        hands[..., TOWNSFOLK] += changed
        hands[..., kind] -= changed
        places[:, towns] = hands
        return replace(worlds, places=places)

    def _cost_in(self, worlds: Worlds) -> float:
        beliefs = self._beliefs._replace(worlds=worlds)
        played, better = appraise(beliefs, [self._played, self._better])
        return played - better

    def _after_each(self) -> list[Contrast]:
        """The measure whose change matters most, in the hand where it changes most."""
        moves, towns = (self._played, self._better), self._beliefs.log.towns
        side = -1 if self._view.viewer == HUNTER else 1
        found = []
        for measure, stake in self._stakes().items():
            was, would = ([self._chances.chance(measure, t, each) for t in towns] for each in moves)
            # The Hunter picks the best hand, so one that is sure counts for more than two halves.
            power = 2 if measure == "witch" else 1
            gains = [side * stake * (b**power - a**power) for a, b in zip(was, would, strict=True)]
            at = gains.index(max(gains))
            if sum(gains) >= _LEAST_WEIGHT and abs(would[at] - was[at]) >= CLEAR_GAP:
                found.append((sum(gains), measure, towns[at]))
        if not found:
            return []
        _, measure, town = max(found)
        odds = (Odds(town, self._chances.stated(measure, town, move)) for move in moves)
        return [self._contrast(measure, *odds)]

    def _stakes(self) -> dict[Measure, float]:
        """Roughly what each is worth to the towns, only to pick which to speak of."""
        captures, rituals = len(self._view.captured), self._view.rituals
        return {
            "coven": 0.6,
            "pair": 0.1,
            "witch": -0.6 if captures == CAPTURES_TO_WIN - 1 else -0.2,
            "fake": 0.1 * captures,
            "ritual": 0.5 if rituals == RITUALS_TO_WIN - 1 else 0,
        }

    def _contrast(self, measure: Measure, played: Odds, better: Odds) -> Contrast:
        hunting, view = isinstance(self._played, m.Hunt), self._view
        moves, depends = (self._played, self._better), self._chances.depends_on_answer
        asking = any(depends(measure, played.town, move) for move in moves)
        return Contrast(measure, played, better, hunting, asking, view.captured, view.rituals)
