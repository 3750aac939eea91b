"""Who sits where. Every change during a game is announced in its record."""

from typing import Any

from msgspec.structs import replace

from witchtable.core.notes import Sit
from witchtable.core.words import sentence
from witchtable.tables import growth
from witchtable.tables.actions import FreeSeat
from witchtable.tables.errors import NotAllowed
from witchtable.tables.keys import NEEDS_A_KEY, Visitor, hashed, new_key
from witchtable.tables.names import checked_name, is_same_name
from witchtable.tables.policy import is_left_to_order, policy_at
from witchtable.tables.setup import LostSeat, Player, today
from witchtable.tables.table import Table

Here = frozenset[str]
"""The hashes of the keys that are at the table."""

_MOST_KEYS = 20


def take_seat(table: Table[Any], visitor: Visitor, seat: int, name: str) -> None:
    setup, player = table.setup, table.setup.player_for(visitor)
    check_seat(table, seat)
    if player and seat in player.seats:
        return
    if not _is_free(table, seat):
        raise NotAllowed(f"{_title(table, seat)} is taken. Pick a free seat.")
    policy, key_hash = policy_at(table), own_hash(visitor)
    held = player.seats if player else ()
    if setup.gathering:  # nothing is secret yet, so a change of sides is only a change of seats
        held = tuple(each for each in held if not policy.why_not_both(each, seat))
    if refusal := _why_not_seat(table, visitor, seat, held):
        raise NotAllowed(refusal)
    taken = {seat}
    if player is None:
        name = checked_name(name, (other.name for other in setup.players))
        player = Player(setup.players_ever + 1, name, (), (key_hash,), active_on=today())
        table.update_setup(players=(*setup.players, player), players_ever=player.id)
        if returned := setup.departure_of(visitor):
            still_gone = (each for each in setup.hosting.departed if each != returned)
            table.update_hosting(departed=tuple(still_gone))
        if seat in (former := _last_held_by(table, name)):  # they are back, on a new device
            taken.update(each for each in former if not policy.why_not_both(each, seat))
    table.update_player(replace(player, seats=tuple(sorted((*held, *taken)))))
    for each in sorted(taken):
        announce(table, each)


def take_any_seat(table: Table[Any], visitor: Visitor, name: str) -> None:
    """Seats a newcomer where they sat before, or else in the first free seat that they may have."""
    check_playable(table)
    if table.setup.player_for(visitor):
        return
    free = [seat for seat in policy_at(table).seats_in_order() if _is_free(table, seat)]
    if not free:
        raise NotAllowed("The game is over." if table.game.over else "Every seat is taken.")
    wanted = (*_last_held_by(table, name), *free)
    allowed = (seat for seat in wanted if not _why_not_seat(table, visitor, seat))
    take_seat(table, visitor, next(allowed, free[0]), name)


def _is_free(table: Table[Any], seat: int) -> bool:
    return not (table.setup.player_in(seat) or seat in table.setup.bots or table.game.over)


def _why_not_seat(
    table: Table[Any], visitor: Visitor, seat: int, held: tuple[int, ...] = ()
) -> str | None:
    """Why the seat does not go with those that the visitor holds, or held earlier in the game."""
    former = (table.setup.hosting.former_seats.get(key, seat) for key in visitor.hashes)
    refusals = (policy_at(table).why_not_both(each, seat) for each in (*held, *former))
    return next(filter(None, refusals), None)


def free_seat(table: Table[Any], asker: Player, seat: int, here: Here) -> None:
    """Frees one of the asker's own seats, a bot's, or all those of someone who has gone."""
    check_seat(table, seat)
    holder = table.setup.player_in(seat)
    if holder is None and seat not in table.setup.bots:
        return
    if refusal := why_not_free(table, asker, seat, here):
        raise NotAllowed(refusal)
    growth.check_seat_may_change(table, seat)
    freed = holder.seats if holder and holder != asker else (seat,)
    if holder:
        kept = tuple(each for each in holder.seats if each not in freed)
        lost = holder.lost_to_bot if table.setup.bots.keys() & kept else None
        table.update_player(replace(holder, seats=kept, lost_to_bot=lost))
        if not kept:
            gone = replace(holder, lost_to_bot=None)
            table.update_hosting(departed=table.setup.with_departure(gone, holder == asker))
        if not table.setup.gathering:
            former = dict.fromkeys(holder.key_hashes, seat)
            table.update_hosting(former_seats=table.setup.hosting.former_seats | former)
    for each in freed:
        _set_bot(table, each, None)


