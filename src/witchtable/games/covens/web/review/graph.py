"""The shapes of the graph. Across, a unit is one step; down, a point of one side's chance."""

from collections.abc import Iterator
from itertools import groupby

from witchtable.games.covens.advice.review.story import Story

_MOST_ROUNDS_NAMED = 10
_LEAST_REACH = 0.1  # so that a quiet game's small changes do not look large
_LEAST_BAR = 0.002


class Graph:
    def __init__(self, story: Story) -> None:
        review, self._gain = story.review, story.gain
        self.width = len(review.steps)
        self.chances = list(map(story.chance, [review.start, *(s.chance for s in review.steps)]))
        self._steps = list(enumerate(review.steps, 1))
        self.reach = round(100 * max(_LEAST_REACH, *(abs(s.change) for s in review.steps)), 1)
        """Of the longest bar. Both rows of bars share it, so that they can be compared."""

    def across(self, number: float) -> str:
        return f"{100 * number / self.width:.2f}%"

    def down(self, number: int) -> float:
        return round(100 * (1 - self.chances[number]), 1)

    def area(self) -> str:
        points = "".join(f"L{number} {self.down(number)}" for number in range(self.width + 1))
        return f"M0 100{points}V100Z"

    def line(self, draws: bool) -> str:
        return "".join(
            f"M{number - 1} {self.down(number - 1)}L{number} {self.down(number)}"
            for number, step in self._steps
            if (step.cause == "draws") == draws
        )

    def bars(self, draws: bool) -> str:
        return "".join(
            f"M{number - 0.9:.1f} 0v{-100 * self._gain(step.change):.1f}h.8V0Z"
            for number, step in self._steps
            if (step.cause == "draws") == draws and abs(step.change) >= _LEAST_BAR
        )

    def rounds(self) -> Iterator[tuple[int, int]]:
        """Each round that there is room to name, and the moment at which it begins."""
        every = 1 + (self._steps[-1][1].round - 1) // _MOST_ROUNDS_NAMED
        for count, steps in groupby(self._steps, lambda each: each[1].round):
            if (count - 1) % every == 0:
                yield count, next(steps)[0] - 1
