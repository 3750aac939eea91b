"""Claims in sentences: `hints.py` for a hint, and `reviews.py` for a review."""

from witchtable.games.covens.advice import claims as c

FOUND: dict[c.Measure, str] = {"witch": "a witch", "fake": "the Fake Witch", "ritual": "a Ritual"}
HELD: dict[c.Measure, str] = {"coven": "a coven", "pair": "two witches of a coven"}


def percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%.

    >>> [percent(chance) for chance in (0, 0.002, 0.5, 0.998, 1)]
    ['0%', '<1%', '50%', '>99%', '100%']
    """
    if 0 < chance < 1 and not 0.005 < chance < 0.995:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"
