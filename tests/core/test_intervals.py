import pytest

from witchtable.core.intervals import rate_of


@pytest.mark.parametrize(
    ("count", "trials", "low", "high"),
    [(0, 20, 0, 0.1611), (20, 20, 0.8389, 1), (1, 29, 0.0061, 0.1718), (50, 100, 0.4038, 0.5962)],
)
def test_wilson_intervals(count, trials, low, high):
    rate = rate_of(count, trials)
    assert (rate.low, rate.high) == (low, high)
