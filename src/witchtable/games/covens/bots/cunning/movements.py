"""The movements of cards, in numbers that arrays can hold."""

from functools import lru_cache
from typing import Final, NamedTuple

from msgspec.structs import replace

from witchtable.core.rules import SPECTATOR, Event, Viewer
from witchtable.games.covens.knowledge.movements import Place, movement_in
from witchtable.games.covens.rules.cards import KINDS, Card, Cards

Counts = tuple[int, ...]
"""How many cards of each kind, in the order of `KINDS`."""

KIND: Final[dict[Card, int]] = {card: index for index, card in enumerate(KINDS)}
WILD, FAKE, RITUAL, TOWNSFOLK = KIND["wild"], KIND["fake"], KIND["ritual"], KIND["townsfolk"]
UNSEEN, WHOLE_HAND = len(KINDS), len(KINDS) + 1

# Places. A town's is its seat. A card in transit is being dealt or swapped.
DECK, WOODS, IN_TRANSIT, REVEALED = 0, 6, 7, 8
PLACES: Final = 9
_NUMBERS: Final = {"deck": DECK, "woods": WOODS, "undealt": IN_TRANSIT, "revealed": REVEALED}

# Viewers. A seat's is its number.
PUBLIC, ALL_SEEING = 6, 7
_VIEWERS: Final[tuple[Viewer, ...]] = (*range(PUBLIC), SPECTATOR)
_EVERYONE: Final = 0xFF


class CodedMovement(NamedTuple):
    source: int
    target: int
    card: int
    seen_by: int
    """A bit for each viewer who sees the card, whether or not we do."""


@lru_cache(maxsize=4096)
def counts_of(cards: Cards) -> Counts:
    return tuple(map(cards.count, KINDS))


def cards_of(counts: Counts) -> Cards:
    return tuple(sorted(card for card, n in zip(KINDS, counts, strict=True) for _ in range(n)))


@lru_cache(maxsize=4096)
def coded_movements(event: Event) -> tuple[CodedMovement, ...]:
    if not (moved := movement_in(event)):
        return ()
    source, target = _number(moved.source), _number(moved.target)
    if moved.how == "bury":
        return (CodedMovement(source, target, WHOLE_HAND, _EVERYONE),)
    cards = [KIND[card] if card else UNSEEN for _, _, card in moved.card_by_card()]
    routes = [(source, target, card) for card in cards]
    if moved.how == "swap":  # so that the card that is left cannot be the one that is found
        left, found = cards
        routes = [(source, IN_TRANSIT, left), (target, source, found), (IN_TRANSIT, target, left)]
    return tuple(CodedMovement(*route, _who_sees(event)) for route in routes)


def _number(place: Place) -> int:
    return place if isinstance(place, int) else _NUMBERS[place]


def _who_sees(event: Event) -> int:
    """Asks the event itself, so that who knows what is written only in the rules."""
    face_up = replace(event, **{name: "wild" for name in ("card", "left") if hasattr(event, name)})
    seeing = (viewer for viewer, each in enumerate(_VIEWERS) if face_up.told_to(each) == face_up)
    return sum(1 << viewer for viewer in (*seeing, ALL_SEEING))
