"""Events as movements on the table. A card's face is named only if the viewer was told it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from witchtable.core.rules import SPECTATOR, Event
from witchtable.games.covens.knowledge.movements import Place, movement_in
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.cards import Card, Cards, without_card
from witchtable.games.covens.rules.names import Names
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.view import View
from witchtable.games.covens.table.pacing import seconds_to_show
from witchtable.games.covens.table.talk import Notice
from witchtable.games.covens.web.big_moments import (
    BigMoment,
    coven_moment,
    hunt_moment,
    spell_moment,
)
from witchtable.tables.snapshot import HistoryLine

_MOST_CARDS_IN_FLIGHT = 6
_SHORTEST_FLIGHT_SECONDS = 0.4
_SECONDS_TO_READ_A_CARD = 0.3
_SECONDS_TO_READ_A_NOTICE = 1.5
_SECONDS_MORE_WHEN_HUNTED = 0.5
_DRAWS = (e.HidInWoods, e.Drew, e.Gathered, e.Arrived)
_OUTCOMES = (e.Revealed, e.HandBuried, e.CapturesFreed, e.Scored)


class Flight(Struct, frozen=True, omit_defaults=True):
    start: str
    end: str
    art: Card | Literal["back", "hat"]
    held: bool = False
    """It is news to the viewer, so it is held up where it lands."""


class Cue(Struct, frozen=True, omit_defaults=True):
    text: str = ""
    """All that happened, for a screen reader."""
    caption: str = ""
    """The ticker's one line."""
    seconds: float = 0
    pause: float = 0
    """How much of that time a hunted card stays face down, or a held card stays up."""
    flights: tuple[Flight, ...] = ()
    glow: str | None = None
    moment: BigMoment | None = None
    sizes: dict[str, int] = {}
    """How many cards each place that it changes then holds."""
    phase: str | None = None
    hands_open: bool = False


class _Counts(Struct, frozen=True):
    """What anyone can count on the table."""

    sizes: dict[Place, int]
    captured: Cards
    rituals: int

    def before(self, event: Event) -> "_Counts":
        if (moved := movement_in(event)) is None:
            return self
        sizes, captured, rituals = self.sizes.copy(), self.captured, self.rituals
        for source, target, _ in moved.card_by_card():
            sizes[source] = sizes.get(source, 0) + 1
            sizes[target] = sizes.get(target, 0) - 1
        match event:
            case e.CapturesFreed(cards):
                captured = cards
            case e.Revealed(_, "ritual"):
                rituals -= 1
            case e.Revealed(_, card) if card in captured:
                captured = without_card(captured, card)
        return _Counts(sizes, captured, rituals)


