"""Getting to a table: starting a game, taking up a saved one, or choosing from a menu."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from witchtable.core import registry
from witchtable.core.catalogue import GAMES, new_game
from witchtable.core.game import Game, record_id_in
from witchtable.tables.keys import TERMINAL
from witchtable.tables.local import LocalTable, Saves
from witchtable.tables.opening import new_table
from witchtable.tables.saved import Listing
from witchtable.tables.setup import Setup, at_the_terminal
from witchtable.terminal.asking import choose_or_leave
from witchtable.terminal.game import TerminalGame
from witchtable.terminal.screen import Screen

_SAVES_IN_MENU = 5


def terminal_for(game: str) -> type[TerminalGame[Any]]:
    kind: type[TerminalGame[Any]] = registry.module_of(game, "terminal").Terminal
    return kind


def resume(saves: Saves, table_id: int) -> None:
    table = LocalTable[Any](saves, table_id)
    terminal_for(table.game.name)(table, Screen()).run()


def start(saves: Saves, game: Game[Any], setup: Setup | None) -> None:
    """With no setup, the player has left instead of choosing one."""
    if setup is not None:
        seats = [seat for seat in game.seats if seat not in setup.bots]
        table = new_table(game, replace(setup, players=at_the_terminal(seats)))
        saves.save([table])
        resume(saves, table.id)


def go_on_from(saves: Saves, game: Game[Any]) -> None:
    """Plays on from the record of a game without secrets, merged with its save if there is one."""
    record_id, screen = record_id_in(game), Screen()
    same = [each for each in saves.listings([TERMINAL]) if each.record_id == record_id]
    for listing in (each for each in same if len(each.setup.players) == 1):
        table = LocalTable[Any](saves, listing.id)
        if table.take_in(game):
            screen.say(f"That story is game {listing.id}, which has all that the file holds.")
            return resume(saves, listing.id)
    setup = terminal_for(game.name).setup_for(game)
    if same and setup:
        screen.say(f"The file went a different way from game {same[0].id}, so it is kept apart.")
        setup = replace(setup, branch=f"branch {len(same) + 1}")
    return start(saves, game, setup)


def unfinished(saves: Saves) -> list[Listing]:
    """Latest first, and none that is shared with other people, which needs a browser."""
    alone = (each for each in saves.listings() if len(each.setup.players) == 1)
    return [each for each in alone if not (each.over or each.setup.gathering)]


def menu(saves: Saves) -> None:
    choices: list[tuple[str, Callable[[], None]]] = [
        *(
            (f"{rules.title}: {terminal_for(name).about}", partial(_start_new, saves, name))
            for name, rules in GAMES.items()
        ),
        *(
            (f"Go on with game {each.id}. {each.status}", partial(resume, saves, each.id))
            for each in unfinished(saves)[:_SAVES_IN_MENU]
        ),
    ]
    if chosen := choose_or_leave("Welcome to Witchtable. What will you play?", choices):
        chosen()


def _start_new(saves: Saves, name: str) -> None:
    game = new_game(name)
    start(saves, game, terminal_for(name).setup_for(game))
