"""the Hunter is no worse than the first release's against habits that it was not designed for."""

import random
from collections.abc import Callable
from typing import Final, NamedTuple

from tools.bench import first_release
from tools.bench.league import NEW, OLD, towns_win
from tools.bench.matches import SIZES, verdicts
from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.games.covens.bots.steady.scoring import best
from witchtable.games.covens.rules.cards import WITCHES, Card
from witchtable.games.covens.rules.moves import Answer, Ask, Cast, Give, More, Nominate, Swap
from witchtable.games.covens.rules.view import View

GAMES: Final = 200
_WOODS: Final = 0


class Placing(NamedTuple):
    """Each card has a place, and a town sends a card to its place if it can, witches first."""

    name: str
    place_of: Callable[[Card, View], int]

    def __str__(self) -> str:
        return self.name

    def __call__(self, sight: Sight[View], rng: random.Random) -> Entry:
        view = sight.view

        def sending(card: Card, to: int | None) -> float:
            return (2 if card in WITCHES else 1) * (1 if self.place_of(card, view) == to else -1)

        def worth(move: Entry) -> float:
            match move:
                case Cast():
                    return 2
                case Nominate(_, first):
                    return first == 1
                case Give(_, card, to):
                    return sending(card, to)
                case Answer(_, card) | More(_, card):
                    return sending(card, view.handing_to)
                case Swap(_, card):
                    return sending(card, _WOODS)
                case Ask(_, town):
                    return view.towns[town - 1].size / 100
            return 0

        return best(sight.moves, worth, rng)


def _witches_to_the_smallest_hand(card: Card, view: View) -> int:
    sizes = [town.size for town in view.towns]
    return sizes.index(min(sizes) if card in WITCHES else max(sizes)) + 1


def _a_pile_and_a_trap(card: Card, view: View) -> int:
    return 1 if card in ("ritual", "fake") else len(view.towns)


def _a_moving_pile(card: Card, view: View) -> int:
    return _WOODS if card == "wild" else view.round % len(view.towns) + 1


HABITS: Final = (
    Placing(
        "witches to the smallest hand, and the rest to the largest", _witches_to_the_smallest_hand
    ),
    Placing("traps to one town, and the rest to another", _a_pile_and_a_trap),
    Placing("a pile that moves each round, with the wild witch hidden", _a_moving_pile),
)


def run() -> bool:
    first_release.unpack()
    return verdicts(
        {f"no worse against {habit}": _wins(NEW, habit) <= _wins(OLD, habit) for habit in HABITS}
    )


def _wins(hunter: str, habit: Placing) -> float:
    return sum(towns_win(hunter, habit, size, GAMES, "strangers") for size in SIZES) / len(SIZES)
