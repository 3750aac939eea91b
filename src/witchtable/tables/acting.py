"""Carrying out an action at a table. Whoever holds the table saves the result, or rolls it back."""

from typing import Any

from msgspec.structs import replace

from witchtable.core.entries import parse_entry
from witchtable.core.errors import IllegalMove
from witchtable.core.notes import Note
from witchtable.tables import actions as a
from witchtable.tables import links, lobby, missed, seating, sharing, timers
from witchtable.tables.errors import NotAllowed, StaleMove
from witchtable.tables.keys import Visitor
from witchtable.tables.policy import policy_at
from witchtable.tables.setup import Player
from witchtable.tables.table import Table


def player_at(table: Table[Any], visitor: Visitor) -> Player:
    if player := table.setup.player_for(visitor):
        return player
    raise NotAllowed("You have no seat at this table.")


def act(
    table: Table[Any],
    visitor: Visitor,
    action: a.Action,
    here: seating.Here,
    in_person: bool = True,
) -> a.Outcome:
    links.check_welcome(table.setup, visitor, has_seat_link=isinstance(action, a.Claim))
    if visitor.watching:
        raise NotAllowed("Spectators can only watch.")
    if table.setup.sharing and isinstance(action, a.MakeKey):
        raise NotAllowed("This table is played on one device, so it has no seat links.")
    match action:
        case a.TakeSeat(seat, name):
            seating.take_seat(table, visitor, seat, name)
        case a.Claim(key):
            seating.claim(table, visitor, key)
        case a.MakeKey():
            seating.note_activity(table, player_at(table, visitor))
            key = seating.make_key(table, player_at(table, visitor), visitor.key_hash)
            return a.Outcome(key=key)
        case _:
            if not action.is_private:
                seating.note_activity(table, player_at(table, visitor))
                if in_person and _has_seen_the_timer(action):
                    timers.drop_earlier_timer(table, player_at(table, visitor))
            here = seating.counted_as_here(table, here)
            return _act_as(table, player_at(table, visitor), action, here)
    return a.Outcome()


def _has_seen_the_timer(action: a.Action) -> bool:
    """Whoever answers a change of timer with another has not accepted it."""
    is_objecting = isinstance(action, a.Configure) and action.timer is not None
    return not (is_objecting or missed.is_unattended(action))


def _act_as(table: Table[Any], player: Player, action: a.Action, here: seating.Here) -> a.Outcome:
    match action:
        case a.Move():
            return a.Outcome(place=_move(table, player, action))
        case a.FreeSeat(seat):
            seating.free_seat(table, player, seat, here)
        case a.HandToBot(seat):
            seating.hand_to_bot(table, player, seat, here)
            sharing.end_turn_if_replaced(table)
        case a.TakeBack():
            seating.take_back(table, player)
        case a.Start():
            seating.start(table)
        case a.Configure():
            _configure(table, player, action)
        case a.Hold(seat):
            sharing.hold(table, seat)
        case a.Cover(done):
            sharing.cover(table, done)
        case a.Chat(text, client_id):
            lobby.chat(table, player, text, client_id)
        case a.Remove(name):
            lobby.remove(table, player, name)
        case a.LetBack(name):
            lobby.let_back(table, player, name)
        case a.ReplaceLinks():
            lobby.replace_links(table, player)
        case a.NoteSeen(position):
            missed.note_seen(table, player, position)
        case _ if not isinstance(action, policy_at(table).actions):
            raise NotAllowed("That cannot be done in this game.")
        case a.Answer():
            return a.Outcome(place=_answer(table, player, action))
        case _:
            acting = replace(player, seats=sharing.seats_in_play(table, player))
            return a.Outcome(place=policy_at(table).act(acting, action))
    return a.Outcome()


def _move(table: Table[Any], player: Player, action: a.Move) -> int | None:
    """Returns the move's place in the record, which one that is held back does not have yet."""
    policy, receipt = policy_at(table), player.receipt(action.id)
    held = table.setup.held
    if table.place_of(receipt) is not None or (held and held.receipt == receipt):
        return table.place_of(receipt)
    entry = parse_entry(policy.rules, action.move)
    seat = getattr(entry, "seat", player.seats[0])
    if seat not in player.seats:
        raise NotAllowed("You can act only for your own seat.")
    if seat not in sharing.seats_in_play(table, player):
        raise NotAllowed("That seat's person cannot play until the device has been handed on.")
    if table.setup.gathering:
        raise IllegalMove("The game has not started yet.")
    if not isinstance(entry, Note):
        _check_turn(action.turn, policy.turn(seat))
        if seat in table.setup.bots:
            raise NotAllowed("A bot is standing in for you. Take your seat back first.")
    policy.play(player, entry, receipt)
    return table.place_of(receipt)


def _answer(table: Table[Any], player: Player, action: a.Answer) -> int | None:
    policy, receipt = policy_at(table), player.receipt(action.id)
    if table.place_of(receipt) is None:
        _check_turn(action.turn, policy.turn(player.seats[0]))
        place = table.game.position
        policy.act(player, action)
        table.keep_receipt(place, receipt)
    return table.place_of(receipt)


def _check_turn(quoted: int | None, turn: int) -> None:
    if quoted is None:
        raise StaleMove("A move needs the `turn` of the prompt that it answers.")
    if quoted != turn:
        raise StaleMove("The table has moved on since you were asked, so that move was not made.")


def _configure(table: Table[Any], player: Player, wanted: a.Configure) -> None:
    setup, policy = table.setup, policy_at(table)
    if wanted.timer is not None:
        timers.change(table, player, wanted.timer or None)
    if wanted.real_dice is not None:
        if not policy.offers_real_dice:
            raise NotAllowed(f"{policy.rules.title} cannot be played with real dice or cards.")
        table.update_player(replace(player, real_dice=wanted.real_dice))
    if wanted.readable is not None:
        if not policy.is_private:
            raise NotAllowed(f"A table of {policy.rules.title} always has a spectators' link.")
        if wanted.readable:
            links.agree_to_readers(table, player)
        else:
            links.close_to_readers(table)
    if wanted.bots and policy.bots:
        table.update_setup(bot_level=policy.bots.level(wanted.bots))
    table.update_setup(pace=wanted.pace or setup.pace)
