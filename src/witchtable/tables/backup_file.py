"""The file that holds one person's tables and profile. docs/records.md has the format."""

import json
from collections import Counter
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from witchtable.core import catalogue, files, limits, parse_limits
from witchtable.core.errors import BadFile, BadRecord
from witchtable.core.file_kinds import BACKUP, RECORD, expecting
from witchtable.core.game import Game, rules_in, set_record_id
from witchtable.core.profile import Profile
from witchtable.core.records import (
    BACKUP_KIND,
    check_can_be_read_back,
    check_moves,
    is_record_id,
    parse_json,
    record_of,
)
from witchtable.core.shapes import convert
from witchtable.core.words import listed
from witchtable.storage.older_formats import setup_in_parts
from witchtable.tables.keys import Visitor
from witchtable.tables.lessons import lesson_named
from witchtable.tables.names import checked_name
from witchtable.tables.opening import UNNAMED
from witchtable.tables.policy import policy_for
from witchtable.tables.saved import SavedTable
from witchtable.tables.seating import own_hash
from witchtable.tables.setup import Player, Setup

FORMAT = 2
FILES_OF_GAMES = (BACKUP, RECORD)

_HEAD = f'{{"kind": "{BACKUP_KIND}", "format": {FORMAT}, '
_MOMENT = 0.001  # seconds


class Contents(NamedTuple):
    tables: list[Any]
    """The tables of a backup, or the one table of a story's own file."""
    is_backup: bool
    profile: object = None
    """Still unread, so that a damaged one does not cost the tables."""


class Backup(Struct, frozen=True):
    """A backup whose tables are still unread, so that a damaged one does not cost the others."""

    format: Annotated[int, Meta(ge=1)]
    tables: Annotated[list[Any], Meta(max_length=limits.MOST_BACKUP_TABLES)]


class _Kept(Struct, frozen=True):
    record: dict[str, Any]
    id: str | None = None
    setup: dict[str, Any] | None = None


class Copy(Struct, frozen=True):
    """One table of a file, replayed and checked, with the visitor in its player's seats."""

    game: Game[Any]
    setup: Setup
    played_at: float | None = None
    """When it was last played. With None, it counts as played now."""

    def under(self, record_id: str | None) -> "Copy":
        """This copy with that id for its record. With None, its table will get an id of its own."""
        set_record_id(self.game, None if rules_in(self.game).has_secrets else record_id)
        hosting = replace(self.setup.hosting, record_id=record_id)
        return replace(self, setup=replace(self.setup, hosting=hosting))


class BackupWriter:
    """Takes tables for as long as they fit, so that what it writes can always be restored."""

    def __init__(self, visitor: Visitor, profile: Profile) -> None:
        self._visitor = visitor
        self.tables: list[bytes] = []
        self._head = _HEAD + (f'"profile": {profile.text()}, ' if profile else "") + '"tables": ['
        self._size, self._values = len(self.file()), parse_limits.count_values(self._head)
        self._moves = 0

    def add(self, saved: SavedTable) -> bool:
        setup = saved.listing.setup
        player = setup.player_for(self._visitor)
        players = [replace(player, key_hashes=(), let_in_by=())] if player else []
        kept = msgspec.json.encode(setup.for_backup(players)).decode()
        head = json.dumps({"id": saved.listing.record_id, "updated": saved.listing.updated})
        text = f'\n{head[:-1]}, "setup": {kept}, "record": {saved.record()}}}'
        data = parse_limits.encoded(text)
        size, moves = self._size + len(data) + 1, self._moves + len(saved.entries)
        values = self._values + parse_limits.count_values(text) + 1
        if (
            size > limits.LARGEST_BACKUP
            or values > limits.MOST_RECORD_VALUES
            or moves > limits.MOST_BACKUP_MOVES
            or len(saved.entries) > limits.MOST_STORY_MOVES
            or len(self.tables) >= limits.MOST_BACKUP_TABLES
        ):
            return False
        self.tables.append(data)
        self._size, self._values, self._moves = size, values, moves
        return True

    def file(self) -> bytes:
        return b"".join((self._head.encode(), b",".join(self.tables), b"\n]}\n"))


