"""Towns that follow one fixed rule, of the kind that people find in an evening."""

import random
from functools import partial
from typing import Final, Literal, get_args

from msgspec import Struct
from msgspec.structs import astuple, fields, replace

from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.games.covens.bots.cunning.teams import Likings
from witchtable.games.covens.bots.plan import Plan, plan_for
from witchtable.games.covens.bots.steady.scoring import best
from witchtable.games.covens.bots.steady.tally import tally
from witchtable.games.covens.knowledge.history import last_census
from witchtable.games.covens.rules.cards import WITCHES, Card, Cards
from witchtable.games.covens.rules.moves import Answer, Ask, Cast, Give, More, Nominate, Swap
from witchtable.games.covens.rules.view import View

_ORDERS: Final = {
    "witches": Likings(3, 3, 2, 1),
    "suit, then witches": Likings(4, 3, 2, 1),
    "suit, then traps": Likings(4, 1, 3, 2),
    "suit, then decoys": Likings(4, 1, 2, 3),
    "traps": Likings(3, 2, 4, 1),
    "decoys": Likings(1, 1, 2, 3),
}
_TOWN_OF_SUIT: Final[dict[Card, int]] = {"love": 1, "nature": 2, "crystal": 3}
_NEVER: Final = -100


class SimpleHabit(Struct, frozen=True):
    """Send cards to one town, which only asks for more."""

    pile: Literal["town 1", "obvious gatherer", "most witches", "largest hand", "neighbour"] = (
        "town 1"
    )
    """Where the cards go. With `neighbour` there is no pile, and each town passes to its left."""
    first: Literal[
        "witches", "suit, then witches", "suit, then traps", "suit, then decoys", "traps", "decoys"
    ] = "witches"
    """Which cards go first."""
    hat: Literal["pile last", "pile first"] = "pile last"
    lone_card: Literal["swap", "ask", "hide a witch"] = "swap"
    """What a town does when it holds too few cards to give one."""
    asks: Literal["largest hand", "likeliest witch", "any town"] = "largest hand"
    casts: Literal["every spell", "no spell"] = "every spell"
    suits: Literal["together", "apart"] = "together"
    """Kept apart, each suit's witches go to a town of their own, and the rest to the pile."""

    def __str__(self) -> str:
        return " / ".join(astuple(self))

    def __call__(self, sight: Sight[View], rng: random.Random) -> Entry:
        view, plan, seat = sight.view, plan_for(sight), int(sight.view.viewer)
        pile = self.pile_for(seat, plan, last_census(sight.history)[0])

        def worth(move: Entry) -> float:
            if isinstance(move, Ask) and self._gathers(seat, pile):
                return self._asking(move.town, sight) / 100  # any card that it can give comes first
            return self.worth(move, plan, pile, view.handing_to)

        if view.phase != "census":
            return best(sight.moves, worth, rng)
        casts = [move for move in sight.moves if isinstance(move, Cast)]
        if casts and self.casts == "every spell":
            return casts[0]
        return Nominate(seat, pile if self.hat == "pile first" else pile % len(view.towns) + 1)

    def variations(self, respect: str) -> list["SimpleHabit"]:
        """The habits that differ from this one in that field alone."""
        values = get_args(self.__annotations__[respect])
        return [
            replace(self, **{respect: each}) for each in values if each != getattr(self, respect)
        ]

    def pile_for(self, seat: int, plan: Plan, shown: tuple[Cards, ...]) -> int:
        match self.pile:
            case "obvious gatherer":
                return plan.gatherer
            case "most witches":
                held = [(sum(card in WITCHES for card in hand), len(hand)) for hand in shown]
                return held.index(max(held)) + 1
            case "largest hand":
                return shown.index(max(shown, key=len)) + 1
            case "neighbour":
                return seat % len(shown) + 1
        return 1

    def worth(self, move: Entry, plan: Plan, pile: int, handing_to: int | None) -> float:
        """A town makes the move that is worth most. This leaves open whom the pile asks."""
        sending = partial(_ORDERS[self.first].of, plan=plan)
        homes = _TOWN_OF_SUIT if self.suits == "apart" else {}
        match move:
            case Give(_, card, to):
                return sending(card) if to == homes.get(card, pile) else _NEVER
            case Answer(_, card) | More(_, card):
                return sending(card) * (1 if handing_to == homes.get(card, pile) else -1)
            case Ask(seat, town) if not self._gathers(seat, pile):
                return _NEVER if town == pile else -0.5
            case Swap(seat, card) if self._gathers(seat, pile):
                return -sending(card)
            case Swap(_, card):
                hides = self.lone_card == "hide a witch" and card in WITCHES
                return 0 if hides or self.lone_card == "swap" else -1
        return 0

    def _gathers(self, seat: int, pile: int) -> bool:
        return seat == pile or self.suits == "apart"

    def _asking(self, town: int, sight: Sight[View]) -> float:
        match self.asks:
            case "largest hand":
                return sight.view.towns[town - 1].size
            case "likeliest witch":
                held = tally(sight)[town]
                return sum(held[witch] for witch in WITCHES)
        return 0


def some_simple_habit(rng: random.Random) -> SimpleHabit:
    return SimpleHabit(*(rng.choice(get_args(field.type)) for field in fields(SimpleHabit)))
