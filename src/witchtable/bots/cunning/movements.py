"""Events as movements of cards from place to place, in numbers that arrays can hold."""

from functools import lru_cache
from typing import Final, NamedTuple

from msgspec.structs import replace

from witchtable.core.rules import SPECTATOR, Event, Viewer
from witchtable.covens import events as e
from witchtable.covens.cards import KINDS, Card, Cards

Counts = tuple[int, ...]
"""How many cards of each kind, in the order of `KINDS`."""

KIND: Final[dict[Card, int]] = {card: index for index, card in enumerate(KINDS)}
WILD, FAKE, RITUAL, TOWNSFOLK = KIND["wild"], KIND["fake"], KIND["ritual"], KIND["townsfolk"]
UNSEEN, WHOLE_HAND = len(KINDS), len(KINDS) + 1

# Places. A town's is its seat. The tray holds a card that is on its way somewhere.
DECK, WOODS, TRAY, REVEALED = 0, 6, 7, 8
PLACES: Final = 9

# Eyes. A seat's are its number.
PUBLIC, ALL_SEEING = 6, 7
_VIEWERS: Final[tuple[Viewer, ...]] = (*range(PUBLIC), SPECTATOR)
_EVERYONE: Final = 0xFF


class Movement(NamedTuple):
    source: int
    target: int
    card: int
    seen_by: int
    """A bit for each pair of eyes that sees the card, whether or not ours do."""


@lru_cache(maxsize=4096)
def counts_of(cards: Cards) -> Counts:
    return tuple(map(cards.count, KINDS))


def cards_of(counts: Counts) -> Cards:
    return tuple(sorted(card for card, n in zip(KINDS, counts, strict=True) for _ in range(n)))


@lru_cache(maxsize=4096)
def movements_in(event: Event) -> tuple[Movement, ...]:
    def moved(source: int, target: int, card: Card | None, field: str = "card") -> Movement:
        return Movement(source, target, KIND[card] if card else UNSEEN, _who_sees(event, field))

    match event:
        case e.HidInWoods(card):
            return (moved(DECK, WOODS, card),)
        case e.Drew(town, card):
            return (moved(DECK, town, card),)
        case e.Gathered(card):
            return (moved(DECK, TRAY, card),)
        case e.Arrived(town, card, dealt):
            return (moved(TRAY if dealt else DECK, town, card),)
        case e.Passed(giver, to, card):
            return (moved(giver, to, card),)
        case e.Swapped(town, left, found):
            return (
                moved(town, TRAY, left, "left"),
                moved(WOODS, town, found, "found"),
                moved(TRAY, WOODS, left, "left"),
            )
        case e.Revealed(town, card):
            return (moved(town, REVEALED, card),)
        case e.Rehomed(_, to):
            return (Movement(REVEALED, to, TOWNSFOLK, _EVERYONE),)
        case e.HandBuried(town):
            return (Movement(town, DECK, WHOLE_HAND, _EVERYONE),)
        case e.CapturesFreed(cards):
            return tuple(Movement(REVEALED, DECK, KIND[card], _EVERYONE) for card in cards)
    return ()


def _who_sees(event: Event, field: str) -> int:
    """Asks the event itself, so that who knows what is written only in the rules."""
    face_up = replace(event, **{field: "wild"})
    seeing = (eyes for eyes, each in enumerate(_VIEWERS) if getattr(face_up.told_to(each), field))
    return sum(1 << eyes for eyes in (*seeing, ALL_SEEING))