def why_not_free(table: Table[Any], asker: Player, seat: int, here: Here) -> str | None:
    setup, holder = table.setup, table.setup.player_in(seat)
    if refusal := policy_at(table).why_not(FreeSeat(seat)):
        return refusal
    is_last = holder != asker or asker.seats == (seat,)
    if holder and is_last and setup.is_hosted_by(holder.key_hashes):
        return "The host's device keeps this table, so the host keeps a seat."
    if holder == asker:
        last = setup.players == (asker,) and asker.seats == (seat,)
        return "You are the last person here. Delete the table instead." if last else None
    if holder and holder.is_among(here):
        return f"{holder.name} is at the table, so only they can give that seat up."
    if setup.gathering:
        return None
    policy = policy_at(table)
    # A partner need not wait, since that is how someone gets their seat back on a new device.
    is_rival = policy.why_not_both(asker.seats[0], seat) is not None
    return policy.why_not_free(asker, seat) or (_has_time_left(table, holder) if is_rival else None)


def counted_as_here(table: Table[Any], here: Here) -> Here:
    """The keys that are here, and those of people whose standing orders are answering for them."""
    if not policy_at(table).standing_orders():
        return here
    awaited = policy_at(table).awaited()
    asked = (each for each in table.setup.players if not set(awaited).isdisjoint(each.seats))
    return here.union(*(each.key_hashes for each in asked if not owes_a_move(table, each)))


def owes_a_move(table: Table[Any], player: Player) -> bool:
    """Whether one of their seats is awaited, and no standing order will answer for it."""
    awaited = policy_at(table).awaited()
    return any(seat in player.seats and not is_left_to_order(table, seat) for seat in awaited)


def _has_time_left(table: Table[Any], holder: Player | None) -> str | None:
    if holder and not table.setup.hosting.deadlines.keys().isdisjoint(holder.seats):
        return f"{holder.name} still has time on the clock."
    return None


def note_activity(table: Table[Any], player: Player) -> None:
    """Notes that a player has acted today.

    Those who were seated before activity was noted count as active from this day on.
    """
    for each in table.setup.players:
        if each.active_on is None or (each.id == player.id and each.active_on != today()):
            table.update_player(replace(each, active_on=today()))


def hand_to_bot(table: Table[Any], asker: Player, seat: int, here: Here) -> None:
    check_seat(table, seat)
    if refusal := why_not_bot(table, asker, seat, here):
        raise NotAllowed(refusal)
    is_own = seat in asker.seats
    stand_in(table, seat, None if is_own else LostSeat(table.game.position, asker.name))


def why_not_bot(table: Table[Any], asker: Player, seat: int, here: Here) -> str | None:
    policy, holder = policy_at(table), table.setup.player_in(seat)
    if not policy.bots or table.setup.gathering or table.game.over:
        return "A bot can take a seat only in a game with bots that is under way."
    if holder is None:
        return _has_time_left(table, table.setup.unseated_from(seat))
    if holder == asker:
        return None
    if holder.is_among(here) or seat not in policy.awaited():
        return "A bot can stand in only for someone who is away when it is their move."
    return _has_time_left(table, holder)


def stand_in(table: Table[Any], seat: int, unasked: LostSeat | None = None) -> None:
    if seat in table.setup.bots:
        return
    _set_bot(table, seat, table.setup.preferences.bot_level)
    if player := table.setup.player_in(seat):
        table.update_player(replace(player, helped=True, lost_to_bot=player.lost_to_bot or unasked))
    elif (former := table.setup.unseated_from(seat)) and not former.lost_to_bot:
        told = replace(former, lost_to_bot=unasked)
        table.update_hosting(departed=table.setup.with_departure(told, by_choice=False))


