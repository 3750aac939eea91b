"""Events as movements on the table. A card's face is named only if the viewer was told it."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from witchtable.core.rules import Event
from witchtable.covens import events as e
from witchtable.covens.cards import Card
from witchtable.covens.seats import HUNTER
from witchtable.tables.customs.covens import seconds_to_show

_MOST_CARDS_IN_FLIGHT = 6
_MOST_KEPT = 2_048


class Flight(Struct, frozen=True):
    start: str
    end: str
    art: Card | Literal["back", "hat"]


class Cue(Struct, frozen=True, omit_defaults=True):
    text: str = ""
    seconds: float = 0
    flights: tuple[Flight, ...] = ()
    reveal: Flight | None = None
    """A card that is lifted, turned over for all to see, and put down."""
    glow: str | None = None
    hands_open: bool = False


@lru_cache(_MOST_KEPT)
def timed_cue(event: Event, text: str, pace: float) -> Cue:
    return replace(cue_for(event), text=text, seconds=seconds_to_show(event) * pace)


def cue_for(event: Event) -> Cue:
    match event:
        case e.HidInWoods(card):
            return _flying("deck", "woods", card)
        case e.Drew(town, card):
            return _flying("deck", town, card)
        case e.Gathered(card):
            return _flying("deck", HUNTER, card)
        case e.Arrived(town, card, dealt):
            return _flying(HUNTER if dealt else "deck", town, card)
        case e.Passed(giver, to, card):
            return _flying(giver, to, card)
        case e.Swapped(town, left, found):
            return Cue(flights=(_flight(town, "woods", left), _flight("woods", town, found)))
        case e.Revealed(town, card):
            return Cue(reveal=_flight(town, HUNTER, card))
        case e.Rehomed(_, to):
            return _flying(HUNTER, to, "townsfolk")
        case e.HandBuried(town, count):
            return _flying(town, "deck", *[None] * min(count, _MOST_CARDS_IN_FLIGHT))
        case e.CapturesFreed(cards):
            return _flying(HUNTER, "deck", *cards)
        case e.HatGiven(town):
            return Cue(flights=(Flight("deck", str(town), "hat"),))
        case e.Asked(town=town) | e.Hunted(town) | e.SpellCast(town) | e.Nominated(town):
            return Cue(glow=str(town))
        case e.HandsShown():
            return Cue(hands_open=True)
    return Cue()


def _flight(start: int | str, end: int | str, card: Card | None) -> Flight:
    return Flight(str(start), str(end), card or "back")


def _flying(start: int | str, end: int | str, *cards: Card | None) -> Cue:
    return Cue(flights=tuple(_flight(start, end, card) for card in cards))
