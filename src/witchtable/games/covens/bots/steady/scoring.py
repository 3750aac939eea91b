"""Picking the best of several choices."""

import random
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

_TIE = 1e-9


def best(choices: Iterable[T], score: Callable[[T], float], rng: random.Random) -> T:
    """Ties are broken at random, so that a bot has no habit for an opponent to read."""
    scored = [(score(choice), choice) for choice in choices]
    top = max(value for value, _ in scored)
    return rng.choice([choice for value, choice in scored if value >= top - _TIE])
