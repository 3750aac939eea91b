"""What one puzzle's page is drawn from."""

from typing import NamedTuple

from witchtable.games.covens.knowledge.rounds import round_of
from witchtable.games.covens.puzzles import claims as c
from witchtable.games.covens.puzzles.collection import Puzzle
from witchtable.games.covens.puzzles.questions import answer_name, question_of
from witchtable.games.covens.puzzles.wording import fault_text, step_text
from witchtable.games.covens.table.people import names_at
from witchtable.games.covens.table.setup import CovensSetup
from witchtable.games.covens.web.puzzle_board import puzzle_places
from witchtable.games.covens.web.review.cast import Cast


class Remark(NamedTuple):
    text: str
    spots: str
    """The places that it speaks of, with spaces between."""


class PuzzlePage:
    def __init__(self, puzzle: Puzzle) -> None:
        game = puzzle.game()
        bots = {seat: "steady" for seat in game.seats if seat != puzzle.seat}
        seats = Cast(game, CovensSetup(bots=bots), puzzle.seat).seats_at(game.position)
        sight = game.sight(puzzle.seat)
        seen = round_of(sight.history)
        self.puzzle, self.view, self.names = puzzle, sight.view, names_at(seats)
        self.places = puzzle_places(self.view, seen, seats)
        self.question = question_of(puzzle, self.view, self.names)
        self.unseen = seen.unseen_before_travel(self.view.options.rituals)
        self.steps = [
            Remark(step_text(each, self.names), self._spots(each)) for each in puzzle.steps
        ]
        self.faults = {
            answer: Remark(fault_text(fault, self.names), self._spots(fault))
            for answer, fault in puzzle.answers.items()
            if fault
        }

    @property
    def facts(self) -> list[str]:
        """What the reasoning takes as given, beside what the board shows."""
        claims = (
            c.NoneUnseen(step.kinds, in_woods=False) if isinstance(step, c.NoneUnseen) else step
            for step in self.puzzle.steps
            if isinstance(step, c.NoneUnseen | c.AllUnseen)
        )
        facts = [step_text(claim, self.names) for claim in dict.fromkeys(claims)]
        if self.puzzle.kind == "safe-coven":
            facts.append("Townsfolk and Rituals are cover.")
        elif self.puzzle.kind == "two-hunts" and not self.view.effects.ward:
            facts.append("You may hunt one town twice.")
        return facts

    def name_of(self, answer: str) -> str:
        return answer_name(self.puzzle, answer, self.view, self.names)

    def _spots(self, claim: c.PuzzleStep | c.PuzzleFault) -> str:
        places = [getattr(claim, field, None) for field in ("town", "place", "first", "second")]
        places += getattr(claim, "towns", ())
        if leg := getattr(claim, "leg", None):
            places += (leg.source, leg.target)
        if isinstance(claim, c.WoodsBegan) or getattr(claim, "in_woods", False):
            places.append("woods")
        if isinstance(claim, c.OwnHand | c.CanSpare | c.AskingKeepsCover):
            places.append(self.puzzle.seat)
        return " ".join(str(place) for place in places if place)
