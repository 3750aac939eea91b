"""Rematches: the change of roles, and the running score.

Each rematch is handed the score so far, so deleting an earlier game does not change it.
The settings that carry over are those that `Setup.for_rematch` keeps, in `tables/setup.py`.
"""

from msgspec.structs import replace

from witchtable.core.rules import SPECTATOR
from witchtable.games.covens.rules.seats import HUNTER, side_of
from witchtable.games.covens.rules.view import View
from witchtable.games.covens.table import sharing
from witchtable.games.covens.table.setup import setup_of
from witchtable.tables.names import is_same_name
from witchtable.tables.setup import Player
from witchtable.tables.snapshot import Score, Standing
from witchtable.tables.table import Table


def carry_into_rematch(old: Table[View], new: Table[View]) -> None:
    """Gives a rematch the score so far, and seats its people in their new roles."""
    new.update_setup(games_before=_games_finished(old), wins_before=_wins_by_name(old))
    if shared := setup_of(old).sharing:
        sharing.share(new, _rotated(shared.people))
    else:
        new.update_setup(players=_rotated(new.setup.players))


def winners(table: Table[View]) -> tuple[int, ...]:
    """The seats that have won. There are none before the end, or after a stalemate."""
    winner = table.game.view(SPECTATOR).winner if table.game.over else None
    return tuple(seat for seat in table.game.seats if side_of(seat) == winner)


def score_at(table: Table[View], viewer: Player | None) -> Score | None:
    """That of a run of rematches. There is none at its first table."""
    if not (setup := setup_of(table)).games_before:
        return None
    own, wins = None if viewer is None or setup.sharing else viewer.id, _wins_by_name(table)
    people = sorted(setup.people, key=lambda each: each.id)
    standings = (Standing(each.name, _wins_of(each, wins), each.id == own) for each in people)
    return Score(_games_finished(table), tuple(sorted(standings, key=lambda each: -each.wins)))


def _rotated(players: tuple[Player, ...]) -> tuple[Player, ...]:
    """The players in their seats for the rematch.

    Everyone moves one place towards the Hunter's seat, and the Hunter goes to the far end.
    The order thus lies in the seats alone, and does not depend on who came when.
    """
    players = tuple(sorted(players, key=lambda each: each.seats))
    places = [each.seats for each in players]
    if places == [(HUNTER,)]:
        places = [(1,)]
    elif HUNTER in places[0]:
        places = [places[-1], *places[:-1]]
    else:
        places[0] = (HUNTER,)
    return tuple(replace(each, seats=seats) for each, seats in zip(players, places, strict=True))


def _games_finished(table: Table[View]) -> int:
    return setup_of(table).games_before + _counts(table)


def _wins_by_name(table: Table[View]) -> dict[str, int]:
    """Each name's wins, with this game's once it is over. A stand-in wins nothing for anyone."""
    setup = setup_of(table)
    before = setup.wins_before
    if not _counts(table):
        return before
    seats = set(winners(table)) - set(setup.bots)
    names = (each.name for each in setup.people if not seats.isdisjoint(each.seats))
    return before | {name: before.get(name, 0) + 1 for name in names}


def _wins_of(person: Player, wins: dict[str, int]) -> int:
    """A person's wins, however they spelled their name each time that they sat down."""
    return sum(count for name, count in wins.items() if is_same_name(name, person.name))


def _counts(table: Table[View]) -> bool:
    return table.game.over and not setup_of(table).is_practice
