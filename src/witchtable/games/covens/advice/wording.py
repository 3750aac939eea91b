"""The words that hints, reviews and puzzles share."""

from witchtable.games.covens.advice import claims as c
from witchtable.games.covens.rules.cards import WITCHES, Cards, card_name
from witchtable.games.covens.rules.names import Names

LIKELY = 0.5
"""The least chance that is called probable."""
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


def hand_of(town: int, names: Names) -> str:
    return f"{names.whose(town)} hand"


def names_of(kinds: Cards) -> tuple[str, str]:
    """The words for one card of these kinds, and for several.

    >>> names_of(("love", "wild")), names_of(("ritual",))
    (('a love or wild witch', 'love or wild witches'), ('a Ritual', 'Rituals'))
    """
    if kinds == WITCHES:
        return "a witch", "witches"
    if kinds == c.HARMLESS:
        return "a cover card", "cover cards"
    if len(kinds) > 1:
        return f"a {kinds[0]} or wild witch", f"{kinds[0]} or wild witches"
    one = card_name(kinds[0])
    return one, one.partition(" ")[2] + {"townsfolk": "", "ritual": "s"}.get(kinds[0], "es")
