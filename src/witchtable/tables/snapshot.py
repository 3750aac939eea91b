"""What a visitor is told about a table. Pages, sockets and the API all draw on this alone."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec import Struct

from witchtable.core.rules import SPECTATOR, Entry, Prompt, Viewer
from witchtable.core.words import sentence
from witchtable.storage.errors import NoSuchTable
from witchtable.tables import links, sharing
from witchtable.tables.errors import NotAllowed
from witchtable.tables.keys import Visitor
from witchtable.tables.lesson_progress import Coaching
from witchtable.tables.policy import BotCharacter, HistoryLine, Policy, policy_at
from witchtable.tables.score import Score, score_at
from witchtable.tables.seating import Here, counted_as_here, why_not_bot, why_not_free
from witchtable.tables.setup import LostSeat, Order, Pace, Player
from witchtable.tables.sharing import SharingInfo
from witchtable.tables.table import Table


class GameView(Protocol):
    """Any game's `Policy.view_type`. The API's description lists them."""


class GameInfo(Protocol):
    """Any game's `Policy.info_type`."""


class SeatInfo(Struct, frozen=True, gc=False):
    seat: int
    title: str
    name: str | None
    """The person's, if the seat has one."""
    bot: str | None
    """The level of the bot that is playing it. With a `name` too, the bot is standing in."""
    yours: bool
    present: bool
    awaited: bool
    freeable: bool
    """Whether you may free it."""
    deadline: float | None
    """In seconds since 1970."""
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
    """The level of new ones. It is empty in a game that has none."""
    pace: Pace
    timer: int | None
    hide_history: bool


class LobbyRemark(Struct, frozen=True):
    name: str
    """It is empty if the table itself announces something."""
    text: str


class Lobby(Struct, frozen=True):
    talk: tuple[LobbyRemark, ...]
    departed: tuple[str, ...]
    """The names of those who have sat here and have no seat now. They too can be removed."""


class Snapshot(Struct, frozen=True):
    game: str
    options: dict[str, Any]
    code: str | None
    """The one by which you reach the table. Spectators have only `watch_code`."""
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
    """Its code; for spectators, their own."""
    info: GameInfo | None
    """Whatever the game adds to its views, such as a story's lists."""
    lesson: Coaching | None
    """What the coach says, if you are the learner at a lesson."""
    sharing: SharingInfo | None
    """If yours is a device that people pass round. The seats that are `yours` are its holder's."""
    score: Score | None
    """That of this run of rematches, from its second table on."""
    is_opener: bool
    """Whether you opened the table, or have taken over from whoever did."""
    lobby: Lobby | None
    """While people gather."""
    orders: tuple[Order, ...]
    """Your own standing orders."""
    removed: tuple[str, ...]
    """The names of those who have been put out, for the table's opener alone."""
    lost_to_bot: LostSeat | None
    """If a bot is standing in for you, and you did not ask for it."""
    former_seat: int | None
    """If you have no seat, one that you had earlier in this game."""

    @property
    def own_seats(self) -> list[int]:
        return [seat.seat for seat in self.seats if seat.yours]


def is_admitted(table: Table[Any], visitor: Visitor) -> bool:
    if visitor.watching and visitor.watching != table.setup.watch_code:
        raise NoSuchTable("This read-only link has been cancelled.")
    links.check_welcome(table.setup, visitor)
    invited = visitor.watching or table.setup.player_for(visitor)
    return bool(invited) or not policy_at(table).is_private


def check_admitted(table: Table[Any], visitor: Visitor) -> None:
    if not is_admitted(table, visitor):
        raise NotAllowed(f"This {policy_at(table).noun} is private to its players.")


