"""The options that several commands share."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from witchtable.core.errors import BadFile, BadOptions

if TYPE_CHECKING:
    from witchtable.core.game import Game
    from witchtable.tables.local import Saves

NO_GAMES = "No games are saved yet in {}. Start one with `witchtable play`."

Database = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="Where games are saved: a file, or postgresql://user:password@host/name. "
        "By default, $WITCHTABLE_DATABASE or your data folder.",
    ),
]
Seed = Annotated[
    int | None, typer.Option(metavar="N", help="Makes the dice, draws and bots repeatable.")
]
Record = Annotated[
    str, typer.Argument(metavar="RECORD", help="A record file, or a saved game's number.")
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write it to this file.")
]


def database_location(context: typer.Context, database: str | None) -> str | None:
    before_command = context.parent.params.get("database") if context.parent else None
    return database or before_command or os.environ.get("WITCHTABLE_DATABASE")


def open_saves(context: typer.Context, database: str | None = None) -> "Saves":
    """It also erases what was deleted long enough ago, since there may be no server to do that."""
    from witchtable.storage.errors import StoreError
    from witchtable.tables.local import Saves

    store = context.with_resource(closing(Saves(database_location(context, database))))
    with suppress(StoreError):  # the games can still be read, and the next command tries again
        while store.sql.erase_overdue(time.time()):
            pass
        store.sql.erase_overdue_words(time.time())
    return store


def open_existing_saves(context: typer.Context, database: str | None) -> "Saves":
    """For a command that starts no game, so that a mistyped path does not become a database."""
    from witchtable.storage.database import database_at
    from witchtable.storage.errors import NoSuchTable

    with closing(database_at(database_location(context, database))) as kept:
        if kept.is_absent():
            raise NoSuchTable(NO_GAMES.format(kept.name))
    return open_saves(context, database)


@contextmanager
def naming(file: str) -> Iterator[None]:
    """Whatever is wrong with a file is said after its name."""
    try:
        yield
    except BadFile as error:
        raise BadFile(f"{file}: {error}") from None


def open_record(
    context: typer.Context, record: str, database: str | None
) -> tuple["Game[Any]", Path]:
    """The game, and the file that holds it. A saved game keeps its secrets until it is over."""
    from witchtable.core.catalogue import load

    number = record[:20]  # longer than any game's, and short enough for a file's name
    if not record.isdecimal() or Path(number).is_file():
        with naming(record):
            return load(record), Path(record)
    from witchtable.tables.saved import check_record_is_open

    store = open_existing_saves(context, database)
    check_record_is_open(game := store.read(int(number)).replay())
    return game, store.sql.database.path


def check_spares(output: Path | None, source: Path, kept: str) -> None:
    with suppress(OSError):  # as when the output is a new file
        if output and output.samefile(source):
            raise BadFile(f"{output} is where {kept} kept. Give -o another file.")


def new_covens(towns: int, rituals: int, spells: str) -> "Game[Any]":
    from witchtable.core.catalogue import new_game
    from witchtable.games.covens.rules.spell_file import load_spells

    if spells.lower() in ("house", "charms"):
        return new_game("covens", towns=towns, rituals=rituals, spells=spells)
    if not spells or not Path(spells).exists():
        raise BadOptions(f"--spells takes house, charms or a file, and there is no file {spells}.")
    with naming(spells):
        tiles = load_spells(spells)
    return new_game("covens", towns=towns, rituals=rituals, spells=tiles)
