"""The games by name, and the ways to start or open one."""

import os
from collections.abc import Mapping
from typing import Any

from witchtable.core import files, limits
from witchtable.core.errors import BadFile, BadOptions, BadRecord, IllegalMove, MalformedMove
from witchtable.core.game import Game
from witchtable.core.notes import Undo
from witchtable.core.records import Record, parse_record
from witchtable.core.rules import Rules
from witchtable.core.shapes import quoted
from witchtable.core.words import listed
from witchtable.covens.rules import COVENS
from witchtable.shroud.rules import SHROUD

GAMES: Mapping[str, Rules[Any, Any]] = {COVENS.name: COVENS, SHROUD.name: SHROUD}


def rules_of(name: str) -> Rules[Any, Any]:
    if rules := GAMES.get(name.strip().lower()):
        return rules
    raise BadOptions(f"There is no game {quoted(name)}: the games are {listed(GAMES)}.")


def new_game(name: str, /, **options: Any) -> Game[Any]:
    """Start `"covens"` or `"shroud"`, with the options that a record would hold.

    >>> new_game("covens", towns=3).waiting
    ('chance',)
    """
    return Game(rules_of(name), options)


def load(path: str | os.PathLike[str]) -> Game[Any]:
    """Replay a record file. Raises `BadRecord`, which names the first move at fault."""
    try:
        data = files.read_bytes(path, limits.LARGEST_RECORD)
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
        rules = rules_of(parsed.game)
    except BadOptions as error:
        raise BadRecord(str(error)) from None
    if parsed.rules > rules.version:
        raise BadRecord(f"This game follows rules {parsed.rules}, which need a newer Witchtable.")
    try:
        game = Game(rules, parsed.options)
    except BadOptions as error:
        raise BadRecord(f"Bad options. {error}") from None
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