def contents_of(data: bytes) -> Contents:
    with expecting(data, *FILES_OF_GAMES):
        raw = parse_json(files.decode(data))
    if not isinstance(raw, dict) or not ("tables" in raw or raw.get("kind") == BACKUP_KIND):
        record_of(raw)
        return Contents([{"record": raw}], is_backup=False)
    if isinstance(raw.get("format"), int) and raw["format"] > FORMAT:
        raise BadFile(f"This backup has format {raw['format']}, which needs a newer Witchtable.")
    backup = convert(raw, Backup, BadFile)
    tables = list(map(_from_format_1, backup.tables)) if backup.format == 1 else backup.tables
    if (moves := sum(map(_moves_in, tables))) > limits.MOST_BACKUP_MOVES:
        most = limits.MOST_BACKUP_MOVES
        raise BadFile(f"The backup has {moves:,} moves and notes, and the limit is {most:,}.")
    return Contents(tables, is_backup=True, profile=raw.get("profile", raw.get("puzzle_results")))


def times_played(tables: list[Any], now: float) -> list[float]:
    """When each was last played. Those with one time, or with none, keep the file's order.

    >>> times_played([{"updated": 5}, {"updated": 5}, {"updated": 99}, {}, 7], now=9)
    [5, 4.999, 9, 8.999, 8.998]
    """
    times, alike = [], Counter[float]()
    for table in tables:
        stated = table.get("updated") if isinstance(table, dict) else None
        time = stated if isinstance(stated, int | float) and 1 < stated < now else now
        times.append(round(time - alike[time] * _MOMENT, 6) if alike[time] else time)
        alike[time] += 1
    return times


def read_copy(table: object, visitor: Visitor, played_at: float | None = None) -> Copy:
    kept = convert(table, _Kept, BadFile)
    record = record_of(kept.record)
    check_moves(len(record.moves), limits.MOST_STORY_MOVES)
    game = catalogue.replay(record, limits.MOST_MOVES_UNDONE)
    rules = rules_in(game)
    if kept.setup is None and rules.has_secrets:
        raise BadRecord(not_a_story(rules.title))
    if kept.setup is not None and not is_record_id(kept.id):
        raise BadFile('Its "id" must be 1 to 64 letters, digits, hyphens or underscores.')
    record_id = record.id if kept.setup is None else kept.id
    check_can_be_read_back(game.record())
    setup = convert(kept.setup or {}, policy_for(game.name).setup_type, BadFile)
    return Copy(game, _seated(setup, game, visitor), played_at).under(record_id)


def not_a_story(title: str) -> str:
    return (
        f"That is a game of {title}. Only a story can be imported here. "
        'Use "Review a game from its file", on the home page.'
    )


def _seated(setup: Setup, game: Game[Any], visitor: Visitor) -> Setup:
    policy, has_secrets = policy_for(game.name), rules_in(game).has_secrets
    player = setup.players[0] if setup.players else Player(1, UNNAMED, (), ())
    # Without secrets, the seats of those who were left behind are the visitor's to hand out.
    seats = player.seats if has_secrets else [at for at in game.seats if at not in setup.bots]
    if not seats or not {*seats, *setup.bots} <= set(game.seats):
        raise BadFile("Its setup has no seat for you, or names one that the game lacks.")
    if setup.bots and not policy.bots:
        raise BadFile("Its setup has bots, and the game has none.")
    if bots := policy.bots:
        levels = {seat: bots.level(level) for seat, level in setup.bots.items()}
        usual = replace(setup.preferences, bot_level=bots.level(setup.preferences.bot_level))
        setup = replace(setup, bots=levels, preferences=usual)
    if setup.lesson is not None:
        lesson_named(game.name, setup.lesson)
    seats, keys = tuple(sorted(set(seats))), (own_hash(visitor),)
    player = replace(player, seats=seats, key_hashes=keys, let_in_by=())
    setup = policy.restored(setup.for_backup([player]), game, player)
    name = listed(checked_name(person.name or UNNAMED, ()) for person in setup.people)
    players_ever = max(setup.players_ever, player.id)
    return replace(setup, players=(replace(player, name=name),), players_ever=players_ever)


def _from_format_1(table: Any) -> Any:
    match table:
        case {"setup": dict(setup)}:
            return table | {"setup": setup_in_parts(setup)}
    return table


def _moves_in(table: object) -> int:
    match table:
        case {"record": {"moves": list(moves)}}:
            return len(moves)
    return 0
