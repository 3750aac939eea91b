"""Proving a puzzle on the real rules, over every arrangement that fits."""

from collections import Counter
from itertools import count, dropwhile

from tests.support import puzzle_play as play
from tests.support.arrangements import Fitting
from tests.support.puzzle_claims import HARMLESS, Checker, among, numbers
from witchtable.games.covens.advice.wording import names_of
from witchtable.games.covens.puzzles import claims as c
from witchtable.games.covens.puzzles.collection import read_move
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.cards import WITCHES, card_name, coven_in
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.moves import Ask, Hunt
from witchtable.games.covens.web.puzzle_page import PuzzlePage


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
    """The right moves are those that are sure to reach the goal, and no move is safer."""
    town, states = int(puzzle.about.split()[1]), {world.now for world in fitting.worlds}
    (goal,) = (step for step in puzzle.steps if isinstance(step, c.Covered))
    assert set(map(read_move, puzzle.answers)) == set(COVENS.moves(fitting.truth, puzzle.seat))
    worst = {}
    for answer, fault in puzzle.answers.items():
        ends = [each for state in states for each in play.outcomes(state, read_move(answer))]
        assert (fault is None) == all(
            coven_in(hand) and among(hand, HARMLESS) >= goal.harmless and len(hand) <= goal.size
            for hand in {state.hand(town) for state in ends}
        )
        worst[answer] = min(ends, key=lambda state: play.covens_chance(state, town))
    floor = max(play.covens_chance(state, town) for state in worst.values())
    assert all(play.covens_chance(worst[answer], town) == floor for answer in puzzle.right)
    assert 0 < floor <= play.towns_chance(worst[puzzle.right[0]])  # however the Hunter hunts


def check_the_board(page, fitting):
    """It is true, and shows all that the seat saw of the round, so it hides nothing of a proof."""
    assert Counter(page.unseen) == fitting.unaccounted
    for claim in page.puzzle.steps:
        if isinstance(claim, c.NoneUnseen | c.AllUnseen):
            which = "No" if isinstance(claim, c.NoneUnseen) else "Every"
            assert f"{which} unseen card is {names_of(claim.kinds)[0]}." in page.facts
    assert _began_with(page.places["woods"][2]) == Counter([fitting.seen_in_woods])

    towns = {town: page.places[f"town-{town}"][1] for town in fitting.truth.towns}
    census, *since = dropwhile(lambda event: not isinstance(event, e.HandsShown), fitting.seen)
    for town, drawn in towns.items():
        got = [it.card for it in since if isinstance(it, e.Arrived) and it.town == town]
        assert _began_with(drawn.tokens) == Counter([*census.hands[town - 1], *got])
        assert (drawn.size, drawn.cards) == (len(fitting.truth.hand(town)), None)
        assert drawn.name == page.names.title(town)

    lines = [(town, deed) for town, drawn in towns.items() for deed in drawn.deeds]
    expected = list(_deeds(since, page.names))
    assert len(lines) == len(expected)
    for town, *words in expected:
        assert any(at == town and all(word in line for word in words) for at, line in lines), words


def _began_with(tokens):
    ((status, cards),) = tokens
    assert status == "seen"  # any other would be a deduction
    return Counter(dict(cards))


def _deeds(seen, names):
    """For each thing that happened after the Arrival: its town, and words that must tell of it."""

    def named(card):
        return card_name(card) if card else "a card"

    places = (f"Move {number}" for number in count(1))
    for event in seen:
        match event:
            case e.Passed(giver, to, card, "give"):
                yield giver, f"{next(places)}: gave {names.of(to)}", named(card)
            case e.Passed(giver, to, card, "answer"):
                yield to, f"{next(places)}: asked {names.of(giver)}", named(card)
            case e.Swapped(town, left, found):
                yield (
                    town,
                    f"{next(places)}:",
                    "woods",
                    *map(card_name, filter(None, (left, found))),
                )
            case e.Revealed(town, card):
                yield town, card_name(card)
            case e.Rehomed(_, to):
                yield to, "a Townsfolk here"
            case e.HandBuried(town):
                yield town, "under the deck"


def prove(puzzle):
    fitting = Fitting(puzzle)
    check_the_board(PuzzlePage(puzzle), fitting)
    assert COVENS.waiting(fitting.truth) == (puzzle.seat,)
    provers = {"two-hunts": prove_two_hunts, "safe-coven": prove_a_safe_coven}
    provers.get(puzzle.kind, prove_a_hand)(puzzle, fitting)
    checker = Checker(puzzle, fitting)
    for step in puzzle.steps:
        assert checker.is_true(step), step
    for checker.answer, fault in puzzle.answers.items():
        assert fault is None or checker.is_true(fault), fault
