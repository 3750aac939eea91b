"""A story at one moment. Nothing in it is secret: the deck has no order to hide."""

from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from witchtable.core.rules import Waiting
from witchtable.core.steps import Step
from witchtable.games.shroud.rules.options import Options
from witchtable.games.shroud.rules.oracle import FULL_DECK, Code, Drawn
from witchtable.games.shroud.rules.witch import Witch

Outcome = Literal["win", "barely", "fail"]

MOST_VISIONS: Final = 30


class RollResult(Struct, frozen=True, gc=False):
    total: int
    outcome: Outcome
    card: Code
    meaning: str


class State(Struct, frozen=True, gc=False):
    options: Options
    agenda: tuple["Step[State]", ...]
    witches: tuple[Witch, ...] = ()
    """Those created so far, in seat order."""
    deck: tuple[Code, ...] = FULL_DECK
    """Always in the order of the oracle's table. A set would make long stories heavy to undo."""
    scene: int = 0
    in_scene: bool = False
    scene_cards: tuple[Drawn, ...] = ()
    last_roll: RollResult | None = None

    @property
    def visions(self) -> frozenset[Code]:
        """The cards that lie on the table, whoever's they are."""
        return frozenset(vision.card for witch in self.witches for vision in witch.visions)

    def with_witch(self, seat: int, witch: Witch) -> "State":
        return replace(self, witches=(*self.witches[:seat], witch, *self.witches[seat + 1 :]))

    def then(self, *first: Step["State"]) -> "State":
        """Finish the current step, and take these before the rest of the agenda."""
        return replace(self, agenda=first + self.agenda[1:])


class WitchStep(Step[State], frozen=True):
    """A step that concerns one witch."""

    seat: int


class Choice(WitchStep, frozen=True):
    """A step that waits for that witch's player."""

    def waiting(self, state: State) -> Waiting:
        return (self.seat,)
