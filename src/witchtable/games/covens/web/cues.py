"""Events as movements on the table. A card's face is named only if the viewer was told it."""

from itertools import islice
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from witchtable.core.rules import Event
from witchtable.games.covens.knowledge.movements import Place, movement_in
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.cards import WITCHES, Card
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.table.pacing import seconds_to_show

_MOST_CARDS_IN_FLIGHT = 6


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
    sound: Literal["capture", "end"] | None = None


def timed_cue(event: Event, text: str, pace: float) -> Cue:
    return replace(cue_for(event), text=text, seconds=seconds_to_show(event) * pace)


def cue_for(event: Event) -> Cue:
    if moved := movement_in(event):
        flights = tuple(
            Flight(_spot(source), _spot(target), card if card and moved.how != "bury" else "back")
            for source, target, card in islice(moved.card_by_card(), _MOST_CARDS_IN_FLIGHT)
        )
        if moved.how != "reveal":
            return Cue(flights=flights)
        is_capture = moved.cards[0] in (*WITCHES, "fake")
        return Cue(reveal=flights[0], sound="capture" if is_capture else None)
    match event:
        case e.HatGiven(town):
            return Cue(flights=(Flight("deck", str(town), "hat"),))
        case e.Asked(town=town) | e.Hunted(town) | e.SpellCast(town) | e.Nominated(town):
            return Cue(glow=str(town))
        case e.HandsShown():
            return Cue(hands_open=True)
        case e.GameEnded():
            return Cue(sound="end")
    return Cue()


def _spot(place: Place) -> str:
    return str(HUNTER if place in ("undealt", "revealed") else place)
