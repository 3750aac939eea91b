"""The whole truth about a game at one moment. Only the rules ever hold it."""

from typing import ClassVar, Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from witchtable.core.errors import IllegalMove
from witchtable.core.steps import Step
from witchtable.games.covens.rules.cards import Card, Cards, card_name
from witchtable.games.covens.rules.options import Options
from witchtable.games.covens.rules.spells import PLAIN_ROUND, Effects, Spell, Tile

Phase = Literal["setup", "census", "arrival", "travel", "hunt", "over"]
Side = Literal["hunter", "towns"]
Reason = Literal["captures", "coven", "rituals", "stalemate"]

CAPTURES_TO_WIN: Final = 5
RITUALS_TO_WIN: Final = 2
LAST_ROUND: Final = 50


class Slot(Struct, frozen=True):
    """A tile on the table: which side is up, and whether it was cast this round."""

    tile: Tile
    cursed: bool = False
    active: bool = False

    @property
    def spell(self) -> Spell:
        return self.tile.curse if self.cursed else self.tile.charm

    def turned(self) -> "Slot":
        """As it lies once the round in which it was cast is over."""
        return Slot(self.tile, cursed=not self.cursed)


class State(Struct, frozen=True):
    options: Options
    agenda: tuple["Step[State]", ...]
    deck: tuple[Cards, ...]
    """A queue of piles, none empty. A draw is any card of the first, so no order can leak."""
    hands: tuple[Cards, ...]
    slots: tuple[Slot, ...]
    woods: Card | None = None
    round: int = 1
    effects: Effects = PLAIN_ROUND
    hat: int | None = None
    captured: Cards = ()
    rituals: int = 0
    last_hunted: int | None = None
    winner: Side | None = None
    reason: Reason | None = None

    @property
    def towns(self) -> range:
        return range(1, len(self.hands) + 1)

    @property
    def deck_size(self) -> int:
        return sum(map(len, self.deck))

    def hand(self, town: int) -> Cards:
        return self.hands[town - 1]

    def with_hand(self, town: int, hand: Cards) -> "State":
        return replace(self, hands=(*self.hands[: town - 1], hand, *self.hands[town:]))

    def then(self, *first: "PhaseStep") -> "State":
        """Finish the current step, and take these before the rest of the agenda."""
        return replace(self, agenda=first + self.agenda[1:])

    def ended(self, winner: Side | None, reason: Reason) -> "State":
        return replace(self, agenda=(), winner=winner, reason=reason)

    def check_town(self, town: int) -> None:
        if not 0 < town <= len(self.hands):
            raise IllegalMove(f"There is no Town {town}: the towns are 1 to {len(self.hands)}.")

    def check_holds(self, town: int, card: Card) -> None:
        if card not in self.hand(town):
            raise IllegalMove(f"Town {town} does not hold {card_name(card)}.")


class PhaseStep(Step[State], frozen=True):
    phase: ClassVar[Phase]
