"""The plans that a town can propose by tapping a shown card, and then where it should go."""

from msgspec import Struct

from witchtable.games.covens.knowledge.plans import Plans
from witchtable.games.covens.rules.cards import SUITS, Card, Suit, living_suits
from witchtable.games.covens.rules.names import Names
from witchtable.games.covens.rules.talk import SENT_CARDS, Propose, proposals
from witchtable.games.covens.rules.view import View


class Planner(Struct, frozen=True):
    """A town at a Census, which can propose plans."""

    seat: int
    towns: tuple[int, ...]
    hidings: tuple[Propose, ...]
    """One for each kind of card that each town shows."""
    names: Names
    wild_suit: Suit
    """The suit for which the wild witch would be gathered."""

    @property
    def shown(self) -> list[tuple[int, Card | None]]:
        return [(plan.town or self.seat, plan.card) for plan in self.hidings]

    def sending(self, card: Card, town: int) -> Propose:
        if card in SENT_CARDS:
            return Propose(self.seat, "send", card, town)
        return Propose(self.seat, "gather", self.wild_suit if card == "wild" else card, town)

    def fetching(self, town: int) -> Propose:
        return Propose(self.seat, "fetch", town=town)


def planner_for(seat: int, view: View, names: Names, plans: Plans) -> Planner:
    """The wild witch joins the suit that is being gathered, or else the commonest on show."""
    shown = [card for town in view.towns for card in town.cards or ()]
    gathered = [plan.card for plan in plans if plan.plan == "gather"]

    def promise(suit: Suit) -> tuple[bool, int]:
        return suit in gathered, shown.count(suit)

    towns = tuple(town.seat for town in view.towns)
    hidings = tuple(plan for plan in proposals(view, seat) if plan.plan == "hide")
    suit = max(living_suits(view.captured) or SUITS, key=promise)
    return Planner(seat, towns, hidings, names, suit)
