"""Rates with their 95% confidence intervals."""

from math import sqrt
from statistics import NormalDist

from msgspec import Struct

_Z = NormalDist().inv_cdf(0.975)


class Rate(Struct, frozen=True):
    count: int
    rate: float
    low: float
    high: float


def rate_of(count: int, trials: int) -> Rate:
    """Wilson's score interval, which stays honest near 0% and 100%.

    >>> rate_of(81, 263)
    Rate(count=81, rate=0.308, low=0.2553, high=0.3662)
    """
    rate, spread = count / trials, _Z**2 / trials
    centre = (rate + spread / 2) / (1 + spread)
    reach = _Z * sqrt((rate * (1 - rate) + spread / 4) / trials) / (1 + spread)
    return Rate(count, *(round(abs(x), 4) for x in (rate, centre - reach, centre + reach)))
