"""Every way in which the hidden cards can lie, given what a seat has seen of the round.

A right answer must hold in all of them. A wrong one must fail in a `real` one, which begins from
the true woods and deck. So neither verdict depends on how much of the past a player remembers.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Final, NamedTuple

from tools.mining.travel import FIRST_WOODS, Travel
from witchtable.games.covens.knowledge.arrangements import WOODS, moved
from witchtable.games.covens.knowledge.movements import Movement
from witchtable.games.covens.rules.cards import Card, Cards, kinds_in, without_card

MOST_ARRANGEMENTS: Final = 2_500
"""The tests play each one on the real rules, and must stay quick."""


class TooMany(Exception):
    pass


class Truth(NamedTuple):
    woods: Card
    top_pile: Cards
    """Both as they were at the Census."""
    arrived: tuple[Cards, ...]


class Arrangement(NamedTuple):
    places: tuple[Cards, ...]
    """The woods, and then each town's hand."""
    carried: Cards
    """The card on each leg."""
    real: bool


def arrangements(seen: Travel, truth: Truth, with_woods: bool = False) -> list[Arrangement]:
    """Lists them. The woods are left empty unless a swap made them matter, or `with_woods`."""
    with_woods = with_woods or seen.last_woods != FIRST_WOODS
    found = (
        Arrangement(places, carried, real)
        for opening, real in _openings(seen, truth, with_woods)
        for places, carried in _travelled(opening, seen.movements, ())
    )
    if len(listed := list(islice(found, MOST_ARRANGEMENTS + 1))) > MOST_ARRANGEMENTS:
        raise TooMany
    return listed


def _openings(
    seen: Travel, truth: Truth, with_woods: bool
) -> Iterator[tuple[tuple[Cards, ...], bool]]:
    blanks = [card for cards in seen.arrived for card in cards]
    blanks += [seen.woods] if with_woods else []
    top_pile = Counter(truth.top_pile)
    for filled in _filled(blanks, seen.unaccounted):
        cards = iter(filled)
        arrived = tuple(tuple(islice(cards, len(each))) for each in seen.arrived)
        woods = tuple(cards)
        drawable = arrived == truth.arrived or Counter(sum(arrived, ())) <= top_pile
        hands = [tuple(sorted(old + new)) for old, new in zip(seen.shown, arrived, strict=True)]
        yield (woods, *hands), drawable and woods in ((), (truth.woods,))


def _filled(blanks: list[Card | None], pool: Cards) -> Iterator[Cards]:
    if not blanks:
        yield ()
        return
    for card in (blanks[0],) if blanks[0] else kinds_in(pool):
        for rest in _filled(blanks[1:], pool if blanks[0] else without_card(pool, card)):
            yield card, *rest


def _travelled(
    places: tuple[Cards, ...], movements: list[Movement], carried: Cards
) -> Iterator[tuple[tuple[Cards, ...], Cards]]:
    if not movements:
        yield places, carried
        return
    first, *later = movements
    if first.target == "deck":
        yield from _travelled(next(moved(places, first)), later, carried)
        return
    for card in (first.card,) if first.card else kinds_in(places[first.source]):
        on_legs = (card, *places[WOODS]) if first.how == "swap" else (card,)
        for after in moved(places, first._replace(cards=(card,))):
            yield from _travelled(after, later, carried + on_legs)
