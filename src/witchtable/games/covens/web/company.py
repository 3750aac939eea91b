"""Who is at a table, and on what terms. The lobby, the seats and the ending are drawn from it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from witchtable.core.words import counted
from witchtable.games.covens.rules.names import Names
from witchtable.games.covens.rules.options import Options
from witchtable.games.covens.rules.seats import HUNTER, same_side
from witchtable.games.covens.rules.view import View
from witchtable.games.covens.table.towns import towns_for
from witchtable.tables.keys import split_invitation
from witchtable.tables.setup import LostSeat
from witchtable.tables.snapshot import Lobby, Score, SeatInfo, Settings
from witchtable.web.drawing.table_page import Links, TablePage


class Company(Struct, frozen=True):
    """No ordinary move changes it. From `code` on, its fields are those of the `Snapshot`."""

    seats: tuple[SeatInfo, ...]
    names: Names
    own_seats: tuple[int, ...]
    options: Options
    links: Links
    is_shared: bool
    code: str | None
    watch_code: str | None
    gathering: bool
    over: bool
    settings: Settings
    score: Score | None
    rematch: str | None
    is_opener: bool
    lobby: Lobby | None
    removed: tuple[str, ...]
    lost_to_bot: LostSeat | None
    former_seat: int | None

    @property
    def seated(self) -> bool:
        return bool(self.own_seats) or self.is_shared

    @property
    def others(self) -> list[SeatInfo]:
        """The seats of other people."""
        return [seat for seat in self.seats if seat.name and not seat.yours]

    @property
    def bot_names(self) -> list[str]:
        """Those of the seats that only a bot holds."""
        return [self.names.of(seat.seat) for seat in self.seats if seat.bot and not seat.name]

    @property
    def towns(self) -> int:
        """How many would play if the game started now."""
        taken = [seat.seat for seat in self.seats if seat.name]
        return towns_for(taken) if self.settings.towns_follow else len(self.seats) - 1

    @property
    def sitting_changes_address(self) -> bool:
        """A player's page is at the table's own code, and an invitation may be longer."""
        return bool(self.code and split_invitation(self.code)[1])

    def is_allied(self, seat: SeatInfo) -> bool:
        return same_side(seat.seat, self.own_seats[0])

    def seats_named(self, seats: Sequence[SeatInfo]) -> str:
        """One of the seats, or several that one person plays."""
        first = seats[0]
        if len(seats) > 1:
            return f"{first.name}'s {counted(len(seats), 'seat')}"
        if self.names.given[first.seat] or first.seat in (HUNTER, self.names.reader):
            return f"{self.names.whose(first.seat)} seat"
        return first.title

    def freed_with(self, seat: SeatInfo) -> list[SeatInfo]:
        """Someone else's seats are freed all at once, and a bot's singly."""
        return [each for each in self.seats if each.name == seat.name] if seat.name else [seat]


_AS_IN_THE_SNAPSHOT = Company.__struct_fields__[Company.__struct_fields__.index("code") :]


def company_at(page: TablePage, view: View, names: Names) -> Company:
    table = page.table
    return Company(
        tuple(replace(it, awaited=False, deadline=None) for it in table.seats),
        names,
        tuple(page.own_seats),
        view.options,
        page.links,
        bool(table.sharing),
        **{name: getattr(table, name) for name in _AS_IN_THE_SNAPSHOT},
    )
