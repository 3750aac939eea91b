"""The running score of a table's rematches.

Each rematch is handed the score so far, so deleting an earlier game does not change it.
"""

from typing import Any

from msgspec import Struct

from witchtable.tables.names import is_same_name
from witchtable.tables.policy import policy_at
from witchtable.tables.setup import Player
from witchtable.tables.table import Table


class Standing(Struct, frozen=True):
    name: str
    wins: int
    yours: bool


class Score(Struct, frozen=True):
    games: int
    """Those that have been finished."""
    standings: tuple[Standing, ...]
    """Of the people who are seated now, with the leader first."""


def score_at(table: Table[Any], viewer: Player | None) -> Score | None:
    """There is none at the first table of a run."""
    if not table.setup.games_before:
        return None
    own = None if viewer is None or table.setup.sharing else viewer.id
    wins = wins_by_name(table)
    people = sorted(table.setup.people, key=lambda each: (-_wins_of(each, wins), each.id))
    standings = [Standing(each.name, _wins_of(each, wins), each.id == own) for each in people]
    return Score(games_finished(table), tuple(standings))


def games_finished(table: Table[Any]) -> int:
    return table.setup.games_before + _counts(table)


def wins_by_name(table: Table[Any]) -> dict[str, int]:
    """With this game's among them, once it is over. A stand-in wins nothing for anyone."""
    setup, before = table.setup, table.setup.wins_before
    if not _counts(table):
        return before
    seats = set(policy_at(table).winners()) - set(setup.bots)
    winners = (each.name for each in setup.people if not seats.isdisjoint(each.seats))
    return before | {name: before.get(name, 0) + 1 for name in winners}


def _wins_of(person: Player, wins: dict[str, int]) -> int:
    """They may have spelled their name in another way each time that they sat down."""
    return sum(count for name, count in wins.items() if is_same_name(name, person.name))


def _counts(table: Table[Any]) -> bool:
    return table.game.over and not table.setup.is_practice