class Staging(Struct, frozen=True):
    """How one visitor is shown the news."""

    view: View
    """The table after it."""
    names: Names
    seats: Sequence[int]
    pace: float
    is_shared: bool = False
    """Others may glimpse a shared device, so its stage shows only what is public."""

    def cues(self, news: Sequence[HistoryLine]) -> list[Cue]:
        view, cues = self.view, []
        sizes: dict[Place, int] = {town.seat: town.size for town in view.towns}
        counts = _Counts(sizes | {"deck": view.deck}, view.captured, view.rituals)
        later: list[HistoryLine] = []
        for lines in reversed(list(_together(news))):
            for told in reversed(later):
                counts = counts.before(told.event)
            cues.append(self._cue(lines, counts))
            later = lines
        return cues[::-1]

    def _cue(self, lines: Sequence[HistoryLine], after: _Counts) -> Cue:
        events = [it.event.told_to(SPECTATOR) if self.is_shared else it.event for it in lines]
        text, seconds = " ".join(told.text for told in lines), sum(map(seconds_to_show, events))
        if isinstance(lines[0], Notice):  # a phone has the talk, where it is kept, behind its menu
            seconds = _SECONDS_TO_READ_A_NOTICE
        sizes = {str(place): after.sizes[place] for place in self._changed_by(events)}
        if moment := self._moment(events, after):
            return self._timed(Cue(text, seconds=seconds, moment=moment, sizes=sizes), events)
        flights = [_flights(event, *self.seats) for event in events]
        news = [told.text for told, its in zip(lines, flights, strict=True) if _held(its)]
        cue = replace(
            cue_for(events[0]),
            text=text,
            caption=news[0] if len(news) == 1 else _caption(lines),
            seconds=seconds,
            flights=tuple(flight for its in flights for flight in its),
            sizes=sizes,
            phase=events[0].phase if isinstance(events[0], e.PhaseBegan) else None,
        )
        return self._timed(cue, events)

    def _moment(self, events: Sequence[Event], after: _Counts) -> BigMoment | None:
        match events:
            case [e.SpellCast() as cast]:
                return spell_moment(cast, self.view, self.names)
            case [e.CovenFormed() as formed, *_]:
                return coven_moment(formed, self.view, self.names)
            case [e.Revealed(), *_] | [e.Hunted(), e.Revealed(), *_]:
                return hunt_moment(events, after.captured, after.rituals, self.names)
        return None

    def _timed(self, cue: Cue, events: Sequence[Event]) -> Cue:
        """A page lingers over what concerns its viewer. Who that is, is no secret."""
        seconds, pause, pace = cue.seconds, 0.0, self.pace
        if cue.flights:
            held = _held(cue.flights)
            pause = (held + 1) * _SECONDS_TO_READ_A_CARD if held else 0
            seconds = max(seconds, _SHORTEST_FLIGHT_SECONDS) + pause
        if cue.moment and isinstance(hunted := events[0], e.Hunted):
            more = _SECONDS_MORE_WHEN_HUNTED if hunted.town in self.seats else 0
            seconds, pause = seconds + more, seconds_to_show(hunted) + more
        if cue.moment and cue.moment.wins and pace:
            pace = 1  # nobody is waiting to move
        return replace(cue, seconds=round(seconds * pace, 2), pause=round(pause * pace, 2))

    def _changed_by(self, events: Sequence[Event]) -> list[Place]:
        if isinstance(events[0], e.HatGiven):  # every hand is turned face down
            return [town.seat for town in self.view.towns]
        moves = filter(None, map(movement_in, events))
        places = (place for moved in moves for place in (moved.source, moved.target))
        return [place for place in places if place == "deck" or isinstance(place, int)]


@lru_cache(maxsize=1_024)
def cue_for(event: Event) -> Cue:
    """What one event moves or points at, with no words and no timing."""
    if moved := movement_in(event):
        flights = tuple(
            Flight(
                spot_of(source), spot_of(target), card if card and moved.how != "bury" else "back"
            )
            for source, target, card in islice(moved.card_by_card(), _MOST_CARDS_IN_FLIGHT)
        )
        return Cue(flights=flights)
    match event:
        case e.HatGiven(town):
            return Cue(flights=(Flight("deck", str(town), "hat"),))
        case e.Asked(town=town) | e.Hunted(town) | e.SpellCast(town) | e.Nominated(town):
            return Cue(glow=str(town))
        case e.HandsShown():
            return Cue(hands_open=True)
    return Cue()


@lru_cache(maxsize=4_096)
def _flights(event: Event, *seats: int) -> tuple[Flight, ...]:
    flights, own = cue_for(event).flights, [str(seat) for seat in seats]
    if not isinstance(event, e.Arrived | e.Passed | e.Swapped):
        return flights
    return tuple(replace(it, held=it.art != "back" and it.start not in own) for it in flights)


def _together(news: Sequence[HistoryLine]) -> Iterator[list[HistoryLine]]:
    """The news in runs, each of which is acted out as one."""
    run: list[HistoryLine] = []
    for told in news:
        if run and not _goes_with(run[-1].event, told.event):
            yield run
            run = []
        run.append(told)
    if run:
        yield run


def _goes_with(last: Event, event: Event) -> bool:
    if isinstance(event, e.GameEnded):
        return event.winner is not None
    if isinstance(event, _DRAWS):
        return isinstance(last, (*_DRAWS, e.PhaseBegan))
    return isinstance(event, _OUTCOMES)


def _caption(lines: Sequence[HistoryLine]) -> str:
    first = lines[0]
    if isinstance(first.event, e.HandsShown):
        return "Every town shows its cards."
    is_summary = len(lines) == 1 or isinstance(first.event, e.PhaseBegan)
    return first.text if is_summary else "The cards are dealt."


def _held(flights: Sequence[Flight]) -> int:
    return sum([flight.held for flight in flights])


def spot_of(place: Place) -> str:
    return str(HUNTER if place in ("undealt", "revealed") else place)
