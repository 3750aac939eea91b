"""`witchtable owner-link`."""

import time
from typing import Annotated

import typer

from witchtable.cli.parameters import Database, open_saves


def owner_link(
    context: typer.Context,
    url: Annotated[
        str, typer.Option(envvar="WITCHTABLE_PUBLIC_URL", help="The server's address.")
    ] = "http://127.0.0.1:8000",
    database: Database = None,
) -> None:
    """Make a link that pairs a browser with the server's owner. It works once, for ten minutes."""
    from witchtable.hosts.server.pairing import codes
    from witchtable.storage.people_store import PeopleStore

    code = codes.new_code(codes.LINK_LENGTH)
    people = PeopleStore(open_saves(context, database).sql.database)
    people.leave_owners_link(codes.hash_of(code), time.time())
    print(f"{url.rstrip('/')}/pair#{code}")
