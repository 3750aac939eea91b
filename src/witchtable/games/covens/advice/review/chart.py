"""A game of Covens as steps, each with the towns' chance to win after it."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from msgspec import Struct

from witchtable.core.game import Game
from witchtable.core.notes import Note
from witchtable.core.rules import CHANCE, Entry, maker_of
from witchtable.games.covens.rules.moves import Nominate
from witchtable.games.covens.rules.seats import side_of
from witchtable.games.covens.rules.view import View

Cause = Literal["draws", "hunter", "towns"]


class Step(Struct, frozen=True):
    """A choice, a Census's nominations, or a run of draws."""

    start: int
    end: int
    """Positions in the record. Any talk that led up to the step lies between them too."""
    round: int
    cause: Cause
    chance: float
    change: float


def spans(game: Game[View]) -> Iterator[tuple[Cause, int]]:
    """Each step's cause and end, which need no analysis."""
    moves = (each for each in enumerate(game.entries()) if not isinstance(each[1], Note))
    for _, run in groupby(moves, lambda each: _step_key(*each)):
        *_, (place, move) = run
        maker = maker_of(move)
        yield "draws" if maker == CHANCE else side_of(int(maker)), place + 1


def _step_key(place: int, move: Entry) -> int | str:
    """Neighbours with the same key make one step."""
    if isinstance(move, Nominate):
        return "nominations"
    return "draws" if maker_of(move) == CHANCE else place