def note_help(table: Table[Any], seat: int) -> None:
    if player := table.setup.player_in(seat):
        table.update_player(replace(player, helped=True))


def take_back(table: Table[Any], player: Player) -> None:
    """Gives a player their seats back from stand-ins, unless a bot has finished the game."""
    if table.game.over:
        return
    table.update_player(replace(player, lost_to_bot=None))
    for seat in player.seats:
        if seat in table.setup.bots:
            growth.check_seat_may_change(table, seat)
            _set_bot(table, seat, None)


def start(table: Table[Any]) -> None:
    check_playable(table)
    if not table.setup.gathering:
        return
    free = [seat for seat in table.game.seats if not table.setup.player_in(seat)]
    bots = dict.fromkeys(free, table.setup.preferences.bot_level) if policy_at(table).bots else {}
    table.update_setup(gathering=False, bots=bots)
    table.update_hosting(lobby_talk=())
    for seat in table.game.seats:
        announce(table, seat)


def make_key(table: Table[Any], player: Player, maker: str | None = None) -> str:
    key = new_key()
    _add_key(table, player, hashed(key), maker)
    return key


def claim(table: Table[Any], visitor: Visitor, key: str) -> None:
    player = table.setup.player_for(Visitor(hashed(key)))
    if player is None:
        raise NotAllowed("That link no longer opens a seat. Ask someone at the table to free it.")
    if (already := table.setup.player_for(visitor)) and already != player:
        raise NotAllowed("This device already plays another seat at this table.")
    if already is None:
        _add_key(table, player, own_hash(visitor), hashed(key))


def announce(table: Table[Any], seat: int) -> None:
    setup = table.setup
    if setup.gathering or table.game.over or Sit not in policy_at(table).rules.entry_types:
        return
    if seat in setup.bots:
        table.play(Sit(seat, setup.bots[seat], bot=True))
    else:
        table.play(Sit(seat, setup.name_in(seat)))


def check_playable(table: Table[Any]) -> None:
    """Refuses an uploaded record: anyone with its link can read it, so no secret may be added."""
    if table.setup.uploaded:
        raise NotAllowed(
            "This is an uploaded record. To play, use Play on from here in its review."
        )


def _set_bot(table: Table[Any], seat: int, level: str | None) -> None:
    others = {other: each for other, each in table.setup.bots.items() if other != seat}
    table.update_setup(bots=others | {seat: level} if level else others)
    announce(table, seat)


def _add_key(table: Table[Any], player: Player, key_hash: str, by: str | None) -> None:
    """Adds a key to a player. Past the limit the oldest goes, but never the one that sat down."""
    keys, origin = (*player.key_hashes, key_hash), [(key_hash, by)] if by else []
    player = replace(player, key_hashes=keys, let_in_by=(*player.let_in_by, *origin))
    table.update_player(player.without_keys(keys[1 : 1 - _MOST_KEYS]))


def _last_held_by(table: Table[Any], name: str) -> list[int]:
    """The free seats in which someone of this name was the last to sit."""
    sitters = {
        entry.seat: entry.name
        for entry in table.game.entries()
        if isinstance(entry, Sit) and entry.name and not entry.bot
    }
    return [seat for seat in sitters if _is_free(table, seat) and is_same_name(sitters[seat], name)]


def own_hash(visitor: Visitor) -> str:
    if visitor.key_hash is None:
        raise NotAllowed(NEEDS_A_KEY)
    return visitor.key_hash


def check_seat(table: Table[Any], seat: int) -> None:
    check_playable(table)
    if seat not in table.game.seats:
        raise NotAllowed(f"This table has no seat {seat}.")


def _title(table: Table[Any], seat: int) -> str:
    return sentence(policy_at(table).seat_name(seat))
