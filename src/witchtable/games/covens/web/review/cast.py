"""Who sat where in a reviewed game, as one reader calls them."""

from msgspec.structs import replace

from witchtable.core.game import Game
from witchtable.core.rules import SPECTATOR, Viewer
from witchtable.core.words import sentence
from witchtable.games.covens.rules.names import Names
from witchtable.games.covens.rules.seats import HUNTER, seat_name
from witchtable.games.covens.rules.view import View
from witchtable.games.covens.table.people import People
from witchtable.games.covens.table.setup import CovensSetup
from witchtable.tables.opening import UNNAMED
from witchtable.tables.snapshot import BotCharacter, SeatInfo


class Cast:
    """The reader's seat is "you", whoever's eyes the game is seen with."""

    def __init__(
        self, game: Game[View], setup: CovensSetup | None = None, reader: Viewer = SPECTATOR
    ) -> None:
        self.game, self.reader, self._people = game, reader, People(game, setup)
        self._is_played_on = bool(setup and setup.played_on)

    def names_at(self, place: int) -> Names:
        """Someone who took over a seat is not to be blamed for what was done in it before."""
        if not isinstance(reader := self.reader, int):
            return self._people.at(place)
        then, now = (self._people.seating(at)[reader] for at in (place, self.game.position))
        if self._is_played_on and then.person not in (None, now.person):
            return self._people.at(place)
        names = self._people.at(place, reader)
        if then.level:
            return replace(names, stand_ins=(*names.stand_ins, reader))
        return names

    def seats_at(self, place: int) -> list[SeatInfo]:
        seats, reader = [], self.names_at(place).reader
        for seat, sitter in enumerate(self._people.seating(place)):
            character = self._people.character(seat, sitter)
            person = "" if seat == HUNTER and sitter.person == UNNAMED else sitter.person
            info = SeatInfo(
                seat,
                sentence(seat_name(seat)),
                name=person if sitter.level else person or "",
                bot=sitter.level,
                yours=seat == reader,
                present=True,
                awaited=False,
                freeable=False,
                deadline=None,
                character=BotCharacter(character, None) if character else None,
            )
            seats.append(info)
        return seats
