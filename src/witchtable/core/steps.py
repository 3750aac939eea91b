"""Rules written as an agenda: a queue of steps, of which the first is being played.

A step either runs by itself (`run`) or waits for a move (`play`). Both return a state whose
agenda has moved on, so a phase needs to know nothing about the phase that follows it.
"""

from collections.abc import Sequence
from typing import Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from witchtable.core.errors import IllegalMove
from witchtable.core.rules import CHANCE, Entry, Event, Prompt, Waiting, maker_of
from witchtable.core.words import listed

Log = list[Event]
S = TypeVar("S")


class Step(Struct, Generic[S], frozen=True, gc=False):
    def run(self, state: S, log: Log) -> S | None:
        """Do whatever needs no move. None means that this step waits for one."""
        return None

    def waiting(self, state: S) -> Waiting:
        return (CHANCE,)

    def moves(self, state: S, seat: int) -> Sequence[Entry]:
        """The legal moves of a seat that is awaited."""
        return ()

    def chances(self, state: S) -> Sequence[Entry]:
        return ()

    def prompt(self, state: S) -> Prompt:
        raise NotImplementedError

    def play(self, state: S, move: Entry, log: Log) -> S:
        """Check and make a move by someone who is awaited."""
        raise NotImplementedError

    def why_not(self, seat: int) -> str | None:
        """Why a seat is not awaited, if there is more to it than whose turn it is."""
        return None

    def wrong_move(self, state: S) -> IllegalMove:
        return IllegalMove(f"That move does not fit here. Asked now: {self.prompt(state).question}")


class HasAgenda(Protocol):
    @property
    def agenda(self) -> tuple[Step[Any], ...]: ...


A = TypeVar("A", bound=HasAgenda)


class AgendaRules(Generic[A]):
    """The part of `Rules` that follows from the agenda. An empty agenda ends the game."""

    def seats(self, state: A) -> range:
        raise NotImplementedError

    def seat_name(self, state: A, seat: int) -> str:
        raise NotImplementedError

    def waiting(self, state: A) -> Waiting:
        return state.agenda[0].waiting(state) if state.agenda else ()

    def moves(self, state: A, seat: int) -> Sequence[Entry]:
        return state.agenda[0].moves(state, seat) if seat in self.waiting(state) else ()

    def chances(self, state: A) -> Sequence[Entry]:
        return state.agenda[0].chances(state) if state.agenda else ()

    def prompt(self, state: A, actor: int | Literal["chance"]) -> Prompt | None:
        return state.agenda[0].prompt(state) if actor in self.waiting(state) else None

    def apply(self, state: A, move: Entry) -> tuple[A, Sequence[Event]]:
        actor = maker_of(move)
        if actor not in self.waiting(state):
            raise IllegalMove(self._why_not_awaited(state, actor))
        log: Log = []
        state = state.agenda[0].play(state, move, log)
        while state.agenda and (after := state.agenda[0].run(state, log)) is not None:
            state = after
        return state, log

    def _why_not_awaited(self, state: A, actor: int | Literal["chance"]) -> str:
        waiting = self.waiting(state)
        if not waiting:
            return "The game is already over."
        if actor != CHANCE and actor not in self.seats(state):
            return f"This game has no seat {actor}."
        names = [self.seat_name(state, each) for each in waiting if isinstance(each, int)]
        awaited = listed(names, "or") or "a die or a card"
        if actor == CHANCE:
            return f"Nothing is left to chance just now: the game is waiting for {awaited}."
        cause = state.agenda[0].why_not(actor) or f"It is not {self.seat_name(state, actor)}'s turn"
        return f"{cause}: the game is waiting for {awaited}."
