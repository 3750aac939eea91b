"""The review's odds on each hand, as a training aid in a game against bots."""

from msgspec import Struct

from witchtable.core.game import Sight
from witchtable.games.covens.advice.wording import percent
from witchtable.games.covens.rules.view import View


class TownOdds(Struct, frozen=True):
    """The chance that a hunt there would turn up each of three things, and that it has a coven."""

    town: int
    witch: float
    fake: float
    ritual: float
    coven: float
    percents: dict[str, str]
    """The same four by name, as a page shows them."""


def odds_for(sight: Sight[View]) -> list[TownOdds]:
    # Only now, since it imports NumPy.
    from witchtable.games.covens.advice.chances import Chances

    odds = []
    for hand in Chances(sight).hand_odds():
        fake, ritual = hand.reveals["fake"], hand.reveals["ritual"]
        figures = {"witch": hand.witch, "fake": fake, "ritual": ritual, "coven": hand.coven}
        percents = {name: percent(chance) for name, chance in figures.items()}
        odds.append(TownOdds(hand.town, **figures, percents=percents))
    return odds
