"""Taking a visitor's snapshot of a table, from what their seats may know."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from witchtable.core.rules import SPECTATOR
from witchtable.storage.errors import NoSuchTable
from witchtable.tables import links
from witchtable.tables.errors import NotAllowed
from witchtable.tables.keys import Visitor
from witchtable.tables.policy import Policy, policy_at
from witchtable.tables.seating import Here, counted_as_here, why_not_bot, why_not_free
from witchtable.tables.setup import Player
from witchtable.tables.snapshot import Lobby, LobbyRemark, SeatInfo, SeatSight, Settings, Snapshot
from witchtable.tables.table import Table


def is_admitted(table: Table[Any], visitor: Visitor) -> bool:
    if visitor.watching and visitor.watching != table.setup.hosting.watch_code:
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
    """What the visitor may know. `covered` is as for `Policy.seats_of`."""
    setup, game, policy = table.setup, table.game, policy_at(table)
    player, admitted = setup.player_for(visitor), is_admitted(table, visitor)
    is_opener = player is not None and player is setup.opener
    own, in_play = policy.seats_of(player, covered) if player else ((), ())
    seats = seats_for(table, player, own, here)
    asked = [seat for seat in in_play if seats[seat].awaited and seat not in setup.bots]
    sights = [_sight(policy, seat, seat in asked) for seat in own or in_play]
    if admitted and not sights:
        sights = [SeatSight(SPECTATOR, policy.view(SPECTATOR))]
    level = setup.preferences.bot_level if policy.bots else ""
    invitation = None if visitor.watching else setup.invitation_to(table.code)
    former, removed = setup.hosting.former_seats, setup.house_rules.removed if is_opener else ()
    hosting, is_spectator = setup.hosting, visitor.watching and not player
    former_seats = (former[key] for key in visitor.hashes if key in former)
    snapshot = Snapshot(
        game=game.name,
        options=game.options,
        code=table.code if player else invitation,
        invitation=invitation,
        watch_code=setup.hosting.watch_code if admitted else None,
        version=table.version - setup.private.saves,
        position=game.position,
        gathering=setup.gathering,
        over=game.over,
        settings=Settings(level, setup.preferences.pace, setup.house_rules.timer),
        seats=seats,
        sights=sights,
        history=policy.history(own, since) if admitted else [],
        rematch=hosting.rematch_watch_code if is_spectator else hosting.rematch,
        lesson=policy.coaching(own),
        is_opener=is_opener,
        lobby=_lobby_for(table) if admitted and setup.is_in_lobby else None,
        removed=tuple(dict.fromkeys(each.name for each in removed)),
        lost_to_bot=player.lost_to_bot if player else None,
        former_seat=None if player else next(former_seats, None),
    )
    return policy.complete(snapshot, player, watched_from) if admitted else snapshot


def seats_for(
    table: Table[Any], player: Player | None, own: Sequence[int], here: Here
) -> list[SeatInfo]:
    """The seats as anyone sees them, with what this player may do about each."""
    here = counted_as_here(table, here)
    seats = policy_at(table).public_seats(here)
    if player is None:
        return list(seats)
    # Nothing can be done about the seat of someone else who is here.
    return [
        seat
        if seat.present and seat.seat not in player.seats
        else _seat_for(player, table, here, seat, seat.seat in own)
        for seat in seats
    ]


def _lobby_for(table: Table[Any]) -> Lobby:
    talk = tuple(LobbyRemark(each.name, each.text) for each in table.setup.hosting.lobby_talk)
    seated = {each.name for each in table.setup.players}
    departed = dict.fromkeys(each.player.name for each in table.setup.hosting.departed)
    return Lobby(talk, tuple(name for name in departed if name not in seated))


def _sight(policy: Policy[Any], seat: int, asked: bool) -> SeatSight:
    view, turn = policy.view(seat), policy.turn(seat)
    if not asked:
        return SeatSight(seat, view, turn=turn)
    prompt, moves = policy.offer(seat)
    return SeatSight(seat, view, prompt, moves, turn)


def _seat_for(
    player: Player, table: Table[Any], here: Here, info: SeatInfo, yours: bool
) -> SeatInfo:
    seat, freeable = info.seat, not why_not_free(table, player, info.seat, here)
    if seat in player.seats:
        deadline = None if table.setup.house_rules.timer is None else info.deadline
        return replace(info, yours=yours, present=True, freeable=freeable, deadline=deadline)
    replaceable = info.awaited and not info.bot and not why_not_bot(table, player, seat, here)
    return replace(info, yours=yours, freeable=freeable, replaceable=replaceable)
