"""What a visitor is told about a table. Pages, sockets and the API all draw on this alone."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec import Struct

from witchtable.core.rules import Entry, Event, Prompt, Viewer
from witchtable.tables.lessons import Coaching
from witchtable.tables.setup import LostSeat, Pace


class GameView(Protocol):
    """Any game's `Policy.view_type`. The API's description lists them."""


class GameInfo(Protocol):
    """Any game's `Policy.info_type`."""


class HistoryLine(Struct, frozen=True, gc=False, cache_hash=True):
    """An event as one viewer is told it, with its sentence."""

    place: int
    """Where in the record it happened."""
    event: Event
    text: str


class BotCharacter(Struct, frozen=True, gc=False):
    name: str
    manner: str | None
    """How it likes to play, in words that go on from its name."""


class SeatInfo(Struct, frozen=True, gc=False):
    seat: int
    title: str
    name: str | None
    """The name of the person in the seat, if it has one."""
    bot: str | None
    """The level of the bot that is playing it. With a `name` too, the bot is standing in."""
    yours: bool
    present: bool
    awaited: bool
    freeable: bool
    """Whether you may free it."""
    deadline: float | None
    """When its time runs out, in seconds since 1970."""
    character: BotCharacter | None = None
    """Who the bot is, if the seat is its own."""
    replaceable: bool = False
    """Whether it is awaited, is not yours, and you may hand it to a bot."""

    @property
    def free(self) -> bool:
        return self.name is None and self.bot is None


class SeatSight(Struct, frozen=True):
    seat: Viewer
    view: GameView
    prompt: Prompt | None = None
    moves: Sequence[Entry] = ()
    turn: int = 0
    hints: bool = False
    """Whether a hint can be asked for."""


class Settings(Struct, frozen=True):
    bots: str
    """The level of new bots. It is empty in a game that has none."""
    pace: Pace
    timer: int | None
    hide_history: bool = False
    towns_follow: bool = False
    """Whether people are gathering, and the start will take away free towns."""


class LobbyRemark(Struct, frozen=True):
    name: str
    """The speaker's name. It is empty if the table itself announces something."""
    text: str


class Lobby(Struct, frozen=True):
    talk: tuple[LobbyRemark, ...]
    departed: tuple[str, ...]
    """The names of those who have sat here and have no seat now. They too can be removed."""


class SharingInfo(Struct, frozen=True):
    next: int | None
    """The seat whose person is to hold the device, if it is not to lie in the open."""
    recap: tuple[HistoryLine, ...]
    """What the holder has missed. In the open: what the others missed while it was last held."""
    news: tuple[HistoryLine, ...] = ()
    """What has happened since the holder took it."""


class Standing(Struct, frozen=True):
    name: str
    wins: int
    yours: bool


class Score(Struct, frozen=True):
    games: int
    """Those that have been finished."""
    standings: tuple[Standing, ...]
    """Of the people who are seated now, with the leader first."""


class Order(Struct, frozen=True, omit_defaults=True):
    """A standing order: what a player wants done when their seat is asked."""

    player: int
    seat: int
    prompt: str
    """The kind of prompt that it answers."""
    round: int
    """The round in which it was left."""
    move: dict[str, Any] | None = None
    follow: int | None = None


class Snapshot(Struct, frozen=True):
    game: str
    options: dict[str, Any]
    code: str | None
    """The code by which you reach the table. Spectators have only `watch_code`."""
    invitation: str | None
    """The code to give to others. Spectators are not told it, since it lets anyone take a seat."""
    watch_code: str | None
    version: int
    position: int
    gathering: bool
    over: bool
    settings: Settings
    seats: list[SeatInfo]
    sights: list[SeatSight]
    """One for each of your seats, or a spectator's. None at all if the table is closed to you."""
    history: list[HistoryLine]
    rematch: str | None
    """The code of the rematch. By the spectators' link, it is that of the rematch's own."""
    lesson: Coaching | None
    """What the coach says, if you are the learner at a lesson."""
    is_opener: bool
    """Whether you opened the table, or have taken over from whoever did."""
    lobby: Lobby | None
    """The talk and the comings and goings, while people gather."""
    removed: tuple[str, ...]
    """The names of those who have been put out, for the table's opener alone."""
    lost_to_bot: LostSeat | None
    """How a bot came to stand in for you, if you did not ask for it."""
    former_seat: int | None
    """If you have no seat, one that you had earlier in this game."""

    # The API shows these keys at every table. A game's `Policy.complete` fills in those it uses.
    info: GameInfo | None = None
    """Whatever the game adds to its views, such as a story's lists."""
    sharing: SharingInfo | None = None
    """Who holds the device, if people pass yours round. The seats that are `yours` are theirs."""
    score: Score | None = None
    """The score of this run of rematches, from its second table on."""
    orders: tuple[Order, ...] = ()
    """Your own standing orders."""

    @property
    def own_seats(self) -> list[int]:
        return [seat.seat for seat in self.seats if seat.yours]
