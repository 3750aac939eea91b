"""Every shipped puzzle is proved on the real rules, over every arrangement that fits."""

import pytest
from msgspec.structs import replace

from tests.support.arrangements import Fitting
from tests.support.puzzle_proofs import check_the_board, prove
from witchtable.games.covens.puzzles import claims as c
from witchtable.games.covens.puzzles.collection import collection
from witchtable.games.covens.web.puzzle_page import PuzzlePage

PUZZLES = collection().puzzles


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: f"{puzzle.number}-{puzzle.kind}")
@pytest.mark.slow(quick_cases=30)
def test_every_answer_and_every_claim_holds(puzzle):
    prove(puzzle)


@pytest.mark.parametrize("kind", sorted({puzzle.kind for puzzle in PUZZLES}))
def test_the_proof_fails_if_a_right_answer_and_a_wrong_one_change_places(kind):
    puzzle = next(each for each in PUZZLES if each.kind == kind)
    wrong = next(answer for answer, fault in puzzle.answers.items() if fault)
    swapped = puzzle.answers | {wrong: None, puzzle.right[0]: puzzle.answers[wrong]}
    with pytest.raises(AssertionError):
        prove(replace(puzzle, answers=swapped, steps=puzzle.steps[-1:]))


FALSIFIED = {
    c.BeganOnlyIn: lambda claim: replace(claim, towns=(9, *claim.towns)),
    c.Stayed: lambda claim: replace(claim, count=claim.count + 1),
    c.Carried: lambda claim: replace(claim, was=not claim.was),
    c.Forced: lambda claim: replace(claim, leg=claim.leg._replace(source=9)),
}


@pytest.mark.parametrize("kind", FALSIFIED, ids=lambda kind: kind.__name__)
def test_the_proof_fails_if_a_claim_is_false(kind):
    puzzle = next(each for each in PUZZLES if each.seat == 0 and kind in map(type, each.steps))
    steps = [FALSIFIED[kind](step) if isinstance(step, kind) else step for step in puzzle.steps]
    with pytest.raises(AssertionError):
        prove(replace(puzzle, steps=steps))


@pytest.mark.parametrize("part", ["tokens", "deeds"])
def test_the_proof_fails_if_the_board_hides_a_card_or_a_move(part):
    page = PuzzlePage(PUZZLES[1])
    macro, town = page.places["town-1"]
    hidden = {"tokens": (("seen", ()),), "deeds": ()}[part]
    page.places["town-1"] = (macro, replace(town, **{part: hidden}))
    with pytest.raises(AssertionError):
        check_the_board(page, Fitting(page.puzzle))
