"""The pages. They only show things: every change goes through the JSON API."""

import re
import time
from typing import Any
from urllib.parse import quote

from litestar import HttpMethod, Response, get, route
from litestar.exceptions import NotFoundException
from litestar.params import FromPath
from litestar.response import Redirect
from msgspec.structs import asdict

from witchtable.core import registry
from witchtable.core.rules import RULINGS_PREFACE
from witchtable.storage.rows import DAY, DAYS_TO_BRING_BACK, EXPIRY_SECONDS
from witchtable.tables.saved import days_until
from witchtable.tables.seeing import is_admitted
from witchtable.web.api import HttpRequest, my_deleted_tables, my_tables, own_listings
from witchtable.web.drawing.rendering import browser_key, page
from witchtable.web.drawing.rulebook import rulebook, rulebook_of
from witchtable.web.drawing.table_page import page_for
from witchtable.web.drawing.viewer import PageViewer
from witchtable.web.games import enter
from witchtable.web.visitors import access_of, browser_visitor, service_of, site_of

_LATELY_SECONDS = 7 * 24 * 60 * 60
_MOST_LEADING = 2  # with more, the puzzle and the record would leave a phone's first screen
_READING = (HttpMethod.GET, HttpMethod.HEAD)  # a chat app may try a link with HEAD first
_STUCK_TO_A_LINK = re.compile(r"(?<=[a-z0-9])[\W_]+$")


@route("/", http_method=_READING)
async def home(request: HttpRequest) -> Response[str]:
    visitor = browser_visitor(request, browser_key(request))
    rows, expiry = await own_listings(request, visitor), access_of(request).expiry
    days_left = {code: days_until(at) for code, at in (await expiry.dates(visitor)).items()}
    setups = {row.code: row.setup for row in rows}
    results = {
        game: page_for(game).results_of([row for row in rows if row.game == game], visitor)
        for game in site_of(request).games
    }
    shown = [
        asdict(table)
        | {"uploaded": (setup := setups[table.code]).uploaded}
        | {"results": None if setup.uploaded else results[table.game]}
        | {"days_left": days_left.get(table.code)}
        | {"bot_playing": any(seat in setup.bots for seat in table.seats)}
        for table in my_tables(rows, visitor)
    ]
    played = [table for table in shown if not table["uploaded"]]
    unfinished = _in_order_to_continue(
        [table for table in played if not table["over"] and table["days_left"] is None]
    )
    return page(
        request,
        "home.html",
        tables=played,
        leading=unfinished[:_MOST_LEADING],
        waiting=unfinished[_MOST_LEADING:],
        uploads=[table for table in shown if table["uploaded"]],
        deleted=[
            asdict(table) | {"days_left": days_until(table.kept_until)}
            for table in await my_deleted_tables(request, visitor)
        ],
        days_to_bring_back=DAYS_TO_BRING_BACK,
        results=results,
        expiry_days=EXPIRY_SECONDS // DAY if expiry.applies_to(visitor) else None,
        lately=time.time() - _LATELY_SECONDS,
        root=_root(request),
    )


def _in_order_to_continue(tables: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The player's move comes first, and soonest where other people wait for it.

    The table that was played last is always among the leading ones, or games that were left to
    the bots, where it is the player's move for ever, would bury a story.
    """
    ordered = sorted(tables, key=lambda table: not (table["your_move"] and table["others"]))
    latest = max(ordered, key=lambda table: table["updated"], default=None)
    if latest and latest in ordered[_MOST_LEADING:]:
        ordered.remove(latest)
        ordered.insert(_MOST_LEADING - 1, latest)
    return ordered


def _root(request: HttpRequest) -> str:
    return site_of(request).share_url(request.headers.get("host", ""))


@get("/new/{game:str}")
async def new_table(request: HttpRequest, game: FromPath[str]) -> Response[str]:
    site = site_of(request)
    if game not in site.games or not (registry.folder_of(game) / "web/templates/new.html").exists():
        raise NotFoundException
    return page(request, f"{game}/new.html")


@route("/t/{code:str}", http_method=_READING)
async def table(request: HttpRequest, code: FromPath[str]) -> Response[Any]:
    if (meant := _STUCK_TO_A_LINK.sub("", code[:100])) != code:
        return Redirect(f"{site_of(request).base}/t/{quote(meant, safe='')}")
    visitor = browser_visitor(request, browser_key(request))
    live, visitor = await enter(request, code, visitor, fresh=True)
    if live.setup.player_for(visitor):
        if code != live.code:  # what a browser keeps goes by one address
            return Redirect(f"{site_of(request).base}/t/{live.code}")
        await access_of(request).expiry.put_off(live.code)
    async with live.reading() as found:
        admitted = is_admitted(found, visitor)
    if live.setup.uploaded:
        return Redirect(f"{site_of(request).base}/t/{code}/review")
    if not admitted:
        shown, root = await live.snapshot(visitor), _root(request)
        return page(request, f"{live.game_name}/join.html", table=shown, root=root)
    template = f"{live.game_name}/table.html"
    return await PageViewer(request, live, visitor).update(
        lambda shown, regions: page(request, template, page=shown, regions=regions)
    )


@get("/rules/{game:str}")
async def rules(request: HttpRequest, game: FromPath[str]) -> Response[str]:
    site = site_of(request)
    if game not in site.games or not rulebook_of(game).exists():
        raise NotFoundException
    return page(request, "rules.html", game=game, chapters=rulebook(game, site.base))


@get("/rulings")
async def rulings(request: HttpRequest) -> Response[str]:
    return page(request, "rulings.html", preface=RULINGS_PREFACE)


@get("/healthz")
async def health(request: HttpRequest) -> Response[dict[str, str]]:
    if service_of(request).store.is_healthy():
        return Response({"status": "ok"})
    return Response({"status": "The saved games cannot be used."}, status_code=503)


PAGES = (home, new_table, table, rules, rulings, health)
