"""The switch for this computer's network, the page for a short code, and the one on tunnels."""

from pathlib import Path
from typing import Annotated, Any

from litestar import Response, delete, get, post
from litestar.params import QueryParameter
from litestar.response import Redirect
from markdown_it import MarkdownIt
from markupsafe import Markup

from witchtable.hosts.server.inviting.local_network import LocalNetwork
from witchtable.storage.errors import NoSuchTable
from witchtable.tables import short_codes
from witchtable.tables.errors import NotAllowed
from witchtable.tables.keys import Visitor
from witchtable.web.access.meters import TooMany
from witchtable.web.api import HttpRequest
from witchtable.web.drawing.rendering import page
from witchtable.web.games import Routes
from witchtable.web.site import Site
from witchtable.web.visitors import access_of, caller_of, is_local, service_of, site_of, visitor_of

_TUNNEL = Path(__file__).with_name("tunnel.md")
_NO_TABLE = "No table is gathering under that code. Check it, or ask whether the game has begun."


@post("/network", status_code=204, include_in_schema=False)
async def open_network(request: HttpRequest) -> None:
    _, port = request.scope["server"] or ("", None)
    _change_site(request, await _network(request).opened(site_of(request), port or 0))


@delete("/network", include_in_schema=False)
async def close_network(request: HttpRequest) -> None:
    _change_site(request, _network(request).closed(site_of(request)))


def _network(request: HttpRequest) -> LocalNetwork:
    if not (site_of(request).has_network_switch and is_local(request)):
        raise NotAllowed("That is done only at the computer that runs a server for itself alone.")
    if not visitor_of(request).local:  # a tunnel's visitors can seem to be at this computer too
        raise NotAllowed(
            "Only this server's owner can do that. If that is you, run `witchtable owner-link` "
            "and open its link in this browser."
        )
    local_network: LocalNetwork = request.app.state["local_network"]
    return local_network


def _change_site(request: HttpRequest, site: Site) -> None:
    request.app.state["site"] = site
    for live in service_of(request).in_memory.values():
        live.presence.notify()


@get("/join")
async def join(request: HttpRequest, code: Annotated[str, QueryParameter()] = "") -> Response[Any]:
    if not code:
        return page(request, "short_code.html", typed="", fault="")
    try:
        short = short_codes.as_meant(code)  # one of the wrong length is a slip, and no guess
    except short_codes.NotAShortCode as error:
        return page(request, "short_code.html", 404, typed=code, fault=str(error))
    wrong_codes, caller = access_of(request).allowances.wrong_short_codes, caller_of(request)
    try:
        wrong_codes.spend(caller)
    except TooMany as error:  # behind a tunnel, the wrong ones may all have been a stranger's
        raise TooMany(f"{error} The table's link still works.", error.retry_after) from None
    if (table_code := await _gathering_under(request, short)) is None:
        return page(request, "short_code.html", 404, typed=code, fault=_NO_TABLE)
    wrong_codes.refund(caller)
    return Redirect(f"{site_of(request).base}/t/{table_code}")


async def _gathering_under(request: HttpRequest, short: str) -> str | None:
    service = service_of(request)
    if (code := service.short_codes.invitation(short)) is None:
        return None
    try:
        live, _ = await service.enter(code, Visitor())
        async with live.reading() as table:
            is_current = table.setup.is_in_lobby and table.setup.invitation_to(table.code) == code
            return code if is_current else None
    except NoSuchTable:
        return None


@get("/tunnel")
async def tunnel(request: HttpRequest) -> Response[str]:
    steps = MarkdownIt("commonmark", {"html": False}).render(_TUNNEL.read_text("utf-8"))
    return page(request, "tunnel.html", steps=Markup(steps))


INVITING = Routes(api=(open_network, close_network), pages=(join, tunnel))
