"""What each kind of puzzle asks, and how its answers are named."""

from typing import Final

from witchtable.core.words import counted, number
from witchtable.games.covens.puzzles import claims as c
from witchtable.games.covens.puzzles.collection import Grade, Kind, Puzzle, read_move
from witchtable.games.covens.rules.move_names import move_name
from witchtable.games.covens.rules.names import Names
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.state import CAPTURES_TO_WIN
from witchtable.games.covens.rules.view import View

KIND_NAMES: Final[dict[Kind, tuple[str, str]]] = {
    "two-hunts": ("Win in two hunts", "Find the hunts that cannot fail."),
    "cannot-hold": ("Which hand cannot hold it?", "Track the last Ritual, or the Fake Witch."),
    "sure-capture": ("A sure capture", "Find the hand that is all witches."),
    "find-coven": ("Find the coven", "Rule out every town but one."),
    "safe-coven": ("Cover the coven", "Make the last move before the Hunt."),
    "whom-to-ask": ("Whom do you ask?", "Find the witch that you need."),
}
GRADE_NAMES: Final[dict[Grade, tuple[str, str]]] = {
    1: ("Easy", "Follow the cards from move to move, or count your own."),
    2: ("Medium", "Mind the order of the moves, or spot a town that had no choice."),
    3: ("Hard", "Work back from a card that you saw, or join two ideas."),
}


def question_of(puzzle: Puzzle, view: View, names: Names) -> str:
    match puzzle.kind:
        case "two-hunts":
            needed = counted(CAPTURES_TO_WIN - len(view.captured), "more witch", "more witches")
            return f"You need {needed}. Plan two hunts that are sure to win."
        case "cannot-hold":
            card = "a Ritual" if puzzle.about == "ritual" else "the Fake Witch"
            verb = "Hunt" if puzzle.seat == HUNTER else "Tap"
            return f"{verb} the one town that cannot be holding {card} now."
        case "sure-capture":
            return "Hunt the one town where you are sure to catch a real witch."
        case "find-coven":
            return "Hunt the only town that can be holding a coven now."
        case "whom-to-ask":
            return f"Ask the one town that is sure to hold a {puzzle.about} or wild witch."
        case "safe-coven":
            return _goal(puzzle, view, names)


def _goal(puzzle: Puzzle, view: View, names: Names) -> str:
    goal = puzzle.steps[-1]
    assert isinstance(goal, c.Covered)
    who = "you end" if goal.town == puzzle.seat else f"{names.of(goal.town)} ends"
    cover = counted(goal.harmless, "cover card")
    # No move adds more than one card, so a limit above the present size would say nothing.
    is_limited = goal.size <= view.towns[goal.town - 1].size
    limit = f", in a hand of {number(goal.size)} or fewer" if is_limited else ""
    return f"Make sure that {who} with a coven and at least {cover}{limit}."


def answer_name(puzzle: Puzzle, answer: str, view: View, names: Names) -> str:
    if puzzle.kind == "safe-coven":
        return move_name(read_move(answer), view, names)
    verb = "Hunt " if puzzle.seat == HUNTER else "Ask " if puzzle.kind == "whom-to-ask" else ""
    return verb + ", then ".join(names.of(int(town)) for town in answer.split())
