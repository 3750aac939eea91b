"""What one seat has seen of the round in play: all that a puzzle shows, and its reasoning uses."""

from collections import Counter
from collections.abc import Sequence
from typing import Final, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from witchtable.core.game import Sight
from witchtable.core.rules import Entry, Event
from witchtable.games.covens.knowledge.history import last_census
from witchtable.games.covens.knowledge.movements import movement_in
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.cards import Card, Cards, full_deck
from witchtable.games.covens.rules.view import View

HUNT: Final = 9
FIRST_WOODS: Final = 0
"""A place is a town's number, or one of these. Each swap makes the woods a new place, one lower."""


class Leg(NamedTuple):
    """One card on its way. A swap is two legs of one arrow, and a hunt's legs have no arrow."""

    source: int
    target: int
    card: Card | None
    arrow: int = 0


class Round(Struct, frozen=True):
    view: View
    moves: Sequence[Entry]
    shown: tuple[Cards, ...]
    arrived: tuple[tuple[Card | None, ...], ...]
    woods: Card | None
    """What lay there at the Census, if this seat saw it and nobody had swapped since."""
    unaccounted: Cards
    legs: tuple[Leg, ...]

    @property
    def arrows(self) -> int:
        return max((leg.arrow for leg in self.legs), default=0)

    @property
    def last_woods(self) -> int:
        return min((FIRST_WOODS, *(leg.target for leg in self.legs)))

    @property
    def others(self) -> list[int]:
        """The towns whose hands are hidden, and not empty."""
        return [town.seat for town in self.view.towns if town.size and town.cards is None]

    def began_with(self, place: int) -> tuple[Cards, int]:
        """When Travel began: the cards that were seen, and how many more there were."""
        if place > FIRST_WOODS:
            cards = (*self.shown[place - 1], *self.arrived[place - 1])
        else:
            cards = (self.woods,) if place == FIRST_WOODS else ()
        return tuple(filter(None, cards)), cards.count(None)

    def size(self, place: int, before: int | None = None) -> int:
        seen, unseen = self.began_with(place)
        moved = sum((leg.target == place) - (leg.source == place) for leg in self.legs[:before])
        return len(seen) + unseen + moved

    def touches(self, town: int) -> bool:
        return any(leg.arrow and town in (leg.source, leg.target) for leg in self.legs)

    def after_revealing(self, town: int, card: Card) -> "Round":
        return replace(self, legs=(*self.legs, Leg(town, HUNT, card)))


def round_of(sight: Sight[View]) -> Round | None:
    """None if one arrow carried several cards, which no reasoning here can follow."""
    shown, since = last_census(sight.history)
    arrived: list[tuple[Card | None, ...]] = [()] * len(shown)
    legs, arrow, woods = [], 0, FIRST_WOODS
    for event in since:
        match event:
            case e.Arrived(town, card):
                arrived[town - 1] += (card,)
            case e.Passed(how="more"):
                return None
            case e.Passed(giver, to, card):
                legs.append(Leg(giver, to, card, arrow := arrow + 1))
            case e.Swapped(town, left, found):
                arrow += 1
                legs += Leg(town, woods - 1, left, arrow), Leg(woods, town, found, arrow)
                woods -= 1
            case e.Revealed(town, card):
                legs.append(Leg(town, HUNT, card))
            case e.Rehomed(_, to):
                legs.append(Leg(HUNT, to, "townsfolk"))
    in_play, in_woods = _at_census(sight.view, sight.history[: len(sight.history) - len(since)])
    in_play.subtract(card for cards in (*shown, *arrived, [in_woods]) for card in cards if card)
    unaccounted = tuple(in_play.elements())
    return Round(sight.view, sight.moves, shown, tuple(arrived), in_woods, unaccounted, tuple(legs))


def _at_census(view: View, earlier: Sequence[Event]) -> tuple[Counter[Card], Card | None]:
    """The cards that did not lie before the Hunter, and the one in the woods."""
    in_play, woods = Counter(full_deck(view.options.rituals)), None
    for moved in filter(None, map(movement_in, earlier)):
        if moved.target == "woods":
            woods = moved.cards[0]
        elif moved.target == "revealed":
            in_play.subtract(filter(None, moved.cards))
        elif moved.source == "revealed":
            in_play.update(filter(None, moved.cards))
    return in_play, woods
