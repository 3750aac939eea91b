"""What a seat can be sure of: every way that the cards could lie, whatever anyone's habits.

It may keep an arrangement that closer thought would rule out, but it never loses the true one.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from operator import and_
from typing import Final, cast

from witchtable.core.rules import Entry, Event
from witchtable.games.covens.knowledge.history import from_last_census, last_census
from witchtable.games.covens.knowledge.movements import Movement, Place, movement_in
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules import moves as m
from witchtable.games.covens.rules.cards import Card, Cards, full_deck
from witchtable.games.covens.rules.view import View

ANY: Final = "?"
"""A card of which the seat knows nothing."""
WOODS: Final = 0

Hand = tuple[str, ...]
Arrangement = tuple[Hand, ...]
"""The woods, and then each town's hand."""
Arrangements = frozenset[Arrangement]

_MOST_KEPT = 3_000


def arrangements(history: Sequence[Event]) -> Arrangements:
    """For a history that has reached the first Census."""
    return reduce(after_event, last_census(history)[1], at_last_census(history))


def after_event(possible: Arrangements, event: Event) -> Arrangements:
    if not (movement := movement_in(event)):
        return possible
    after = frozenset(new for old in possible for new in moved(old, movement))
    return after if len(after) <= _MOST_KEPT else frozenset([_in_common(after)])


def moved(cards: Arrangement, movement: Movement) -> Iterator[Arrangement]:
    """One for each card that may have moved, and none if this arrangement cannot explain it."""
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


def after_move(cards: Arrangement, move: Entry | None, view: View) -> list[Arrangement]:
    """Just after the viewer makes it. An ask is taken together with each of its answers."""
    movement = _movement_of(move, view)
    return list(moved(cards, movement)) if movement else [cards]


def bounds(possible: Iterable[Arrangement], view: View, town: int, kinds: Cards) -> tuple[int, int]:
    """The fewest and the most cards of these kinds that a hand can hold."""
    revealed = (*view.captured, *["ritual"] * view.rituals)
    free = count(full_deck(view.options.rituals), kinds) - count(revealed, kinds)
    counts: list[int] = []
    for cards in possible:
        known, spare = count(cards[town], kinds), free - sum(count(hand, kinds) for hand in cards)
        counts += known, known + max(0, min(cards[town].count(ANY), spare))
    return min(counts), max(counts)


def count(hand: Hand, kinds: Cards) -> int:
    return sum(map(hand.count, kinds))


def at_last_census(history: Sequence[Event]) -> Arrangements:
    return _at_census(tuple(history[: len(history) - len(from_last_census(history)) + 1]))


@lru_cache(maxsize=256)
def _at_census(history: tuple[Event, ...]) -> Arrangements:
    """The hands are plain, and they may show which card was left in the woods."""
    before, shown = history[:-1], cast(e.HandsShown, history[-1]).hands
    if not any(isinstance(event, e.HandsShown) for event in before):
        hidden = next(event.card for event in before if isinstance(event, e.HidInWoods))
        return frozenset([((hidden or ANY,), *shown)])
    fitting = (cards for cards in arrangements(before) if all(map(_fits, cards[1:], shown)))
    return frozenset((cards[WOODS], *shown) for cards in fitting)


def _movement_of(move: Entry | None, view: View) -> Movement | None:
    match move:
        case m.Give(seat, card, to):
            return Movement("give", seat, to, (card,))
        case m.Answer(seat, card) | m.More(seat, card):
            assert view.handing_to
            return Movement("answer", seat, view.handing_to, (card,))
        case m.Ask(seat, town):
            return Movement("answer", town, seat, (None,))
        case m.Swap(seat, card):
            return Movement("swap", seat, "woods", (card,))
        case m.Deal(_, card, to):
            return Movement("deal", "undealt", to, (card,))
        case m.Rehome(_, to):
            return Movement("rehome", "revealed", to, ("townsfolk",))
    return None


def _fits(hand: Hand, shown: Cards) -> bool:
    return all(hand.count(card) <= shown.count(cast(Card, card)) for card in hand if card != ANY)


def _in_common(possible: Arrangements) -> Arrangement:
    """Gives up whatever is not the same in all of them."""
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
        return [(card, _without(cards, place, card)) for card in set(hand)]
    taken = seen if seen in hand else ANY
    return [(seen, _without(cards, place, taken))] if taken in hand else []


def _with(cards: Arrangement, place: int, card: str) -> Arrangement:
    return (*cards[:place], tuple(sorted((*cards[place], card))), *cards[place + 1 :])


def _without(cards: Arrangement, place: int, card: str) -> Arrangement:
    hand, at = cards[place], cards[place].index(card)
    return (*cards[:place], hand[:at] + hand[at + 1 :], *cards[place + 1 :])
