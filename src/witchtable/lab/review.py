"""Looking back on a game of Covens: its chart, the Hunter's odds, and where it turned."""

from collections.abc import Callable, Iterable
from typing import Any, get_args

from msgspec import Struct

from witchtable.core import limits
from witchtable.core.errors import BadRecord
from witchtable.core.game import Game
from witchtable.covens.moves import Hunt, Nominate
from witchtable.covens.rules import COVENS
from witchtable.covens.view import View
from witchtable.lab.chart import Cause, Step, chart
from witchtable.lab.verdicts import Verdict, judge

_MOST_JUDGED = 40  # besides the hunts; it keeps a long game's review within its ten seconds
_MOST_TURNING_POINTS = 4
_LEAST_COST = 0.05


class Review(Struct, frozen=True):
    start: float
    """The towns' chance before any card is drawn."""
    steps: list[Step]
    shifts: dict[Cause, float]
    """How far the draws, and each side's choices, moved the towns' chance in all."""
    hunts: list[Verdict]
    turning_points: list[Verdict]

    @property
    def verdict(self) -> str:
        """Luck against play, in a sentence."""
        draws, towns, hunter = (round(self.shifts[c] * 100) for c in ("draws", "towns", "hunter"))
        return (
            f"The towns began with a {self.start:.0%} chance. The draws moved it by {draws:+} "
            f"points, their own choices by {towns:+}, and the Hunter's by {hunter:+}."
        )


def review(game: Game[Any], advance: Callable[[int, int], None] = lambda *_: None) -> Review:
    """`advance` is told how many choices have been judged, and of how many."""
    check_reviewable(game)
    steps, verdicts = chart(game), []
    places = worth_judging(game, steps)
    for verdict in judge(game, places):
        verdicts.append(verdict)
        advance(len(verdicts), len(places))
    return assemble(steps, verdicts)


def check_reviewable(game: Game[Any]) -> None:
    if game.name != COVENS.name:
        raise BadRecord(f"That is a story. Only a game of {COVENS.title} can be reviewed.")
    if game.view("spectator").phase == "setup":
        raise BadRecord("That game has not begun, so there is nothing to review.")
    if game.position > (most := limits.MOST_REVIEWED_MOVES):
        raise BadRecord(f"That game is too long to review: the limit is {most:,} moves.")


def worth_judging(game: Game[View], steps: list[Step]) -> list[int]:
    """Every hunt, and the other choices after which their own side stood worst."""
    entries = game.entries()
    choices = [s for s in steps if s.cause != "draws" and type(entries[s.end - 1]) is not Nominate]
    hunts = [step for step in choices if isinstance(entries[step.end - 1], Hunt)]
    others = [step for step in choices if not isinstance(entries[step.end - 1], Hunt)]
    others.sort(key=lambda step: -step.change if step.cause == "hunter" else step.change)
    return sorted(step.end - 1 for step in (*hunts, *others[:_MOST_JUDGED]))


def assemble(steps: list[Step], verdicts: Iterable[Verdict]) -> Review:
    verdicts = list(verdicts)
    costly = sorted((v for v in verdicts if v.cost >= _LEAST_COST), key=lambda v: -v.cost)
    return Review(
        start=round(steps[0].chance - steps[0].change, 4),
        steps=steps,
        shifts={
            cause: round(sum(step.change for step in steps if step.cause == cause), 4)
            for cause in get_args(Cause)
        },
        hunts=[verdict for verdict in verdicts if verdict.odds],
        turning_points=sorted(costly[:_MOST_TURNING_POINTS], key=lambda verdict: verdict.place),
    )
