"""What each game adds to the web app, and finding a table among the games that are on offer."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any, NamedTuple

from litestar import Request
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, SkipValidation

from witchtable.core import registry
from witchtable.tables.errors import NotAllowed
from witchtable.tables.keys import Visitor
from witchtable.tables.links import check_welcome
from witchtable.tables.live import LiveTable
from witchtable.web.visitors import Connection, service_of, site_of, visitor_of


class Routes(NamedTuple):
    """A game's own, as `ROUTES` in its `web/routes.py`."""

    api: Sequence[Any] = ()
    """Litestar's handlers, for under /api."""
    pages: Sequence[Any] = ()
    lifespan: Sequence[Any] = ()
    sockets: Sequence[Any] = ()


def routes_of(game: str) -> Routes:
    has_routes = find_spec(f"witchtable.games.{game}.web.routes")
    routes: Routes = registry.module_of(game, "web.routes").ROUTES if has_routes else Routes()
    return routes


def check_offered(connection: Connection, game: str) -> None:
    if game not in site_of(connection).games:
        raise NotAllowed("This server does not offer that game.")


class Visit(NamedTuple):
    """A table, and the visitor as its link admits them."""

    live: LiveTable
    visitor: Visitor


async def enter(
    connection: Connection,
    code: str,
    visitor: Visitor,
    fresh: bool = False,
    has_seat_link: bool = False,
) -> Visit:
    live, visitor = await service_of(connection).enter(code, visitor, fresh)
    check_offered(connection, live.game_name)
    check_welcome(live.setup, visitor, has_seat_link)
    return Visit(live, visitor)


async def _visit(request: Request[Any, Any, Any], code: FromPath[str]) -> Visit:
    return await enter(
        request, code, visitor_of(request), request.route_handler.opt.get("fresh", False)
    )


AtTable = NamedDependency[SkipValidation[Visit]]
"""For a route's parameter `visit`. With `fresh=True` on the route, the store is asked for news."""
DEPENDENCIES = {"visit": Provide(_visit)}
