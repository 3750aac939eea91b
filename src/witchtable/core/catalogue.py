"""The games by name, and the ways to start or open one."""

import os
from collections.abc import Mapping
from typing import Any

from witchtable.core import files, limits, registry
from witchtable.core.errors import BadFile, BadOptions, BadRecord, IllegalMove, MalformedMove
from witchtable.core.file_kinds import RECORD
from witchtable.core.game import Game, set_record_id
from witchtable.core.notes import Undo
from witchtable.core.records import Record, parse_record
from witchtable.core.rules import Rules
from witchtable.core.shapes import quoted
from witchtable.core.words import listed

GAMES: Mapping[str, Rules[Any, Any]] = {
    name: max(registry.versions_of(name).items())[1] for name in registry.NAMES
}
"""The latest rules of each, which new games follow."""


def rules_of(name: str, version: int | None = None) -> Rules[Any, Any]:
    if (latest := GAMES.get(name.strip().lower())) is None:
        raise BadOptions(f"There is no game {quoted(name)}: the games are {listed(GAMES)}.")
    if rules := registry.versions_of(latest.name).get(version or latest.version):
        return rules
    raise BadOptions(f"This game follows rules {version}, which need a newer Witchtable.")


def new_game(name: str, /, **options: Any) -> Game[Any]:
    """Start `"covens"` or `"shroud"`, with the options that a record would hold.

    >>> new_game("covens", towns=3).waiting
    ('chance',)
    """
    return Game(rules_of(name), options)


def load(path: str | os.PathLike[str]) -> Game[Any]:
    """Replay a record file. Raises `BadRecord`, which names the first move at fault."""
    try:
        data = files.read_bytes(path, limits.LARGEST_RECORD, RECORD)
    except BadFile as error:
        raise BadRecord(str(error)) from None
    return loads(data)


def loads(record: bytes | str) -> Game[Any]:
    """The same as `load`, for a record that is already in memory."""
    try:
        parsed = parse_record(record)
    except BadFile as error:
        raise BadRecord(str(error)) from None
    return replay(parsed, limits.MOST_MOVES_UNDONE)


def replay(parsed: Record, most_undone: int | None = None) -> Game[Any]:
    try:
        rules = rules_of(parsed.game, parsed.rules)
    except BadOptions as error:
        raise BadRecord(str(error)) from None
    try:
        game = Game(rules, parsed.options)
    except BadOptions as error:
        raise BadRecord(f"Bad options. {error}") from None
    set_record_id(game, parsed.id)
    undone = 0
    for place, move in enumerate(parsed.moves, 1):
        try:
            game.play(move)
        except (MalformedMove, IllegalMove) as error:
            raise BadRecord(str(error), place) from None
        # One short line can take back the whole game, and the next can put it back again.
        if most_undone and isinstance(last := game.entries(place - 1)[0], Undo):
            undone += last.count
            if undone > most_undone:
                raise BadRecord(f"A record may undo at most {most_undone:,} moves in all.", place)
    return game
