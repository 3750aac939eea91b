"""Every shipped puzzle is proved on the real rules, over every arrangement that fits."""

import pytest
from msgspec.structs import replace

from tests.support.puzzle_proofs import prove
from witchtable.games.covens.puzzles.collection import collection

PUZZLES = collection().puzzles


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: f"{puzzle.number}-{puzzle.kind}")
def test_every_answer_and_every_sentence_holds(puzzle):
    prove(puzzle)


@pytest.mark.parametrize("kind", sorted({puzzle.kind for puzzle in PUZZLES}))
def test_the_proof_fails_if_a_right_answer_and_a_wrong_one_change_places(kind):
    puzzle = next(each for each in PUZZLES if each.kind == kind)
    wrong = next(answer for answer, fault in puzzle.answers.items() if fault)
    swapped = puzzle.answers | {wrong: None, puzzle.right[0]: puzzle.answers[wrong]}
    with pytest.raises(AssertionError):
        prove(replace(puzzle, answers=swapped, steps=()))


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("Only Town", "Only Town 9 and Town"),
        ("at least one", "at least two"),
        (" was a", " was not a"),
    ],
)
def test_the_proof_fails_if_a_sentence_is_false(true, false):
    puzzle = next(each for each in PUZZLES if each.seat == 0 and true in " ".join(each.steps))
    with pytest.raises(AssertionError):
        prove(replace(puzzle, steps=[step.replace(true, false) for step in puzzle.steps]))
