"""The options that several commands share."""

import os
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from witchtable.core.errors import BadFile, BadOptions
from witchtable.games.covens.sizes import FEWEST_RITUALS, FEWEST_TOWNS, MOST_RITUALS, MOST_TOWNS

if TYPE_CHECKING:
    from witchtable.core.game import Game
    from witchtable.tables.local import Saves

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
Towns = Annotated[
    int, typer.Option(min=FEWEST_TOWNS, max=MOST_TOWNS, metavar="N", help="How many towns.")
]
Rituals = Annotated[
    int,
    typer.Option(min=FEWEST_RITUALS, max=MOST_RITUALS, metavar="N", help="Rituals in the deck."),
]
Spells = Annotated[
    str,
    typer.Option(
        metavar="SET",
        help="house (with our stand-in curses), charms (no curses), or a TOML spell file.",
    ),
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


def new_covens(towns: int, rituals: int, spells: str) -> "Game[Any]":
    from witchtable.core.catalogue import new_game
    from witchtable.games.covens.rules.spell_file import load_spells

    if spells.lower() in ("house", "charms"):
        return new_game("covens", towns=towns, rituals=rituals, spells=spells)
    if not spells or not Path(spells).exists():
        raise BadOptions(f"--spells takes house, charms or a file, and there is no file {spells}.")
    try:
        tiles = load_spells(spells)
    except BadFile as error:
        raise BadFile(f"{spells}: {error}") from None
    return new_game("covens", towns=towns, rituals=rituals, spells=tiles)
