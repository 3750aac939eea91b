"""What a bot assumes of the towns before they have moved."""

from functools import cache
from itertools import permutations
from typing import Final, NamedTuple

from witchtable.games.covens.bots.cunning.questions import Habit
from witchtable.games.covens.bots.cunning.teams import (
    Aimless,
    Likings,
    Loyal,
    Piling,
    Practised,
    Scattering,
    Sorting,
    Team,
)
from witchtable.games.covens.rules.cards import SUITS
from witchtable.games.covens.rules.seats import HUNTER


class Prior(NamedTuple):
    teams: tuple[Team, ...]
    shares: tuple[float, ...]
    histories: int = 24
    """How many of the things that a town might have seen are thought through, likeliest first."""


_SHARES: Final[dict[Team, float]] = {
    Practised("policy"): 0.16,
    Practised("earlier"): 0.1,
    Practised("policy", roughly=True, error_rate=0.1): 0.07,
    Practised("earlier", roughly=True, error_rate=0.1): 0.03,
    Loyal(error_rate=0.06): 0.1,
    Aimless(): 0.08,
    Piling(Likings(2, 2, 1, 0)): 0.1,
    Piling(Likings(3, 2, 1, 0)): 0.06,
    Piling(Likings(1, 1, 2, 0)): 0.04,
    Piling(Likings(3, 0, 2, 1), Habit.LOYAL): 0.07,
    Piling(Likings(3, 0, 1, 2), Habit.LOYAL): 0.07,
    Piling(Likings(0, 0, 1, 2), Habit.HOARDING): 0.04,
    Scattering(Likings(2, 2, 1, 0)): 0.03,
    Scattering(Likings(1, 1, 2, 0)): 0.02,
    Scattering(Likings(0, 0, 1, 2), Habit.HOARDING): 0.03,
}
_SORTING_SHARE: Final = 0.1


@cache
def prior_for(seat: int, towns: int) -> Prior:
    """A town forgets at each Census, so only the Hunter can learn where each suit is sent."""
    shares = _SHARES
    if seat == HUNTER:
        sorting = [Sorting(homes) for homes in permutations(range(1, towns + 1), len(SUITS))]
        shares = {team: share * (1 - _SORTING_SHARE) for team, share in shares.items()}
        shares |= dict.fromkeys(sorting, _SORTING_SHARE / len(sorting))
    return Prior(tuple(shares), tuple(shares.values()))
