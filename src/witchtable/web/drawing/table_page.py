"""A table's page. It is made of named regions, each of which is drawn from one value."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Protocol, Self

from msgspec import Struct

from witchtable.core import registry
from witchtable.core.game import Game
from witchtable.tables.keys import Visitor
from witchtable.tables.lessons import Coaching, Instruction, lesson_named
from witchtable.tables.saved import Listing
from witchtable.tables.seating import Here
from witchtable.tables.seeing import snapshot_of
from witchtable.tables.setup import Pace, Room
from witchtable.tables.snapshot import SeatInfo, Snapshot
from witchtable.tables.table import Table
from witchtable.web.site import Site, is_reachable


class Region(Struct, frozen=True, gc=False):
    """It is drawn again whenever its value changes. The macro is given nothing else."""

    macro: str
    """In the game's `regions.html`."""
    value: object


class Visit(Struct, frozen=True):
    """Who is looking at a page, and by what address."""

    visitor: Visitor
    here: Here
    site: Site
    host: str
    query: Mapping[str, str]
    watched_from: int | None = None
    """The position that their page has got to, if it is live."""
    covered: bool = False
    """A browser may keep a whole page for Back, so on a shared device that has no secret in it."""
    at_server: bool = False
    short_code: str | None = None
    room: Room | None = None
    is_room_guest: bool = False

    def snapshot(self, table: Table[Any], since: int = 0) -> Snapshot:
        return snapshot_of(table, self.visitor, self.here, since, self.watched_from, self.covered)


class Links(Struct, frozen=True):
    api: str
    root: str
    invite: str | None
    watch: str | None
    stay_here: bool
    """Whether they work only on the computer that runs the server."""
    is_public: bool
    has_network_switch: bool
    short_code: str | None
    is_room: bool
    is_room_guest: bool

    @property
    def join(self) -> str:
        if self.is_room:
            return f"{self.root.partition('#')[0]}#{self.short_code}"
        return f"{self.root}/join?code={self.short_code}"


class Learner(Struct, frozen=True):
    """What the coach is drawn from."""

    game: str
    coaching: Coaching
    seat: int
    turn: int
    pace: Pace

    @property
    def instruction(self) -> Instruction:
        return lesson_named(self.game, self.coaching.name).script.steps[self.coaching.step - 1]


class Results(Protocol):
    """How a person has fared at a game. The home page's templates have it as `results[NAME]`."""

    def part_in(self, code: str) -> str:
        """A few words on the side that they took at that table, and how it went."""

    def counts(self, code: str) -> bool:
        """Whether that table is in their record."""


class TablePage:
    """Each game's folder has a subclass named `Page`, in `web/page.py`."""

    looks: object = None
    """Constants and functions for the game's templates, which have this under the game's name."""
    is_slow: ClassVar[bool] = False
    """Whether it is drawn in the background, because it may hold a great deal of text."""
    has_review: ClassVar[bool] = False

    @classmethod
    def title_of(cls, game: Game[Any]) -> str:
        """What the game's downloads are named after."""
        return game.name

    @classmethod
    def picture_for(cls, seats: Sequence[int]) -> str:
        """The static file that stands for a table on the home page."""
        return "art/logo.svg"

    @classmethod
    def results_of(cls, listings: Sequence[Listing], visitor: Visitor) -> Results | None:
        """From the visitor's tables of this game, if it has winners."""
        return None

    @classmethod
    def look(cls, table: Table[Any], visit: Visit, before: Self | None) -> Self:
        """In a game with secrets, a page may read nothing but its visitor's snapshots."""
        return cls(visit.snapshot(table), visit)

    def __init__(self, snapshot: Snapshot, visit: Visit) -> None:
        self.table = snapshot
        self.own_seats = snapshot.own_seats
        self.asked = [sight for sight in snapshot.sights if sight.prompt]
        root, code, watch_code = (
            visit.site.share_url(visit.host, visit.room),
            snapshot.code,
            snapshot.watch_code,
        )
        self.links = Links(
            api=f"{visit.site.base}/api/tables/{code or watch_code}",
            root=root,
            invite=snapshot.invitation and f"{root}/t/{snapshot.invitation}",
            watch=watch_code and f"{root}/t/{watch_code}",
            stay_here=not is_reachable(root),
            is_public=visit.site.public_url is not None,
            has_network_switch=visit.at_server and visit.site.has_network_switch,
            short_code=visit.short_code,
            is_room=visit.room is not None,
            is_room_guest=visit.is_room_guest,
        )

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def my_move(self) -> bool:
        return bool(self.asked)

    @property
    def free_seats(self) -> tuple[SeatInfo, ...]:
        return tuple(seat for seat in self.table.seats if seat.free and not self.table.over)

    def regions(self) -> dict[str, Region]:
        """By the names in the page's `data-region`s. A game with lessons adds to these."""
        table, coaching = self.table, self.table.lesson
        learner = coaching and Learner(
            table.game, coaching, self.own_seats[0], table.sights[0].turn, table.settings.pace
        )
        return {"coach": Region("coach", learner)}

    def cues(self, since: int) -> list[Any]:
        """What the page should act out before it shows the new regions."""
        return []


def page_for(game: str) -> type[TablePage]:
    kind: type[TablePage] = registry.module_of(game, "web.page").Page
    return kind
