"""Each game's page, and finding a table among the games that this server offers."""

from collections.abc import Mapping
from functools import partial

from witchtable.tables.errors import NotAllowed
from witchtable.tables.hosting.host import Host
from witchtable.tables.keys import Visitor
from witchtable.tables.snapshot import Snapshot
from witchtable.web.covens.page import CovensPage
from witchtable.web.drawing.table_page import TablePage
from witchtable.web.long_reads import take_snapshot
from witchtable.web.shroud.page import ShroudPage
from witchtable.web.visitors import Connection, hall_of, site_of

_PAGES: Mapping[str, type[TablePage]] = {"covens": CovensPage, "shroud": ShroudPage}


async def page_snapshot(
    connection: Connection, host: Host, visitor: Visitor, watched_from: int | None = None
) -> Snapshot:
    history_from = partial(_PAGES[host.game_name].history_from, query=connection.query_params)
    return await take_snapshot(host, visitor, history_from, watched_from)


def page_for(connection: Connection, snapshot: Snapshot) -> TablePage:
    if not snapshot.sights:
        raise NotAllowed("This story is private to its players.")
    host = connection.headers.get("host", "")
    return _PAGES[snapshot.game](snapshot, site_of(connection), host, connection.query_params)


def check_offered(connection: Connection, game: str) -> None:
    if game not in site_of(connection).games:
        raise NotAllowed("This server does not offer that game.")


async def enter(
    connection: Connection, code: str, visitor: Visitor, fresh: bool = False
) -> tuple[Host, Visitor]:
    host, visitor = await hall_of(connection).enter(code, visitor, fresh)
    check_offered(connection, host.game_name)
    return host, visitor
