"""Who is playing each seat, now or at any place in a game's record, and what each is called."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from witchtable.core.game import Game
from witchtable.core.notes import Seated
from witchtable.core.rules import SPECTATOR, Viewer
from witchtable.core.words import one_line
from witchtable.games.covens.bots.characters import Character, characters_in
from witchtable.games.covens.bots.levels import BOTS
from witchtable.games.covens.rules.names import Names, names_for
from witchtable.games.covens.rules.view import View
from witchtable.tables.setup import Setup
from witchtable.tables.snapshot import SeatInfo


def names_at(seats: Sequence[SeatInfo]) -> Names:
    """What one visitor calls the seats now. Their own is "you", if they have just one."""
    own = [seat.seat for seat in seats if seat.yours]
    players = [seat.character.name if seat.character else seat.name for seat in seats]
    return names_for(players, own[0] if len(own) == 1 else SPECTATOR)


class Sitter(NamedTuple):
    """Who has a seat. With both a person and a bot, the bot is standing in."""

    person: str | None = None
    level: str | None = None


Seating = tuple[Sitter, ...]


class People:
    """Who sat where at each place in a record.

    A table opens with a roll call, which is a `Sit` for every seat in order. The moves before it
    count as made by those whom it names. A terminal's record has none, so `setup` stands for it.
    """

    def __init__(self, game: Game[View], setup: Setup | None = None) -> None:
        self._game, self._read = game, 0
        self._sits: dict[int, Seated] = {}
        self._characters: tuple[Character, ...] = ()
        self._unannounced = tuple(_sitter_in(setup or Setup(), seat) for seat in game.seats)
        self._changes, self._seatings = [0], [self._unannounced]
        self._roll_calls: set[int] = set()
        self._names = cache(_name_all)

    def at(self, place: int, reader: Viewer = SPECTATOR) -> Names:
        names = self._names(self.seating(place), self._characters)
        return Names(names.given, reader, names.stand_ins)

    def seating(self, place: int) -> Seating:
        if self._read < self._game.position:
            self._read_on()
        return self._seatings[bisect_right(self._changes, place) - 1]

    def character(self, seat: int, sitter: Sitter) -> str | None:
        """A bot's name. A stand-in has none, nor has a bot of the operator's own."""
        return _character(self._characters, seat, sitter)

    def is_roll_call(self, place: int) -> bool:
        self.seating(place)
        return place in self._roll_calls

    def _read_on(self) -> None:
        news, self._read = self._game.timeline(self._read), self._game.position
        self._characters = self._characters or characters_in(event for _, event in news)
        if sits := {place: event for place, event in news if isinstance(event, Seated)}:
            self._sits |= sits
            self._seat_everyone()

    def _seat_everyone(self) -> None:
        self._changes, self._seatings, self._roll_calls = [0], [self._unannounced], set()
        for place, sit in self._sits.items():
            if place in self._roll_calls:
                continue
            if called := self._roll_call_from(place):
                self._roll_calls.update(range(place, place + len(called)))
                seating = tuple(_after(Sitter(), each) for each in called)
                if len(self._seatings) == 1:
                    self._seatings = [seating]
            else:
                before = enumerate(self._seatings[-1])
                seating = tuple(_after(it, sit) if seat == sit.seat else it for seat, it in before)
            self._changes.append(place)
            self._seatings.append(seating)

    def _roll_call_from(self, place: int) -> list[Seated]:
        """A timer can hand every seat to a stand-in at once, and that is no roll call."""
        seats = self._game.seats
        sits = [it for seat in seats if (it := self._sits.get(place + seat)) and it.seat == seat]
        is_opening = len(self._seatings) == 1 or not all(each.bot for each in sits)
        is_whole = len(sits) == len(seats) and all(each.name for each in sits)
        return sits if is_whole and is_opening else []


def _name_all(seating: Seating, characters: tuple[Character, ...]) -> Names:
    players = [it.person or _character(characters, seat, it) for seat, it in enumerate(seating)]
    stand_ins = tuple([seat for seat, it in enumerate(seating) if it.person and it.level])
    return names_for(players, stand_ins=stand_ins)


def _character(characters: tuple[Character, ...], seat: int, sitter: Sitter) -> str | None:
    is_named = characters and sitter.level in BOTS and not sitter.person
    return characters[seat].name if is_named else None


def _sitter_in(setup: Setup, seat: int) -> Sitter:
    person = setup.name_in(seat)
    return Sitter(level=setup.bots.get(seat)) if person is None else Sitter(person)


def _after(sitter: Sitter, sit: Seated) -> Sitter:
    name = sit.name and one_line(sit.name)  # an uploaded record may hold any text
    return Sitter(sitter.person, name) if sit.bot else Sitter(name)
