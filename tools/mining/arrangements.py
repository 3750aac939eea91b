"""Every way in which the hidden cards can lie, given what a seat has seen of the round.

A right answer must hold in all of them. A wrong one must fail in a `real` one, which begins from
the true woods and deck. So neither verdict depends on how much of the past a player remembers.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Final, NamedTuple

from tools.mining.travel import FIRST_WOODS, HUNT, Travel
from witchtable.games.covens.rules.cards import Card, Cards, kinds_in, with_card, without_card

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
    places: dict[int, Cards]
    carried: Cards
    """The card on each leg."""
    real: bool


def arrangements(seen: Travel, truth: Truth, with_woods: bool = False) -> list[Arrangement]:
    """The woods are left empty unless a swap has made them matter, or they are asked for."""
    with_woods = with_woods or seen.last_woods != FIRST_WOODS
    found = (
        Arrangement(places, carried, real)
        for opening, real in _openings(seen, truth, with_woods)
        for places, carried in _travelled(seen, opening, ())
    )
    if len(listed := list(islice(found, MOST_ARRANGEMENTS + 1))) > MOST_ARRANGEMENTS:
        raise TooMany
    return listed


def _openings(
    seen: Travel, truth: Truth, with_woods: bool
) -> Iterator[tuple[dict[int, Cards], bool]]:
    blanks = [card for cards in seen.arrived for card in cards]
    blanks += [seen.woods] if with_woods else []
    top_pile = Counter(truth.top_pile)
    for filled in _filled(blanks, seen.unaccounted):
        cards = iter(filled)
        arrived = tuple(tuple(islice(cards, len(each))) for each in seen.arrived)
        woods = tuple(cards)
        drawable = arrived == truth.arrived or Counter(sum(arrived, ())) <= top_pile
        hands = [tuple(sorted(old + new)) for old, new in zip(seen.shown, arrived, strict=True)]
        yield dict(enumerate([woods, *hands])), drawable and woods in ((), (truth.woods,))


def _filled(blanks: list[Card | None], pool: Cards) -> Iterator[Cards]:
    if not blanks:
        yield ()
        return
    for card in (blanks[0],) if blanks[0] else kinds_in(pool):
        for rest in _filled(blanks[1:], pool if blanks[0] else without_card(pool, card)):
            yield card, *rest


def _travelled(
    seen: Travel, places: dict[int, Cards], carried: Cards
) -> Iterator[tuple[dict[int, Cards], Cards]]:
    if len(carried) == len(seen.legs):
        yield places, carried
        return
    leg = seen.legs[len(carried)]
    source, target = leg.source, leg.target
    for card in kinds_in(places[source]):
        if leg.card in (None, card):
            buried = target == HUNT and card not in ("townsfolk", "ritual")
            moved = {
                source: () if buried else without_card(places[source], card),
                target: with_card(places.get(target, ()), card),
            }
            yield from _travelled(seen, places | moved, (*carried, card))
