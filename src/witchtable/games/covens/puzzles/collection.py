"""The puzzles that ship, and the day on which each is the day's puzzle."""

from datetime import date
from functools import cache
from pathlib import Path
from typing import Final, Literal

import msgspec
from msgspec import Struct

from witchtable.core.catalogue import rules_of
from witchtable.core.game import Game
from witchtable.core.rules import Entry
from witchtable.games.covens.puzzles.claims import PuzzleFault, PuzzleStep
from witchtable.games.covens.rules.moves import MOVES
from witchtable.games.covens.rules.view import View

FILE: Final = Path(__file__).with_name("collection.json")
RULES_VERSION: Final = 1

Kind = Literal[
    "two-hunts", "cannot-hold", "sure-capture", "find-coven", "safe-coven", "whom-to-ask"
]
Grade = Literal[1, 2, 3]

_MOVES_BY_TAG: Final = {move.__struct_config__.tag: move for move in MOVES}


class Puzzle(Struct, frozen=True):
    number: int
    """Links and stored progress name a puzzle by it, so it never changes."""
    kind: Kind
    about: str
    """The card or the suit that is asked about, if any."""
    grade: Grade
    seat: int
    towns: int
    moves: str
    """The game so far, as `written` gives each move, with commas between."""
    answers: dict[str, PuzzleFault | None]
    """Each that can be given (a town, two towns or a move), and why it is wrong, if it is."""
    steps: tuple[PuzzleStep, ...]
    """The reasoning, which leads to the first right answer unless it names another."""

    @property
    def right(self) -> list[str]:
        return [answer for answer, fault in self.answers.items() if fault is None]

    def game(self) -> Game[View]:
        game = Game(rules_of("covens", RULES_VERSION), {"towns": self.towns})
        for move in self.moves.split(","):
            game.play(read_move(move))
        return game


class Collection(Struct, frozen=True):
    first_day: date
    days: tuple[int, ...]
    """The puzzle of each day from the first on. After the last, the list begins again."""
    puzzles: tuple[Puzzle, ...]


@cache
def collection() -> Collection:
    return msgspec.json.decode(FILE.read_bytes(), type=Collection)


def calendar() -> dict[str, object]:
    """What a page needs to tell which puzzle is today's, since only it knows the player's date."""
    return {"firstDay": collection().first_day, "days": collection().days}


def written(move: Entry) -> str:
    """
    >>> written(read_move("give 2 love 3")), read_move("hunt 0 4")
    ('give 2 love 3', Hunt(seat=0, town=4))
    """
    return " ".join(map(str, (move.__struct_config__.tag, *msgspec.structs.astuple(move))))


def read_move(text: str) -> Entry:
    tag, *fields = text.split()
    values: list[object] = [int(field) if field.isdigit() else field for field in fields]
    move: Entry = _MOVES_BY_TAG[tag](*values)  # type: ignore[arg-type]
    return move
