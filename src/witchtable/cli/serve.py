"""`witchtable serve`."""

import contextlib
from typing import Annotated

import typer

from witchtable.cli.parameters import Database, open_store


def serve(
    context: typer.Context,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets phones in the room join.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N")] = 8000,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open it.")] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that people use, behind a proxy.")
    ] = None,
    games: Annotated[
        str, typer.Option(metavar="NAMES", help="The games to offer, with commas between.")
    ] = "covens,shroud",
    database: Database = None,
) -> None:
    """Play in the browser, alone or with friends."""
    import threading
    import webbrowser

    from witchtable.games import rules_of
    from witchtable.tables.hall import server_lock
    from witchtable.web import network
    from witchtable.web.server import Server
    from witchtable.web.site import Site, is_loopback

    offered = tuple(dict.fromkeys(rules_of(name).name for name in games.split(",")))
    listener = context.with_resource(network.listen(host, port))
    port, private = listener.getsockname()[1], is_loopback(host)
    site = Site(private, public_url, None if private else network.network_url(host, port), offered)
    store = open_store(context, database)
    context.call_on_close(server_lock(store).release)

    def ready() -> None:
        here = public_url or network.url_of(host, port)
        print(f"Witchtable is at {here}")
        if private and not public_url:
            print("Only this computer can reach it. For phones in the room, add --host 0.0.0.0.")
        elif site.network_url and not public_url:
            print(f"Phones on this network can join at {site.network_url}")
            _print_qr(site.network_url)
        print("Every move is saved. Press Ctrl-C to stop.", flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()

    with contextlib.suppress(KeyboardInterrupt):  # the usual way to stop, and no failure
        Server(store, site, ready).run([listener])


def _print_qr(url: str) -> None:
    import sys

    import segno

    has_block_characters = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make(url, error="l").terminal(compact=has_block_characters, border=2)
