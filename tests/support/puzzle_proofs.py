"""Proving a puzzle on the real rules, over every arrangement that fits."""

from collections import Counter

from tests.support import puzzle_play as play
from tests.support.arrangements import Fitting
from tests.support.puzzle_claims import Checker, numbers
from witchtable.games.covens.knowledge.memory import memory_of
from witchtable.games.covens.knowledge.rounds import round_of
from witchtable.games.covens.puzzles.collection import read_move
from witchtable.games.covens.rules.cards import WITCHES, coven_in
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.events import Arrived
from witchtable.games.covens.rules.moves import Ask, Hunt
from witchtable.games.covens.web.puzzle_board import bare_memory


def prove_a_hand(puzzle, fitting):
    """It is right if this holds in every arrangement, and wrong if a real game has it otherwise."""
    holds = {
        "cannot-hold": lambda hand: puzzle.about not in hand,
        "sure-capture": lambda hand: set(hand) <= set(WITCHES),
        "whom-to-ask": lambda hand: puzzle.about in hand or "wild" in hand,
        "find-coven": lambda hand: not coven_in(hand),
    }[puzzle.kind]
    state = fitting.truth
    if puzzle.kind == "cannot-hold":
        towns = [town for town in state.towns if state.hand(town) and town != puzzle.seat]
    else:
        kind = Ask if puzzle.kind == "whom-to-ask" else Hunt
        towns = [move.town for move in COVENS.moves(state, puzzle.seat) if isinstance(move, kind)]
    assert list(puzzle.answers) == list(map(str, towns))
    assert len(puzzle.right) == 1
    for town in towns:
        if (str(town) in puzzle.right) != (puzzle.kind == "find-coven"):
            assert all(holds(world.now.hand(town)) for world in fitting.worlds)
        else:
            assert not all(holds(world.now.hand(town)) for world in fitting.real)


def prove_two_hunts(puzzle, fitting):
    towns = [move.town for move in COVENS.moves(fitting.truth, puzzle.seat)]
    assert sorted(puzzle.answers) == [f"{first} {second}" for first in towns for second in towns]
    states, real = ({world.now for world in each} for each in (fitting.worlds, fitting.real))
    for answer, fault in puzzle.answers.items():
        if fault is None:
            assert all(play.plan_wins(state, *numbers(answer)) for state in states)
        else:
            assert any(play.failing_cards(state, *numbers(answer)) for state in real)


def prove_a_safe_coven(puzzle, fitting):
    (right,), town = puzzle.right, int(puzzle.about.split()[1])
    states = {world.now for world in fitting.worlds}
    ends = [each for state in states for each in play.outcomes(state, read_move(right))]
    worst = min(ends, key=lambda state: play.covens_chance(state, town))
    floor = play.covens_chance(worst, town)
    assert 0 < floor <= play.towns_chance(worst)  # no other way of hunting does better

    def falls_short(state):
        elsewhere = any(coven_in(state.hand(other)) for other in state.towns if other != town)
        return play.covens_chance(state, town) < floor and not elsewhere

    for move in map(read_move, set(puzzle.answers) - {right}):
        assert any(all(map(falls_short, play.outcomes(w.now, move))) for w in fitting.real), move


def check_the_board(puzzle, fitting):
    """It is true, hides none of the cards that were seen, and numbers arrows as a table does."""
    sight = puzzle.game().sight(puzzle.seat)
    bare = bare_memory(sight.view, round_of(sight.history))
    live = memory_of(sight.view, sight.history)
    assert Counter(bare.unaccounted) == fitting.unaccounted
    assert [(a.number, a.source, a.target) for a in bare.arrows] == [
        (a.number, a.source, a.target) for a in live.arrows
    ]
    assert {world.now.woods for world in fitting.worlds} <= {*bare.woods.kinds, None}
    for town, row in enumerate(bare.towns, 1):
        drawn = [card for card, copies in row.shown + row.since for _ in range(copies)]
        known = [card for card in drawn if len(card.kinds) == 1]
        sure = Counter(card.kinds[0] for card in known if card.fate == "here")
        assert all(sure <= Counter(hand) for hand in {w.now.hand(town) for w in fitting.worlds})
        began = {world.began.hand(town) for world in fitting.worlds}
        got = [e.card for e in fitting.seen if isinstance(e, Arrived) and e.town == town]
        shown = Counter(card.kinds[0] for card in known if not card.is_new)
        assert all(shown + Counter(filter(None, got)) <= Counter(hand) for hand in began)
        assert shown.total() + len(got) == len(began.pop())
        assert Counter(filter(None, got)) <= Counter(c.kinds[0] for c in known if c.is_new)


def prove(puzzle):
    fitting = Fitting(puzzle)
    check_the_board(puzzle, fitting)
    assert COVENS.waiting(fitting.truth) == (puzzle.seat,)
    provers = {"two-hunts": prove_two_hunts, "safe-coven": prove_a_safe_coven}
    provers.get(puzzle.kind, prove_a_hand)(puzzle, fitting)
    checker = Checker(puzzle, fitting)
    for step in puzzle.steps:
        assert checker.is_true(step), step
    for checker.answer, fault in puzzle.answers.items():
        assert fault is None or checker.is_true(fault), fault
