"""`witchtable serve`."""

import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from witchtable.cli.parameters import Database, open_saves
from witchtable.cli.streams import take_from_environment
from witchtable.core import registry


def _setting(name: str, meaning: str, metavar: str | None = None, **more: Any) -> Any:
    """A flag, which a WITCHTABLE_ variable of the same name can stand in for."""
    variable = f"WITCHTABLE_{name.replace('-', '_').upper()}"
    return typer.Option(f"--{name}", envvar=variable, metavar=metavar, help=meaning, **more)


def serve(
    context: typer.Context,
    host: Annotated[
        str, _setting("host", "0.0.0.0 lets phones in the room join.", "ADDRESS")
    ] = "127.0.0.1",
    port: Annotated[int, _setting("port", "0 picks a free one.", "N", min=0, max=65535)] = 8000,
    no_browser: Annotated[bool, _setting("no-browser", "Do not open it.")] = False,
    public_url: Annotated[
        str | None, _setting("public-url", "The address that people use, behind a proxy.", "URL")
    ] = None,
    trusted_proxies: Annotated[
        str,
        _setting(
            "trusted-proxies", "Whose X-Forwarded-For to believe. Nobody's by default.", "ADDRESSES"
        ),
    ] = "",
    who_opens: Annotated[
        Literal["owner", "anyone"] | None,
        _setting(
            "who-opens",
            "Who may open tables and upload. From the internet, only the owner by default.",
            case_sensitive=False,
        ),
    ] = None,
    games: Annotated[
        str, _setting("games", "The games to offer, with commas between.", "NAMES")
    ] = ",".join(registry.NAMES),
    bot: Annotated[
        list[str] | None,
        # With no variable to stand in for it, since it runs the code that it names.
        typer.Option(metavar="MODULE:CLASS", help="Also offer a bot of your own. Can be repeated."),
    ] = None,
    passphrase_file: Annotated[
        Path | None,
        _setting(
            "passphrase-file",
            "Holds a passphrase for opening tables. Or set WITCHTABLE_PASSPHRASE.",
            "FILE",
        ),
    ] = None,
    visitor_limits: Annotated[
        str, _setting("visitor-limits", "Multiplies each visitor's limits; `off` lifts them.", "N")
    ] = "1",
    log_level: Annotated[
        Literal["warning", "info", "debug"],
        _setting("log-level", "info adds new tables; debug, every request.", case_sensitive=False),
    ] = "warning",
    database: Database = None,
    push_hosts: Annotated[
        str, _setting("push-hosts", "Push services to allow besides the browsers' own.", "HOSTS")
    ] = "",
) -> None:
    """Play in the browser, alone or with friends."""
    import threading

    from witchtable.core.catalogue import rules_of
    from witchtable.core.limits import PAIRING_MINUTES
    from witchtable.games.covens.bots.levels import add_own_bot
    from witchtable.hosts.server import logs, network
    from witchtable.hosts.server.addresses import Proxies
    from witchtable.hosts.server.alerts.push_services import PushServices
    from witchtable.hosts.server.app import ServerTables
    from witchtable.hosts.server.browser import open_browser
    from witchtable.hosts.server.media_types import settle_media_types
    from witchtable.hosts.server.run import Server
    from witchtable.storage.errors import StoreError
    from witchtable.web.access.allowances import Allowances, read_factor
    from witchtable.web.access.openers import Openers, chosen_openers
    from witchtable.web.access.passphrase import Passphrase
    from witchtable.web.access.settings import Access
    from witchtable.web.site import Site, is_loopback

    offered = tuple(dict.fromkeys(rules_of(name).name for name in games.split(",")))
    for source in bot or ():
        add_own_bot(source)
    words = _passphrase(passphrase_file)
    passphrase = None if words is None else Passphrase(words)
    openers = chosen_openers(who_opens, bool(public_url), passphrase is not None)
    access = Access(Allowances(read_factor(visitor_limits)), passphrase, openers)
    proxies = Proxies(trusted_proxies)
    listener = context.with_resource(network.listen(host, port))
    port, private = listener.getsockname()[1], is_loopback(host)
    nearby = None if private else network.network_url(host, port)
    site = Site(private, public_url, nearby, offered, has_network_switch=private and not public_url)
    push = PushServices(push_hosts, site.public_origin)
    store = open_saves(context, database).sql
    store.database.server_lock.acquire()  # which refuses a second server
    context.call_on_close(store.database.server_lock.release)

    try:
        store.database.check_writing()
        saving = "Every move is saved."
    except StoreError as error:
        saving = f"{error} Until that is put right, tables can be read, but moves may be refused."

    is_at_home = openers is Openers.NEARBY or (private and not public_url)
    tables = ServerTables(store, push, is_private=is_at_home)
    here = public_url or network.url_of(host, port)

    def owners_link() -> str:
        code = tables.people.invitations.make_for_owner(only_direct=not public_url)
        return f"{here.rstrip('/')}/pair#{code}"

    def ready() -> None:
        print(f"Witchtable is at {here}")
        if private and not public_url:
            print("Only this computer can reach it. A table for friends can let phones in.")
        elif site.network_url and not public_url:
            print(f"Phones on this network can join at {site.network_url}")
            _print_qr(site.network_url)
        if passphrase:
            print("Opening a table needs the passphrase. Joining one by its link does not.")
        elif openers is Openers.OWNER:
            print("Only you, its owner, can open tables. Friends join them by their links.")
        # A public one works from anywhere, so the browser uses up the very link that is printed.
        link = owners_link()
        if not sys.stdout.isatty():  # a link would be kept in a log
            if no_browser:
                print("`witchtable owner-link` makes a browser the owner's.")
        elif public_url:
            print(f"This link is for you alone. Open it within {PAIRING_MINUTES} minutes:")
            print(f"  {link}")
        else:
            print(f"For your games in another browser here, open within {PAIRING_MINUTES} minutes:")
            print(f"  {owners_link()}")
        print(f"{saving} Press Ctrl-C to stop.", flush=True)
        if not no_browser:
            threading.Thread(target=open_browser, args=(link, here), daemon=True).start()

    logs.start_logging(log_level)
    settle_media_types()
    Server(tables, site, access, proxies, ready).run_until_stopped(listener)


def as_if_typed(context: typer.Context) -> None:
    """A bare `witchtable` goes through the parser too, which is what reads the environment."""
    group: Any = context.command
    command = group.get_command(context, "serve")
    with command.make_context("serve", [], parent=context) as inner:
        command.invoke(inner)


def _passphrase(file: Path | None) -> str | None:
    """No flag takes the words themselves, because anyone on a machine can read its commands."""
    from witchtable.core import files
    from witchtable.core.errors import BadFile
    from witchtable.core.limits import MEGABYTE

    words = take_from_environment("WITCHTABLE_PASSPHRASE")  # the bots' processes do not need it
    try:
        return files.read_text(file, MEGABYTE) if file else words
    except BadFile as error:
        raise BadFile(f"--passphrase-file {file}: {error}") from None


def _print_qr(url: str) -> None:
    import segno

    has_block_characters = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make(url, error="l").terminal(compact=has_block_characters, border=2)
