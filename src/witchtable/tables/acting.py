"""Carrying out an action at a table. The host saves the result, or rolls it back."""

from typing import Any

from witchtable.bots.levels import bot_name
from witchtable.core.entries import parse_entry
from witchtable.core.errors import IllegalMove
from witchtable.core.notes import Note
from witchtable.tables import actions as a
from witchtable.tables import seating
from witchtable.tables.customs import customs_at
from witchtable.tables.customs.covens import CovensCustoms
from witchtable.tables.errors import NotAllowed, StaleMove
from witchtable.tables.keys import Visitor
from witchtable.tables.setup import Player
from witchtable.tables.table import Table


def player_at(table: Table[Any], visitor: Visitor) -> Player:
    if player := table.setup.player_for(visitor):
        return player
    raise NotAllowed("You have no seat at this table.")


def act(
    table: Table[Any], visitor: Visitor, action: a.Action, is_present: seating.IsPresent
) -> a.Outcome:
    if visitor.watching:
        raise NotAllowed("Spectators can only watch.")
    match action:
        case a.TakeSeat(seat, name):
            seating.take_seat(table, visitor, seat, name)
        case a.Claim(key):
            seating.claim(table, visitor, key)
        case _:
            return _act_as(table, player_at(table, visitor), action, is_present)
    return a.Outcome()


def _act_as(
    table: Table[Any], player: Player, action: a.Action, is_present: seating.IsPresent
) -> a.Outcome:
    customs = customs_at(table)
    match action:
        case a.Move():
            return a.Outcome(place=_move(table, player, action))
        case a.MakeKey():
            return a.Outcome(key=seating.make_key(table, player))
        case a.Look(round_seen) if isinstance(customs, CovensCustoms):
            customs.look(player, round_seen)
        case a.FreeSeat(seat):
            seating.free_seat(table, player, seat, is_present)
        case a.HandToBot(seat):
            seating.hand_to_bot(table, player, seat, is_present)
        case a.TakeBack():
            seating.take_back(table, player)
        case a.Start():
            seating.start(table)
        case a.Configure(pace, bots):
            level = bot_name(bots) if bots else table.setup.bot_level
            table.arrange(pace=pace or table.setup.pace, bot_level=level)
        case _:
            raise NotAllowed("That cannot be done in this game.")
    return a.Outcome()


def _move(table: Table[Any], player: Player, action: a.Move) -> int | None:
    """Returns the move's place in the record, which a held nomination does not have yet."""
    customs, receipt = customs_at(table), f"{player.id}:{action.id}"
    held = table.setup.held
    if table.place_of(receipt) is not None or (held and held.receipt == receipt):
        return table.place_of(receipt)
    entry = parse_entry(customs.rules, action.move)
    seat = getattr(entry, "seat", player.seats[0])
    if seat not in player.seats:
        raise NotAllowed("You can act only for your own seat.")
    if table.setup.gathering:
        raise IllegalMove("The game has not started yet.")
    if not isinstance(entry, Note) and action.turn != customs.turn(seat):
        if action.turn is None:
            raise StaleMove("A move needs the `turn` of the prompt that it answers.")
        raise StaleMove("The table has moved on since you were asked, so that move was not made.")
    customs.play(player, entry, receipt)
    return table.place_of(receipt)
