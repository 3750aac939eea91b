"""A finished review: the chart and the verdicts, summed up."""

from collections.abc import Sequence
from typing import get_args

from msgspec import Struct

from witchtable.lab.review.chart import Cause, Step
from witchtable.lab.review.verdicts import Verdict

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


def assemble(steps: list[Step], verdicts: Sequence[Verdict]) -> Review:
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
