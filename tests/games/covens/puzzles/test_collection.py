import hashlib
from collections import Counter
from datetime import timedelta
from typing import get_args

import pytest

from tests.support.puzzle_proofs import prove
from tools.mining.choosing import Chooser
from tools.mining.selfplay import positions
from tools.mining.shipping import DAYS_TO_UPGRADE, explained_again, extended, text_of
from witchtable.games.covens.puzzles import claims as c
from witchtable.games.covens.puzzles.collection import FILE, Kind, collection

SHIPPED = collection()
RELEASED = 207

BACKWARDS = c.NoOtherWay | c.KeptOnlyCopy | c.Suppose
BEGINNINGS = c.Began | c.BeganWithCount | c.BeganOnlyIn


def is_forced_or_in_order(step):
    return isinstance(step, c.Forced | c.AllUnseen) or (
        isinstance(step, c.HadNone) and step.later is not None
    )


def follows_hidden_cards(step):
    return isinstance(step, BEGINNINGS | c.Carried) or getattr(step, "place", None) == "woods"


def test_there_are_enough_of_each_grade_from_both_sides_and_of_each_kind():
    assert len(SHIPPED.puzzles) >= 200
    sides = Counter((puzzle.grade, puzzle.seat == 0) for puzzle in SHIPPED.puzzles)
    assert len(sides) == 6
    assert min(sides.values()) >= 15
    assert {puzzle.kind for puzzle in SHIPPED.puzzles} == set(get_args(Kind))
    assert len({puzzle.moves[:300] for puzzle in SHIPPED.puzzles}) == len(SHIPPED.puzzles)


def test_each_grade_takes_reasoning_that_the_one_below_does_not():
    for puzzle in SHIPPED.puzzles:
        steps = puzzle.steps
        if any(isinstance(step, BACKWARDS) for step in steps):
            assert puzzle.grade == 3
        elif puzzle.kind == "safe-coven":
            assert puzzle.grade in ((2, 3) if any(map(follows_hidden_cards, steps)) else (1, 2))
        elif puzzle.kind == "find-coven":
            assert puzzle.grade < 3
        else:
            ideas = sum(map(is_forced_or_in_order, steps))
            assert puzzle.grade in {0: (1,), 1: (2,)}.get(ideas, (2, 3)), steps


def test_no_released_puzzle_or_day_has_changed():
    """Links, streaks and stored results all rely on it."""
    assert [puzzle.number for puzzle in SHIPPED.puzzles] == [*range(1, len(SHIPPED.puzzles) + 1)]
    assert set(SHIPPED.days) == {puzzle.number for puzzle in SHIPPED.puzzles}
    assert (str(SHIPPED.first_day), SHIPPED.days[:RELEASED]) == (
        "2026-12-26",
        tuple(range(1, RELEASED + 1)),
    )
    # The release offered only one of the right moves that cover a coven.
    released = [
        (p.moves, p.kind, p.about, sorted(p.right[:1] if p.kind == "safe-coven" else p.right))
        for p in SHIPPED.puzzles[:RELEASED]
    ]
    assert hashlib.sha256(repr(released).encode()).hexdigest()[:16] == "3731d301138dd82a"


@pytest.mark.parametrize("day", [0, 100, 206, 207, 1_000])
def test_adding_puzzles_changes_no_day_that_is_past_or_near(day):
    more = extended(SHIPPED, SHIPPED.puzzles[:3], SHIPPED.first_day + timedelta(day))
    for each in range(day + DAYS_TO_UPGRADE + 1):
        assert more.days[each % len(more.days)] == SHIPPED.days[each % len(SHIPPED.days)]
    assert more.puzzles[:-3] == SHIPPED.puzzles
    assert more.days[-3:] == tuple(puzzle.number for puzzle in more.puzzles[-3:])


def test_the_file_is_what_the_miner_writes():
    assert text_of(SHIPPED) == FILE.read_text("utf-8")
    for puzzle in SHIPPED.puzzles[::7]:
        assert explained_again(puzzle) == puzzle, "Run `make puzzles`."


@pytest.mark.slow
def test_the_miner_finds_true_puzzles_and_never_two_in_a_game():
    def mined(shipped):
        chooser = Chooser(shipped, each=2)
        for number in range(20):
            chooser.consider(positions(1, number))
        return chooser.chosen

    found = mined([])
    assert found
    for puzzle in found:
        prove(puzzle)
    used = {puzzle.moves[:200] for puzzle in found}
    assert len(used) == len(found)
    assert not used & {puzzle.moves[:200] for puzzle in mined(found)}
