"""Several people at one device. It is told only what the person who is holding it may know.

The device is one player, who has all of their seats. Between hands it lies in the open, where it
is told what a spectator is.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from witchtable.core.errors import BadOptions
from witchtable.core.words import listed
from witchtable.tables import seating
from witchtable.tables.errors import NotAllowed, StaleMove
from witchtable.tables.keys import Visitor
from witchtable.tables.names import checked_name, is_same_name
from witchtable.tables.policy import HistoryLine, policy_at
from witchtable.tables.setup import Player, Sharing, today
from witchtable.tables.table import Table


class SharingInfo(Struct, frozen=True):
    next: int | None
    """The seat whose person is to hold the device, if it is not to lie in the open."""
    recap: tuple[HistoryLine, ...]
    """What the holder has missed. In the open: what the others missed while it was last held."""
    news: tuple[HistoryLine, ...] = ()
    """What has happened since the holder took it."""


def seat_people(table: Table[Any], visitor: Visitor, names: Mapping[int, str]) -> None:
    policy, people = policy_at(table), list[Player]()
    for seat, typed in sorted(names.items()):
        if not typed.strip():
            continue
        seating.check_seat(table, seat)
        name = checked_name(typed, ())
        person = next((each for each in people if is_same_name(each.name, name)), None)
        if person is None:
            people.append(Player(len(people) + 1, name, (seat,), ()))
        elif refusal := policy.why_not_both(person.seats[0], seat):
            raise NotAllowed(refusal)
        else:
            people[person.id - 1] = replace(person, seats=(*person.seats, seat))
    if len(people) < 2:
        raise BadOptions("To share a device, give the names of at least two people.")
    everyone = listed(person.name for person in people)
    device = Player(1, everyone, (), (seating.own_hash(visitor),), active_on=today())
    table.update_setup(players=(device,), players_ever=device.id)
    share(table, tuple(people))


def share(table: Table[Any], people: tuple[Player, ...]) -> None:
    seats = tuple(sorted(seat for person in people for seat in person.seats))
    table.update_player(replace(table.setup.players[0], seats=seats))
    table.update_setup(sharing=Sharing(people))


def seats_shown(table: Table[Any], player: Player) -> tuple[int, ...]:
    """Those whose secrets the player may be told just now."""
    if (sharing := table.setup.sharing) is None:
        return player.seats
    return () if table.game.over else sharing.seats_shown


def seats_in_play(table: Table[Any], player: Player) -> tuple[int, ...]:
    """Those that the player may act for just now."""
    if (sharing := table.setup.sharing) is None or table.game.over:
        return player.seats
    if policy_at(table).is_played_in_the_open():
        return () if sharing.holder else player.seats
    return sharing.seats_shown


def hold(table: Table[Any], seat: int) -> None:
    sharing = _sharing_at(table)
    person, due = sharing.person_in(seat), _next_seat(table, sharing, covered=True)
    if person is None or due not in person.seats:
        raise StaleMove("It is not that seat's turn to hold the device.")
    taken_at = sharing.taken_at if sharing.holder else table.game.position
    table.update_setup(sharing=replace(sharing, holder=person.id, covered=False, taken_at=taken_at))


def cover(table: Table[Any], done: bool) -> None:
    sharing = _sharing_at(table)
    if sharing.holder is None:
        return
    if not done:
        sharing = replace(sharing, covered=True)
    elif sharing.covered or _next_seat(table, sharing, covered=False) in sharing.seats_shown:
        raise StaleMove("Whoever was holding the device has not finished yet.")
    else:
        seen = sharing.seen | {sharing.holder: table.game.position}
        sharing = replace(sharing, holder=None, seen=seen)
    table.update_setup(sharing=sharing)


def end_turn_if_replaced(table: Table[Any]) -> None:
    """Nobody may lift the cover for a holder who has left their seats to bots."""
    setup = table.setup
    if setup.sharing and all(seat in setup.bots for seat in setup.sharing.holders_seats):
        table.update_setup(sharing=replace(setup.sharing, holder=None, covered=False))


def info(table: Table[Any], shown: tuple[int, ...]) -> SharingInfo | None:
    if (sharing := table.setup.sharing) is None:
        return None
    if table.game.over:
        return SharingInfo(None, ())
    policy, due = policy_at(table), _next_seat(table, sharing, covered=not shown)

    def between(start: int, end: int) -> tuple[HistoryLine, ...]:
        history = policy.history(shown, start)
        return tuple(t for t in history if t.place < end and policy.is_worth_recalling(t.event))

    if not shown or sharing.holder is None:
        return SharingInfo(due, between(sharing.taken_at, max(sharing.seen.values(), default=0)))
    missed = between(sharing.seen.get(sharing.holder, 0), sharing.taken_at)
    return SharingInfo(due, missed, between(sharing.taken_at, table.game.position))


def _next_seat(table: Table[Any], sharing: Sharing, covered: bool) -> int | None:
    """A cover that went up before its holder had finished waits for them."""
    if covered and sharing.holder is not None:
        return sharing.holders_seats[0]
    policy = policy_at(table)
    people = (seat for seat in policy.awaited() if seat not in table.setup.bots)
    return None if policy.is_played_in_the_open() else next(people, None)


def _sharing_at(table: Table[Any]) -> Sharing:
    if table.setup.sharing is None:
        raise NotAllowed("Nobody shares a device at this table.")
    return table.setup.sharing
