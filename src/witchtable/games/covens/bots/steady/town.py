"""The `steady` towns' rules of thumb.

Send the plan's witches to the gatherer, who travels last and asks for what is missing. Pad the
gatherer's hand with decoys, get a lone witch out of sight, and cast what does no harm.
"""

import random

from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.games.covens.bots.plan import Plan, plan_for, wished_first
from witchtable.games.covens.bots.promises import keeping_promises
from witchtable.games.covens.bots.steady.scoring import best
from witchtable.games.covens.bots.steady.tally import shares, tally
from witchtable.games.covens.rules.cards import WITCHES, Card, Cards, without_card
from witchtable.games.covens.rules.moves import Answer, Ask, Cast, Give, More, Nominate, Swap
from witchtable.games.covens.rules.spells import PLAIN_ROUND, Effects
from witchtable.games.covens.rules.view import View

# In the worth of one witch reaching the gatherer.
_DECOY_WORTH: dict[Card, float] = {"ritual": 0.45, "fake": 0.35, "townsfolk": 0.25}
_STRAY_WITCH_COST = 0.3
_EXPOSURE_COST = 0.5


def choose(sight: Sight[View], rng: random.Random) -> Entry:
    plan = plan_for(sight)
    if sight.view.phase == "census":
        return _at_census(sight, plan)
    return best(keeping_promises(sight, plan), _Traveller(sight, plan).worth, rng)


def _at_census(sight: Sight[View], plan: Plan) -> Entry:
    effects = {slot.spell.key: slot.spell.effects for slot in sight.view.tiles}
    for move in sight.moves:
        if isinstance(move, Cast) and _harmless(effects[move.spell]):
            return move
    gatherer_last = plan.gatherer % len(sight.view.towns) + 1
    return Nominate(int(sight.view.viewer), wished_first(sight) or gatherer_last)


def _harmless(effects: Effects) -> bool:
    return effects.hunts <= PLAIN_ROUND.hunts and effects.travels > 0 and effects.arrivals > 0


def _exposure(hand: Cards) -> float:
    """The odds that a hunt in this hand finds a witch."""
    return sum(card in WITCHES for card in hand) / len(hand) if hand else 0.0


class _Traveller:
    def __init__(self, sight: Sight[View], plan: Plan) -> None:
        self._view = sight.view
        self._hand = sight.view.hand
        self._plan = plan
        self._gathering = sight.view.viewer == plan.gatherer
        self._hands = tally(sight)

    def worth(self, move: Entry) -> float:
        match move:
            case Give(_, card, to):
                return self._sending(card, to)
            case Answer(_, card) | More(_, card):
                assert self._view.handing_to is not None
                return self._sending(card, self._view.handing_to)
            case Ask(_, town):
                return self._asking(town)
            case Swap(_, card):
                return self._hiding(card)
        return 0.0

    def _sending(self, card: Card, to: int) -> float:
        bared = _exposure(without_card(self._hand, card)) - _exposure(self._hand)
        if self._plan.wants(card):
            return 1.0 if to == self._plan.gatherer else -1.0
        if to == self._plan.gatherer:
            return _DECOY_WORTH.get(card, -_STRAY_WITCH_COST) - bared * _EXPOSURE_COST
        lost_cover = _DECOY_WORTH.get(card, 0.0) if self._gathering else 0.0
        return -0.1 - lost_cover - bared * _EXPOSURE_COST

    def _asking(self, town: int) -> float:
        held = self._hands[town]
        if self._gathering:
            return 0.2 + min(1.0, held[self._plan.suit] + held["wild"])
        if town == self._plan.gatherer:
            return -0.5
        return shares(held)["townsfolk"] * _exposure(self._hand) * _EXPOSURE_COST / 2

    def _hiding(self, card: Card) -> float:
        if self._plan.wants(card):
            return -1.0 if self._gathering else 0.05
        if card in WITCHES:
            return _exposure(self._hand) * _EXPOSURE_COST
        # Whatever lies in the woods may be a witch, but bait is better kept in play.
        return 0.1 if card == "townsfolk" else -0.3
