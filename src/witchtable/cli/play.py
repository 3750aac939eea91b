"""`witchtable play` and `witchtable resume`."""

from typing import Annotated, Literal

import typer

from witchtable.cli.parameters import (
    Database,
    Seed,
    naming,
    new_covens,
    open_existing_saves,
    open_saves,
)
from witchtable.core.errors import BadOptions
from witchtable.games.covens.sizes import FEWEST_RITUALS, FEWEST_TOWNS, MOST_RITUALS, MOST_TOWNS
from witchtable.games.shroud.sizes import MOST_WITCHES

app = typer.Typer()

Role = Annotated[
    str | None,
    typer.Option(
        "--as", metavar="ROLE", help="hunter, town, or a town's number. Asked if left out."
    ),
]
Bots = Annotated[
    str | None,
    typer.Option(metavar="BOT", help="Their level, such as random, steady or cunning (default)."),
]


@app.callback(invoke_without_command=True)
def choose_a_game(context: typer.Context, database: Database = None) -> None:
    """Play a new game at the terminal."""
    if context.invoked_subcommand is None:
        from witchtable.terminal import lobby

        lobby.menu(open_saves(context, database))


@app.command()
def covens(
    context: typer.Context,
    role: Role = None,
    towns: Annotated[
        int, typer.Option(min=FEWEST_TOWNS, max=MOST_TOWNS, metavar="N", help="How many towns.")
    ] = 4,
    rituals: Annotated[
        int, typer.Option(min=FEWEST_RITUALS, max=MOST_RITUALS, metavar="N", help="In the deck.")
    ] = 2,
    spells: Annotated[
        str,
        typer.Option(
            metavar="SET",
            help="house (with our stand-in curses), charms (no curses), or a TOML spell file.",
        ),
    ] = "house",
    bots: Bots = None,
    seed: Seed = None,
    database: Database = None,
) -> None:
    """Curses & Covens, as the Witch Hunter or a town, against bots."""
    from witchtable.games.covens.terminal.seating import against_bots
    from witchtable.terminal import lobby

    game, seat, level = new_covens(towns, rituals, spells), _seat(role), _level(bots)
    lobby.start(open_saves(context, database), game, against_bots(game, seat, level, seed))


@app.command()
def shroud(
    context: typer.Context,
    witches: Annotated[
        int, typer.Option(min=1, max=MOST_WITCHES, metavar="N", help="They share the keyboard.")
    ] = 1,
    real_dice: Annotated[
        bool, typer.Option("--real-dice", help="Enter your own dice and cards.")
    ] = False,
    personal_suit: Annotated[
        Literal["rolls", "every_draw"], typer.Option(help="When your suit costs Prophecy.")
    ] = "rolls",
    swap: Annotated[
        Literal["current", "lasting"], typer.Option(help="Whether starting values swap too.")
    ] = "current",
    injury: Annotated[
        Literal["matched", "new_die"], typer.Option(help="What decides an injury on doubles.")
    ] = "matched",
    reshuffle: Annotated[
        Literal["visions", "scene"], typer.Option(help="Whether each scene shuffles the deck too.")
    ] = "visions",
    seed: Seed = None,
    database: Database = None,
) -> None:
    """A Death Shroud on the World Entire, a solo story with adult themes."""
    from witchtable.core.catalogue import new_game
    from witchtable.games.shroud.table.setup import StoryHosting, StorySetup
    from witchtable.terminal import lobby

    game = new_game(
        "shroud",
        witches=witches,
        personal_suit=personal_suit,
        swap=swap,
        injury=injury,
        reshuffle=reshuffle,
    )
    setup = StorySetup(hosting=StoryHosting(seed=seed), real_dice=real_dice)
    lobby.start(open_saves(context, database), game, setup)


def resume(
    context: typer.Context,
    game: Annotated[
        str | None,
        typer.Argument(help="A saved game's number, or a record file. By default, the latest."),
    ] = None,
    role: Role = None,
    bots: Bots = None,
    database: Database = None,
) -> None:
    """Go on with a saved game, or from a record.

    --as and --bots are for a record of Covens, which does not say who sat where.
    """
    from witchtable.core.catalogue import load
    from witchtable.games.covens.terminal.seating import against_bots
    from witchtable.storage.errors import NoSuchTable
    from witchtable.terminal import lobby

    is_saved = game is None or game.isdecimal()
    if is_saved and (role or bots):
        raise typer.BadParameter("a saved game keeps its seats and bots", param_hint="--as, --bots")
    store = (open_existing_saves if is_saved else open_saves)(context, database)
    if game is None:
        if not (unfinished := lobby.unfinished(store)):
            raise NoSuchTable(
                "There is no unfinished game for one player. Start one with `witchtable play`."
            )
        lobby.resume(store, unfinished[0].id)
    elif game.isdecimal():
        lobby.resume(store, int(game[:20]))
    else:
        with naming(game):
            loaded = load(game)
        if loaded.name == "covens":
            lobby.start(store, loaded, against_bots(loaded, _seat(role), _level(bots)))
        else:
            lobby.go_on_from(store, loaded)


def _level(bots: str | None) -> str:
    from witchtable.games.covens.bots.levels import DEFAULT_LEVEL, bot_name

    if bots and ":" in bots:
        raise BadOptions("A bot of your own plays in `witchtable simulate` and `serve --bot`.")
    return DEFAULT_LEVEL if bots is None else bot_name(bots)


def _seat(role: str | None) -> int | None:
    if role is None:
        return None
    word = role.strip().lower()
    number = {"hunter": "0", "town": "1"}.get(word, word.removeprefix("town").strip())
    if number not in tuple("0123456789"):
        raise BadOptions(f"--as takes hunter, town or a town's number, not {role}.")
    return int(number)
