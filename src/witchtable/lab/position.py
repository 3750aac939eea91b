"""A moment of Covens as research libraries want it: one seat to move, and moves as numbers."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, Self

from witchtable.core.errors import IllegalMove
from witchtable.core.game import Sight
from witchtable.core.rules import CHANCE, Entry, Event, Viewer
from witchtable.games.covens.rules.dealing import deals_in_order
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.moves import Deal
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.state import State
from witchtable.games.covens.rules.view import View
from witchtable.lab.actions import actions_for


class Position:
    """It never changes, so a copy is the thing itself.

    Where the rules leave an order open, it is the order of the seats: towns take the Census one
    after another, and the Hunter deals round the table, since any other order could hint at cards.
    """

    __slots__ = ("_stories", "events", "first", "mover", "state")

    def __init__(
        self, state: State, events: tuple[Event, ...] = (), first: int | None = None
    ) -> None:
        """`first` names a town that takes each Census ahead of its turn."""
        self.state, self.events, self.first = state, events, first
        waiting = COVENS.waiting(state)
        self.mover: int | Literal["chance"] | None = (
            first if first in waiting else next(iter(waiting), None)
        )
        self._stories: Mapping[Viewer, tuple[int, str]] = {}

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self.state, self.events, self.first)

    def legal(self) -> list[int]:
        """The actions of the seat that is to move."""
        return actions_for(self.state.options.spells).numbers(self._moves())

    def move(self, seat: int, action: int) -> Entry:
        return actions_for(self.state.options.spells).move(seat, action)

    def after(self, move: Entry) -> "Position":
        state, events = COVENS.apply(self.state, move)
        if isinstance(move, Deal) and move not in self._moves():
            raise IllegalMove(f"Town {move.to} is not next: the Hunter deals in seat order.")
        position = Position(state, (*self.events, *events), self.first)
        position._stories = self._stories
        return position

    def returns(self) -> list[float]:
        return returns_of(self.state)

    def view(self, viewer: Viewer) -> View:
        return COVENS.view(self.state, viewer)

    def history(self, viewer: Viewer) -> tuple[Event, ...]:
        """What a viewer saw happen. Unlike a `Game`'s, it keeps its secrets after the end."""
        return tuple([event.told_to(viewer) for event in self.events])

    def story(self, viewer: Viewer) -> str:
        """The same in sentences, which go on from those of an earlier position."""
        told, story = self._stories.get(viewer, (0, ""))
        if told < len(self.events):
            story += "".join([_line(event, viewer) for event in self.events[told:]])
            self._stories = {**self._stories, viewer: (len(self.events), story)}
        return story

    def _moves(self) -> Sequence[Entry]:
        if self.mover is None or self.mover == CHANCE:
            return ()
        moves = COVENS.moves(self.state, self.mover)
        if isinstance(moves[0], Deal):
            return deals_in_order(Sight(self.view(HUNTER), self.history(HUNTER), None, moves))
        return moves


def returns_of(state: State) -> list[float]:
    """1 for a win and -1 for a loss, whichever the seat, so that one UCT constant suits all."""
    hunter = {"hunter": 1, "towns": -1, None: 0}[state.winner]
    return [float(hunter), *[float(-hunter)] * len(state.hands)]


@lru_cache(maxsize=1 << 14)
def _line(event: Event, viewer: Viewer) -> str:
    return COVENS.narrate(event.told_to(viewer), viewer) + "\n"
