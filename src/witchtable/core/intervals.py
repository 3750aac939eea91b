"""Rates and means with their 95% confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev

from msgspec import Struct

_Z = NormalDist().inv_cdf(0.975)


class Rate(Struct, frozen=True):
    count: int
    rate: float
    low: float
    high: float


class Mean(Struct, frozen=True):
    mean: float
    low: float
    high: float


def mean_of(values: Sequence[float]) -> Mean:
    """By the normal approximation, so it wants a few dozen values.

    >>> mean_of([1, 3] * 50)
    Mean(mean=2.0, low=1.803, high=2.197)
    """
    mean, reach = fmean(values), _Z * stdev(values) / sqrt(len(values))
    return Mean(*(round(x, 3) for x in (mean, mean - reach, mean + reach)))


def rate_of(count: int, trials: int) -> Rate:
    """Wilson's score interval, which stays honest near 0% and 100%.

    >>> rate_of(81, 263)
    Rate(count=81, rate=0.308, low=0.2553, high=0.3662)
    """
    rate, spread = count / trials, _Z**2 / trials
    centre = (rate + spread / 2) / (1 + spread)
    reach = _Z * sqrt((rate * (1 - rate) + spread / 4) / trials) / (1 + spread)
    return Rate(count, *(round(abs(x), 4) for x in (rate, centre - reach, centre + reach)))