def snapshot_of(
    table: Table[Any],
    visitor: Visitor,
    here: Here,
    since: int,
    watched_from: int | None,
    covered: bool = False,
) -> Snapshot:
    """With `covered`, a shared device is told no secret, whoever is holding it."""
    setup, game, policy = table.setup, table.game, policy_at(table)
    player, awaited = setup.player_for(visitor), policy.awaited()
    admitted = is_admitted(table, visitor)
    here, is_opener = counted_as_here(table, here), player is not None and player is setup.opener
    own, in_play = _seats_of(table, player, covered)
    asked = [seat for seat in in_play if seat in awaited and seat not in setup.bots]
    sights = [_sight(policy, seat, seat in asked) for seat in own or in_play]
    if admitted and not sights:
        sights = [SeatSight(SPECTATOR, policy.view(SPECTATOR))]
    level = setup.bot_level if policy.bots else ""
    invitation = None if visitor.watching else setup.invitation_to(table.code)
    former_seats = (setup.former_seats[key] for key in visitor.hashes if key in setup.former_seats)
    history = policy.history(own, since) if admitted else []
    return Snapshot(
        game=game.name,
        options=game.options,
        code=table.code if player else invitation,
        invitation=invitation,
        watch_code=setup.watch_code if admitted else None,
        version=table.version - setup.private_saves,
        position=game.position,
        gathering=setup.gathering,
        over=game.over,
        settings=Settings(level, setup.pace, setup.timer, setup.hide_history),
        seats=[
            _seat_for(player, table, here, seat, seat in own, seat in awaited)
            for seat in game.seats
        ],
        sights=sights,
        history=policy.still_known(history, watched_from),
        rematch=setup.rematch if player else setup.rematch_watch_code,
        info=policy.info(own) if admitted else None,
        lesson=policy.coaching(own),
        sharing=sharing.info(table, own) if player else None,
        score=score_at(table, player) if admitted else None,
        is_opener=is_opener,
        lobby=_lobby_for(table) if admitted and setup.is_in_lobby else None,
        orders=tuple([order for order in setup.orders if order.seat in own]),
        removed=tuple(dict.fromkeys(each.name for each in setup.removed)) if is_opener else (),
        lost_to_bot=player.lost_to_bot if player else None,
        former_seat=None if player else next(former_seats, None),
    )


def _lobby_for(table: Table[Any]) -> Lobby:
    talk = tuple(LobbyRemark(each.name, each.text) for each in table.setup.lobby_talk)
    seated = {each.name for each in table.setup.players}
    departed = dict.fromkeys(each.player.name for each in table.setup.departed)
    return Lobby(talk, tuple(name for name in departed if name not in seated))


def _seats_of(
    table: Table[Any], player: Player | None, covered: bool
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Those whose secrets are shown, and those that may act."""
    if player is None:
        return (), ()
    own = sharing.seats_shown(table, player)
    if covered and own and table.setup.sharing:
        return (), ()
    return own, sharing.seats_in_play(table, player)


def _sight(policy: Policy[Any], seat: int, asked: bool) -> SeatSight:
    view, turn = policy.view(seat), policy.turn(seat)
    if not asked:
        return SeatSight(seat, view, turn=turn)
    prompt, moves = policy.offer(seat)
    hints = len(moves) > 1 and policy.offers_hints(seat)
    return SeatSight(seat, view, prompt, moves, turn, hints)


def _seat_for(
    player: Player | None, table: Table[Any], here: Here, seat: int, yours: bool, awaited: bool
) -> SeatInfo:
    holder, deadline = table.setup.player_in(seat), table.setup.deadlines.get(seat)
    present = holder is not None and (holder is player or holder.is_among(here))
    if present and table.setup.timer is None:  # it only keeps a bot from an absent player's seat
        deadline = None
    is_anothers = awaited and holder is not player and seat not in table.setup.bots
    return SeatInfo(
        seat,
        sentence(policy_at(table).seat_name(seat)),
        name=table.setup.name_in(seat),
        bot=table.setup.bots.get(seat),
        yours=yours,
        present=present,
        awaited=awaited,
        freeable=player is not None and not why_not_free(table, player, seat, here),
        deadline=deadline.at if deadline else None,
        character=policy_at(table).character(seat) if seat in table.setup.bots else None,
        replaceable=is_anothers
        and player is not None
        and not why_not_bot(table, player, seat, here),
    )
