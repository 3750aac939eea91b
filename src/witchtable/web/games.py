"""Each game's page, and finding a table among the games that this server offers."""

from collections.abc import Awaitable, Mapping
from functools import partial
from typing import Any

from witchtable.core.game import Game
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


class Onlooker:
    """One visitor's page of one table, which can be drawn again after each change."""

    def __init__(self, connection: Connection, host: Host, visitor: Visitor) -> None:
        self._host, self._visitor, self._kind = host, visitor, _PAGES[host.game_name]
        self._site, self._query = site_of(connection), connection.query_params
        self._server_name = connection.headers.get("host", "")
        self._history_from = partial(self._kind.history_from, query=self._query)

    def snapshot(self, watched_from: int | None = None) -> Awaitable[Snapshot]:
        return take_snapshot(self._host, self._visitor, self._history_from, watched_from)

    def page(self, snapshot: Snapshot) -> TablePage:
        if not snapshot.sights:
            raise NotAllowed("This story is private to its players.")
        return self._kind(snapshot, self._site, self._server_name, self._query)


def title_of(game: Game[Any]) -> str:
    return _PAGES[game.name].title_of(game)


def check_offered(connection: Connection, game: str) -> None:
    if game not in site_of(connection).games:
        raise NotAllowed("This server does not offer that game.")


async def enter(
    connection: Connection, code: str, visitor: Visitor, fresh: bool = False
) -> tuple[Host, Visitor]:
    host, visitor = await hall_of(connection).enter(code, visitor, fresh)
    check_offered(connection, host.game_name)
    return host, visitor
