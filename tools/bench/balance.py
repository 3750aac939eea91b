"""the Hunter's win rate in each match; each level beats the one below it, in both roles."""

import random

from tools.bench.matches import SIZES, hunter_wins, verdicts
from tools.fitting.response import KNOWING
from witchtable.core.game import Sight
from witchtable.core.intervals import Rate
from witchtable.core.rules import Entry
from witchtable.games.covens.bots.cunning import hunter
from witchtable.games.covens.rules.view import View


class Knowing:
    """The `cunning` Hunter, told exactly how `cunning` towns play."""

    def __call__(self, sight: Sight[View], rng: random.Random) -> Entry:
        return hunter.choose(sight, rng, KNOWING)


def run() -> bool:
    return all([verdicts(_checks(towns)) for towns in SIZES])  # noqa: C419 - play them all


def _checks(towns: int) -> dict[str, bool]:
    def wins(hunter: str, town: str) -> Rate:
        return hunter_wins(hunter, town, towns)  # as the others call it, to share its cache

    even, steady = wins("random", "random"), wins("steady", "steady").rate
    return {
        "steady towns beat random ones": wins("random", "steady").high < even.low,
        "the steady Hunter beats the random one": wins("steady", "random").low > even.high,
        "the Hunter wins 90% against random": wins("cunning", "random").rate >= 0.9,
        "the towns win 90% against random, or 85% with three": (
            wins("random", "cunning").rate <= (0.15 if towns == 3 else 0.1)
        ),
        "the Hunter wins 10 points more than steady": wins("cunning", "steady").rate
        >= steady + 0.1,
        "the towns win 10 points more than steady": wins("steady", "cunning").rate <= steady - 0.1,
        "knowing the towns' policy gains at most 10 points": (
            wins(f"{__name__}:Knowing", "cunning").rate <= wins("cunning", "cunning").rate + 0.1
        ),
    }
