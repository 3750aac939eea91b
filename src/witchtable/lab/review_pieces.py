"""A review in pieces that another process can take one by one, given only the record."""

from functools import lru_cache

from witchtable.games import loads
from witchtable.lab.chart import Step, chart
from witchtable.lab.review import worth_judging
from witchtable.lab.verdicts import Verdict, judge

_replayed = lru_cache(maxsize=1)(loads)


def charted(record: str) -> tuple[list[Step], list[int]]:
    """The steps, and the places of the moves to judge."""
    game = _replayed(record)
    steps = chart(game)
    return steps, worth_judging(game, steps)


def judged(record: str, places: list[int]) -> list[Verdict]:
    return list(judge(_replayed(record), places))
