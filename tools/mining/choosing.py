"""Which finds are worth shipping: none that is trivial, long-winded or much like another."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from tools.mining.arrangements import TooMany
from tools.mining.positions import Position, Wanted
from tools.mining.proofs import FINDERS
from tools.mining.reasoning import Proof, grade_of
from witchtable.games.covens.puzzles.claims import PuzzleStep
from witchtable.games.covens.puzzles.collection import Kind, Puzzle, written
from witchtable.games.covens.puzzles.wording import step_text
from witchtable.games.covens.rules.cards import SUITS
from witchtable.games.covens.rules.names import BY_NUMBER
from witchtable.games.covens.rules.seats import HUNTER

STEPS = {1: range(3, 7), 2: range(3, 9), 3: range(4, 10)}
MOST_ALIKE = 2
"""Of the puzzles whose reasoning differs only in its towns, moves and cards."""


def puzzles_in(position: Position, kind: Kind, wanted: Wanted) -> Iterator[Puzzle]:
    view = position.view
    with suppress(TooMany):
        for about, answers, proof in FINDERS[kind](position, wanted):
            moves = ",".join(map(written, position.entries))
            grade, steps = grade_of(proof), _claims(proof)
            yield Puzzle(0, kind, about, grade, view.viewer, len(view.towns), moves, answers, steps)


class Chooser:
    def __init__(self, shipped: Iterable[Puzzle], each: int) -> None:
        """`each` is how many to take of every kind and grade, for either side."""
        self.chosen: list[Puzzle] = []
        self._each = each
        self._counts: Counter[object] = Counter()
        self._alike = Counter(_likeness(puzzle.kind, puzzle.steps) for puzzle in shipped)
        self._games = {_opening(puzzle) for puzzle in shipped}

    def consider(self, game: Iterable[Position]) -> None:
        """A game gives one puzzle at most, since two would give each other away."""
        positions = list(game)
        for kind in FINDERS:
            for position in positions:
                for puzzle in puzzles_in(position, kind, partial(self._wants, kind, position)):
                    if _opening(puzzle) not in self._games:
                        self._take(puzzle)
                        return

    def best_mix(self, grade: int, count: int) -> list[Puzzle]:
        """It takes from each kind and side in turn, so that the rare ones are all used."""
        taken: Counter[object] = Counter()

        def turn(puzzle: Puzzle) -> int:
            taken[key := (puzzle.kind, puzzle.seat == HUNTER)] += 1
            return taken[key]

        return sorted((each for each in self.chosen if each.grade == grade), key=turn)[:count]

    def _wants(self, kind: Kind, position: Position, proof: Proof) -> bool:
        grade, steps, hunter = grade_of(proof), _claims(proof), position.view.viewer == HUNTER
        return (
            len(steps) in STEPS[grade]
            and (grade == 3 or not position.is_variation)
            and self._counts[kind, hunter, grade] < self._each
            and self._alike[_likeness(kind, steps)] < MOST_ALIKE
        )

    def _take(self, puzzle: Puzzle) -> None:
        self.chosen.append(puzzle)
        self._counts[puzzle.kind, puzzle.seat == HUNTER, puzzle.grade] += 1
        self._alike[_likeness(puzzle.kind, puzzle.steps)] += 1


def _claims(proof: Proof) -> tuple[PuzzleStep, ...]:
    """The proof's claims, without any that would only repeat a sentence."""
    return tuple({step_text(step.claim, BY_NUMBER): step.claim for step in proof}.values())


def _likeness(kind: Kind, steps: tuple[PuzzleStep, ...]) -> object:
    """The shape of some reasoning: its kinds of claim, and what they count, whatever the suit."""

    def counted(step: PuzzleStep) -> frozenset[str]:
        return frozenset(getattr(step, "kinds", [getattr(step, "card", "")])) - set(SUITS)

    return kind, tuple((type(step), counted(step)) for step in steps)


def _opening(puzzle: Puzzle) -> str:
    return ",".join(puzzle.moves.split(",")[:20])
