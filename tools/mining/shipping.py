"""Adding to the collection without changing any puzzle's number, or any day's puzzle."""

from collections.abc import Sequence
from datetime import date

import msgspec
from msgspec.structs import replace

from tools.mining.choosing import puzzles_in
from tools.mining.positions import Position
from tools.mining.travel import travel_of
from witchtable.games.covens.puzzles.collection import Collection, Puzzle

DAYS_TO_UPGRADE = 60
"""Until then, a server or a device that still has the older collection shows the same puzzles."""


def explained_again(puzzle: Puzzle) -> Puzzle:
    """The same puzzle, as the miner now explains it."""
    game = puzzle.game()
    position = Position(travel_of(game.sight(puzzle.seat)), game.entries())
    for found in puzzles_in(position, puzzle.kind, lambda _: True):
        if (found.about, set(found.right)) == (puzzle.about, set(puzzle.right)):
            return replace(found, number=puzzle.number)
    raise SystemExit(f"The miner no longer finds puzzle {puzzle.number}, so nothing was written.")


def extended(shipped: Collection, new: Sequence[Puzzle], today: date) -> Collection:
    """New puzzles get their days after the list in use has run to its end."""
    if not new:
        return shipped
    numbers = range(len(shipped.puzzles) + 1, len(shipped.puzzles) + len(new) + 1)
    fixed = (today - shipped.first_day).days + DAYS_TO_UPGRADE
    laps = fixed // len(shipped.days) + 1 if shipped.days else 0
    numbered = [replace(puzzle, number=number) for puzzle, number in zip(new, numbers, strict=True)]
    return Collection(
        shipped.first_day, (*shipped.days * laps, *numbers), (*shipped.puzzles, *numbered)
    )


def text_of(shipped: Collection) -> str:
    """A puzzle to a line, so that a change can be read."""
    days = msgspec.json.encode(shipped.days).decode()
    puzzles = ",\n".join(msgspec.json.encode(puzzle).decode() for puzzle in shipped.puzzles)
    return f'{{"first_day":"{shipped.first_day}",\n"days":{days},\n"puzzles":[\n{puzzles}\n]}}\n'
