"""`witchtable owner-link`."""

import re
import time
from contextlib import closing
from typing import Annotated

import typer

from witchtable.cli.parameters import Database, database_location
from witchtable.core.errors import BadOptions


def _address(url: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#][^\s?#]*", url):
        raise typer.BadParameter("It must look like https://example.org/witchtable.")
    return url.rstrip("/")


USUAL_ADDRESS = "http://127.0.0.1:8000"
ServersAddress = Annotated[
    str,
    typer.Option(envvar="WITCHTABLE_PUBLIC_URL", help="The server's address.", callback=_address),
]


def owner_link(
    context: typer.Context, url: ServersAddress = USUAL_ADDRESS, database: Database = None
) -> None:
    """Make a link that pairs a browser with the server's owner. It works once, for ten minutes."""
    from witchtable.hosts.server.pairing import codes
    from witchtable.storage.database import database_at
    from witchtable.storage.database.upgrades import known_revision
    from witchtable.storage.people_store import PeopleStore

    code = codes.new_code(codes.LINK_LENGTH)
    with closing(database_at(database_location(context, database))) as kept:
        if known_revision(kept) is None or kept.server_lock.try_to_acquire():
            kept.server_lock.release()
            raise BadOptions(f"No server is using {kept.name}. Start it, or give its --database.")
        PeopleStore(kept).leave_owners_link(codes.hash_of(code), time.time())
    print(f"{url}/pair#{code}")
