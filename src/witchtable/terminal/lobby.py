"""Getting to a table: starting a game, taking up a saved one, or choosing from a menu."""

import contextlib
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from witchtable.bots.levels import DEFAULT_LEVEL
from witchtable.core.errors import BadOptions
from witchtable.core.game import Game
from witchtable.covens.seats import HUNTER
from witchtable.games import GAMES, new_game
from witchtable.tables.local import LocalTable
from witchtable.tables.opening import lay_table
from witchtable.tables.setup import Setup, at_the_terminal
from witchtable.tables.storage.store import Store
from witchtable.terminal.asking import Asker, Back, Quit
from witchtable.terminal.covens.sitting import CovensSitting
from witchtable.terminal.screen import Screen
from witchtable.terminal.shroud.sitting import ShroudSitting
from witchtable.terminal.sitting import Sitting

T = TypeVar("T")

_SITTINGS: Mapping[str, Callable[[LocalTable[Any], Screen], Sitting[Any]]] = {
    "covens": CovensSitting,
    "shroud": ShroudSitting,
}
_SAVES_IN_MENU = 5


def resume(store: Store, table_id: int) -> None:
    table = LocalTable[Any](store, table_id)
    _SITTINGS[table.game.name](table, Screen()).run()


def start(store: Store, game: Game[Any], setup: Setup) -> None:
    seats = [seat for seat in game.seats if seat not in setup.bots]
    table = lay_table(game, replace(setup, players=at_the_terminal(seats)))
    store.save([table])
    resume(store, table.id)


def start_covens(
    store: Store,
    game: Game[Any],
    seat: int | None,
    bots: str = DEFAULT_LEVEL,
    seed: int | None = None,
) -> None:
    if seat is None:
        roles = (
            ("A town: hide your witches, and gather a coven with the other towns", 1),
            ("The Witch Hunter: track the cards, and capture five witches", HUNTER),
        )
        seat = _choose("Who will you be?", roles)
    if seat is None:
        return
    if seat not in game.seats:
        raise BadOptions(f"There is no Town {seat}: the towns are 1 to {game.seats[-1]}.")
    others = {other: bots for other in game.seats if other != seat}
    start(store, game, Setup(bots=others, bot_level=bots, seed=seed))


def menu(store: Store) -> None:
    unfinished = [listing for listing in store.listings() if not listing.over][:_SAVES_IN_MENU]
    choices: list[tuple[str, Callable[[], None]]] = [
        (
            f"{GAMES['covens'].title}: a hidden-card game, against bots",
            partial(start_covens, store, new_game("covens"), None),
        ),
        (
            f"{GAMES['shroud'].title}: a solo story, with adult themes",
            partial(start, store, new_game("shroud"), Setup()),
        ),
        *(
            (f"Go on with game {each.id}. {each.status}", partial(resume, store, each.id))
            for each in unfinished
        ),
    ]
    if chosen := _choose("Welcome to Witchtable. What will you play?", choices):
        chosen()


def _choose(question: str, choices: Iterable[tuple[str, T]]) -> T | None:
    """None if the player leaves instead."""
    with contextlib.suppress(Quit, Back):
        return Asker(Screen()).choose(question, choices)
    return None
