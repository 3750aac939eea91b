"""`witchtable saves`, `record`, `delete`, `bring-back` and `seat-link`."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from witchtable.cli.output import write_document
from witchtable.cli.owner_link import USUAL_ADDRESS, ServersAddress
from witchtable.cli.parameters import NO_GAMES, Database, Output, check_spares, open_existing_saves
from witchtable.core.errors import BadOptions

if TYPE_CHECKING:
    from witchtable.tables.local import Saves
    from witchtable.tables.saved import Listing

Number = Annotated[int, typer.Argument(help="The game's number, from `witchtable saves`.")]
NumberOrLink = Annotated[
    str, typer.Argument(help="The game's number, from `witchtable saves`, or its table's link.")
]


def saves(
    context: typer.Context,
    deleted: Annotated[
        bool, typer.Option("--deleted", help="List those that can be brought back instead.")
    ] = False,
    database: Database = None,
) -> None:
    """List the saved games, latest first."""
    from datetime import datetime

    from witchtable.storage.errors import NoSuchTable

    try:
        store = open_existing_saves(context, database)
    except NoSuchTable as none_yet:
        print(none_yet)
        return
    if deleted:
        _list_deleted(store.deleted_listings())
        return
    listings = store.listings()
    if not listings:
        print(NO_GAMES.format(store.sql.database.name))
        return
    print(f"{'No.':>4}  {'Game':<6}  {'Last played':<16}  Where it stands")
    for each in listings:
        when = datetime.fromtimestamp(each.updated)
        print(f"{each.id:>4}  {each.game:<6}  {when:%Y-%m-%d %H:%M}  {_described(each)}")
    if not all(each.over for each in listings):
        print("\nTo go on with one: witchtable resume NUMBER")


def _list_deleted(listings: list["Listing"]) -> None:
    from witchtable.tables.saved import days_until

    if not listings:
        print("There are no deleted games to bring back.")
        return
    print(f"{'No.':>4}  {'Game':<6}  Days left  Where it stands")
    for each in listings:
        print(f"{each.id:>4}  {each.game:<6}  {days_until(each.kept_until):>9}  {_described(each)}")
    print("\nTo bring one back: witchtable bring-back NUMBER")
    print("To erase one now: witchtable delete NUMBER --erase")


def record(
    context: typer.Context, game: Number, output: Output = None, database: Database = None
) -> None:
    """Print a saved game's record: the whole game as one JSON file."""
    store = open_existing_saves(context, database)
    check_spares(output, store.sql.database.path, "the games themselves are")
    write_document(store.read(game).export(), output)


def delete(
    context: typer.Context,
    game: NumberOrLink,
    erase: Annotated[
        bool, typer.Option("--erase", help="Erase it now, so that nobody can bring it back.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    database: Database = None,
) -> None:
    """Delete a saved game, even while a server is hosting it."""
    from witchtable.storage.rows import DAYS_TO_BRING_BACK

    store = open_existing_saves(context, database)
    found = _listing_of(game, store)
    named = f"game {found.id} ({_described(found)})"
    if erase:
        if yes or typer.confirm(f"Erase {named}? That cannot be undone.", abort=True):
            store.sql.delete(found.id, found.code)
            print(f"Game {found.id} is erased. Any backup or copy made before now still holds it.")
        return
    if found.deleted:
        raise BadOptions(f"Game {found.id} is deleted already. Add --erase to erase it now.")
    if yes or typer.confirm(f"Delete {named}?", abort=True):
        store.sql.mark_deleted(found.id, found.code)
        print(f"Game {found.id} is deleted, and will be erased after {DAYS_TO_BRING_BACK} days.")
        print(f"Until then its players can bring it back: witchtable bring-back {found.id}")
        print(f"To erase it now, and free its room: witchtable delete {found.id} --erase")


def bring_back(context: typer.Context, game: NumberOrLink, database: Database = None) -> None:
    """Bring back a deleted game. `witchtable saves --deleted` lists them."""
    store = open_existing_saves(context, database)
    found = _listing_of(game, store)
    if found.deleted:
        store.sql.bring_back(found.id, found.code)
    print(f"Game {found.id} is {'back' if found.deleted else 'not deleted'}: {_described(found)}")


def seat_link(
    context: typer.Context,
    game: Number,
    seat: Annotated[
        int | None, typer.Option(metavar="N", help="Whose. By default, the first player's.")
    ] = None,
    url: ServersAddress = USUAL_ADDRESS,
    database: Database = None,
) -> None:
    """Make a link that opens a seat, for someone who has lost their way back to it."""
    from witchtable.tables.errors import NotAllowed, StaleMove
    from witchtable.tables.seating import make_key

    store = open_existing_saves(context, database)
    table = store.read(game).table()
    player = table.setup.players[0] if seat is None else table.setup.player_in(seat)
    if player is None:
        raise NotAllowed(f"No person sits in seat {seat} of game {game}.")
    key = make_key(table, player)
    if not store.save([table])[0]:
        raise StaleMove(f"Game {game} moved on just then. Try again.")
    print(f"{url}/t/{table.code}#key={key}")


def _described(listing: "Listing") -> str:
    from witchtable.core.words import one_line

    names = ", ".join(dict.fromkeys(each.name for each in listing.setup.players if each.name))
    return one_line(f"{listing.status} [{names}]" if names else listing.status)


def _listing_of(game: str, store: "Saves") -> "Listing":
    """The game with that number or link, whether or not it is deleted."""
    from witchtable.storage.errors import NoSuchTable

    number = int(game) if re.fullmatch(r"[0-9]{1,19}", game) else None
    code = link[1] if (link := re.search(r".*/t/(\w+)", game)) else game
    for each in store.deleted_listings():
        if each.id == number or code in (each.code, each.setup.hosting.watch_code):
            return each
    if number is not None:
        return store.read(number).listing
    if found := store.find(code):
        return store.read(found.id).listing
    raise NoSuchTable("No saved game has that number or link. `witchtable saves` lists them.")
