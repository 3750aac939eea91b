"""What each kind of puzzle asks, and how its answers are named."""

from typing import Final, NamedTuple

from witchtable.core.words import counted
from witchtable.games.covens.puzzles.collection import Grade, Kind, Puzzle, read_move
from witchtable.games.covens.rules.move_names import move_name
from witchtable.games.covens.rules.state import CAPTURES_TO_WIN
from witchtable.games.covens.rules.view import View

KIND_NAMES: Final[dict[Kind, tuple[str, str]]] = {
    "two-hunts": ("Win in two hunts", "Find the hunts that cannot fail."),
    "cannot-hold": ("Which hand cannot hold it?", "Track the last Ritual, or the Fake Witch."),
    "sure-capture": ("A sure capture", "Find the hand that is all witches."),
    "find-coven": ("Find the coven", "Rule out every town but one."),
    "safe-coven": ("Make the coven safe", "Choose the last move before the Hunt."),
    "whom-to-ask": ("Whom do you ask?", "Find the witch that you need."),
}
GRADE_NAMES: Final[dict[Grade, tuple[str, str]]] = {
    1: ("Easy", "Follow the cards along the arrows."),
    2: ("Medium", "Mind the order of the arrows, spot a forced card, or weigh two chances."),
    3: ("Hard", "Work back from a card that you saw, or join two ideas."),
}


class PuzzleQuestion(NamedTuple):
    title: str
    text: str


def question_of(puzzle: Puzzle, view: View) -> PuzzleQuestion:
    title, _ = KIND_NAMES[puzzle.kind]
    match puzzle.kind:
        case "two-hunts":
            needed = counted(CAPTURES_TO_WIN - len(view.captured), "more capture")
            text = f"You need {needed}. Which two hunts are sure to win? They may be in one town."
        case "cannot-hold":
            card = "the Ritual" if puzzle.about == "ritual" else "the Fake Witch"
            title = f"Which hand cannot hold {card}?"
            text = "Only one of these towns is sure not to have it."
        case "sure-capture":
            text = "Which hunt is sure to catch a real witch?"
        case "find-coven":
            text = "Only one town can be holding a coven now. Which?"
        case "whom-to-ask":
            text = f"Which town is sure to hold a {puzzle.about} witch or the wild witch?"
        case "safe-coven":
            town = int(puzzle.about.split()[1])
            who = "you" if town == view.viewer else f"Town {town}"
            often = "once" if view.effects.hunts == 1 else "twice"
            text = (
                f"The Hunter will now hunt {who} {often}. Which move gives a coven there the best "
                "chance in the worst case?"
            )
    return PuzzleQuestion(title, text)


def answer_name(puzzle: Puzzle, view: View, answer: str) -> str:
    if puzzle.kind == "safe-coven":
        return move_name(read_move(answer), view)
    return ", then ".join(f"Town {town}" for town in answer.split())


def hidden_towns(view: View) -> list[int]:
    """The towns whose hands are hidden, and not empty."""
    return [town.seat for town in view.towns if town.size and town.cards is None]
