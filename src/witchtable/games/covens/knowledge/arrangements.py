"""The thorough engine: every way that the cards could lie after a round's movements.

It may keep an arrangement that closer thought would rule out, but it never loses the true one.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial, reduce
from operator import and_
from typing import Final, cast

from witchtable.games.covens.knowledge.movements import Movement, Place
from witchtable.games.covens.knowledge.rounds import Round
from witchtable.games.covens.rules.cards import Card, Cards

ANY: Final = "?"
"""A card of which the seat knows nothing."""
WOODS: Final = 0

Hand = tuple[str, ...]
Arrangement = tuple[Hand, ...]
"""The woods, and then each town's hand."""
Arrangements = frozenset[Arrangement]

_MOST_KEPT = 3_000


def arrangements(round_: Round) -> Arrangements:
    """The arrangements now, in a round that has had its Census."""
    return after_movements(at_census(round_), round_.movements)


def at_census(round_: Round) -> Arrangements:
    if round_.previous and round_.previous.shown:
        return _fitting(round_.previous, round_.shown)
    return frozenset([((round_.woods_at_census() or ANY,), *round_.shown)])


def after_movements(possible: Arrangements, movements: Iterable[Movement]) -> Arrangements:
    return reduce(after_movement, movements, possible)


@lru_cache(maxsize=32)  # a review or a hint follows one round again for each choice in it
def after_movement(possible: Arrangements, movement: Movement) -> Arrangements:
    after = frozenset(new for old in possible for new in moved(old, movement))
    return after if len(after) <= _MOST_KEPT else frozenset([_in_common(after)])


def dead_ends(
    after_each: Sequence[Arrangements], movements: Sequence[Movement]
) -> list[Arrangements]:
    """At the start and after each movement, the arrangements that a later movement rules out."""
    dead: list[Arrangements] = [frozenset()]
    for possible, movement in zip(after_each[-2::-1], movements[::-1], strict=True):
        dead.append(frozenset(old for old in possible if dead[-1].issuperset(moved(old, movement))))
    return dead[::-1]


def moved(cards: Arrangement, movement: Movement | None) -> Iterator[Arrangement]:
    """What an arrangement can become: one for each card that may have moved, if any can."""
    if movement is None:
        yield cards
        return
    source, target = _index(movement.source), _index(movement.target)
    if source is None:
        yield cards if target is None else _with(cards, target, movement.cards[0] or ANY)
    elif movement.how == "bury":
        yield (*cards[:source], (), *cards[source + 1 :])
    else:
        for card, rest in _takings(cards, source, movement.cards[0]):
            if movement.how == "swap":
                for found, emptied in _takings(rest, WOODS, movement.found):
                    yield _with(_with(emptied, source, found), WOODS, card)
            else:
                yield rest if target is None else _with(rest, target, card)


def kinds_in_place(possible: Arrangements, place: Place) -> set[str]:
    """Every kind that a place can hold. Nothing is known of the deck."""
    at = _index(place)
    return {ANY} if at is None else {card for cards in possible for card in cards[at]}


def bounds(possible: Arrangements, place: Place, kinds: Cards, copies: int) -> tuple[int, int]:
    """The fewest and the most cards of these kinds in a place, with so many `copies` in play."""
    at = _index(place)
    assert at is not None
    in_hand = cache(partial(count, kinds=kinds))  # the same few hands recur
    counts = set(map(in_hand, {cards[at] for cards in possible}))
    for cards in possible:
        if ANY in cards[at]:
            spare = copies - sum(map(in_hand, cards))
            counts.add(in_hand(cards[at]) + max(0, min(cards[at].count(ANY), spare)))
    return min(counts), max(counts)


def count(hand: Hand, kinds: Cards) -> int:
    return sum(map(hand.count, kinds))


@lru_cache(maxsize=256)
def _fitting(before: Round, shown: tuple[Cards, ...]) -> Arrangements:
    """The hands that are shown, with each card that the round before can have left in the woods."""
    fitting = (cards for cards in arrangements(before) if all(map(_fits, cards[1:], shown)))
    return frozenset((cards[WOODS], *shown) for cards in fitting)


def _fits(hand: Hand, shown: Cards) -> bool:
    return all(hand.count(card) <= shown.count(cast(Card, card)) for card in hand if card != ANY)


def _in_common(possible: Arrangements) -> Arrangement:
    """One arrangement that keeps only what is the same in all of them."""
    common = []
    for hands in zip(*possible, strict=True):
        known: list[str] = list(reduce(and_, map(Counter, set(hands))).elements())
        common.append(tuple(sorted([*known, *[ANY] * (len(hands[0]) - len(known))])))
    return tuple(common)


def _index(place: Place) -> int | None:
    return place if isinstance(place, int) else WOODS if place == "woods" else None


def _takings(cards: Arrangement, place: int, seen: Card | None) -> list[tuple[str, Arrangement]]:
    hand = cards[place]
    if seen is None:
        return [(card, _without(cards, place, card)) for card in dict.fromkeys(hand)]
    taken = seen if seen in hand else ANY
    return [(seen, _without(cards, place, taken))] if taken in hand else []


def _with(cards: Arrangement, place: int, card: str) -> Arrangement:
    return (*cards[:place], _hand_with(cards[place], card), *cards[place + 1 :])


@lru_cache(maxsize=4_096)
def _hand_with(hand: Hand, card: str) -> Hand:
    return tuple(sorted((*hand, card)))


def _without(cards: Arrangement, place: int, card: str) -> Arrangement:
    hand, at = cards[place], cards[place].index(card)
    return (*cards[:place], hand[:at] + hand[at + 1 :], *cards[place + 1 :])
