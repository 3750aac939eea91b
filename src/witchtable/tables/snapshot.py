"""What a visitor is told about a table. Pages, sockets and the API all draw on this alone."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from witchtable.core.rules import SPECTATOR, Entry, Prompt, Viewer
from witchtable.core.words import sentence
from witchtable.covens.view import View as CovensView
from witchtable.shroud.view import View as ShroudView
from witchtable.shroud.witch import Pool
from witchtable.tables.customs import customs_at
from witchtable.tables.customs.base import Told
from witchtable.tables.customs.shroud import ShroudCustoms, StoryInfo
from witchtable.tables.errors import NoSuchTable, NotAllowed
from witchtable.tables.keys import Visitor
from witchtable.tables.lessons.progress import Coaching
from witchtable.tables.seating import IsPresent, why_not_free
from witchtable.tables.setup import Pace, Player
from witchtable.tables.table import Table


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

    @property
    def free(self) -> bool:
        return self.name is None and self.bot is None


class SeatSight(Struct, frozen=True):
    seat: Viewer
    view: CovensView | ShroudView
    prompt: Prompt | None = None
    moves: Sequence[Entry] = ()
    turn: int = 0
    sets_off: list[tuple[Pool, ...]] = []
    """In a story: for each move, the pools that it is sure to trigger."""
    hints: bool = False
    """Whether a hint can be asked for."""


class Settings(Struct, frozen=True):
    bots: str
    pace: Pace
    timer: int | None
    hide_history: bool


class Snapshot(Struct, frozen=True):
    game: str
    options: dict[str, Any]
    code: str | None
    """For players. Spectators are not told it, since it lets anyone take a free seat."""
    watch_code: str | None
    version: int
    position: int
    gathering: bool
    over: bool
    settings: Settings
    seats: list[SeatInfo]
    sights: list[SeatSight]
    """One for each of your seats, or a spectator's. None at all if the table is closed to you."""
    history: list[Told]
    rematch: str | None
    """Its code; for spectators, their own."""
    story_info: StoryInfo | None
    lesson: Coaching | None
    """What the coach says, if you are the learner at a lesson."""

    @property
    def own_seats(self) -> list[int]:
        return [seat.seat for seat in self.seats if seat.yours]


def is_admitted(table: Table[Any], visitor: Visitor) -> bool:
    if visitor.watching and visitor.watching != table.setup.watch_code:
        raise NoSuchTable("This read-only link has been cancelled.")
    invited = visitor.watching or table.setup.player_for(visitor)
    return bool(invited) or not customs_at(table).is_private


def check_admitted(table: Table[Any], visitor: Visitor) -> None:
    if not is_admitted(table, visitor):
        raise NotAllowed("This story is private to its players.")


def snapshot_of(
    table: Table[Any], visitor: Visitor, is_present: IsPresent, since: int, watched_from: int | None
) -> Snapshot:
    setup, customs = table.setup, customs_at(table)
    player = setup.player_for(visitor)
    own = player.seats if player else ()
    awaited = customs.awaited()
    admitted = is_admitted(table, visitor)
    story = customs if admitted and isinstance(customs, ShroudCustoms) else None

    def sight(seat: int) -> SeatSight:
        asked = seat in awaited and seat not in setup.bots
        prompt, moves = customs.offer(seat) if asked else (None, ())
        sets_off = story.sets_off(moves) if story else []
        view, hints = customs.view(seat), len(moves) > 1 and customs.offers_hints(seat)
        return SeatSight(seat, view, prompt, moves, customs.turn(seat), sets_off, hints)

    sights = list(map(sight, own)) or [SeatSight(SPECTATOR, customs.view(SPECTATOR))]
    return Snapshot(
        game=table.game.name,
        options=table.remembered("options", lambda: table.game.options),
        code=None if visitor.watching else table.code,
        watch_code=setup.watch_code if admitted else None,
        version=table.version,
        position=table.game.position,
        gathering=setup.gathering,
        over=table.game.over,
        settings=Settings(setup.bot_level, setup.pace, setup.timer, setup.hide_history),
        seats=_seats_for(player, table, is_present),
        sights=sights if admitted else [],
        history=customs.still_known(customs.history(own, since), watched_from) if admitted else [],
        rematch=setup.rematch if player else setup.rematch_watch_code,
        story_info=story.story_info(own) if story else None,
        lesson=customs.coaching(own),
    )


def _seats_for(player: Player | None, table: Table[Any], is_present: IsPresent) -> list[SeatInfo]:
    here = tuple([each.id for each in table.setup.players if is_present(each)])
    seats = list(table.remembered(("seats", here), lambda: _seats_for_anyone(table, here)))
    if player is not None:
        for seat, info in enumerate(seats):
            yours = seat in player.seats
            if yours or not info.present:  # whoever is at the table keeps their seat
                freeable = not why_not_free(table, player, seat, is_present)
                seats[seat] = replace(info, yours=yours, present=yours, freeable=freeable)
    return seats


def _seats_for_anyone(table: Table[Any], here: Sequence[int]) -> list[SeatInfo]:
    setup, customs = table.setup, customs_at(table)
    awaited = customs.awaited()

    def seat_info(seat: int) -> SeatInfo:
        holder, deadline = holders.get(seat), setup.deadlines.get(seat)
        return SeatInfo(
            seat,
            sentence(customs.seat_name(seat)),
            name=holder.name if holder else None,
            bot=setup.bots.get(seat),
            yours=False,
            present=holder is not None and holder.id in here,
            awaited=seat in awaited,
            freeable=False,
            deadline=deadline.at if deadline else None,
        )

    holders = {seat: player for player in setup.players for seat in player.seats}
    return list(map(seat_info, table.game.seats))
