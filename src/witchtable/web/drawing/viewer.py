"""One visitor's page of a live table, which can be drawn again after each change."""

from collections.abc import Callable
from typing import Any, TypeVar

from litestar.enums import ScopeType
from msgspec.structs import replace

from witchtable.tables.keys import Visitor
from witchtable.tables.live import LiveTable
from witchtable.tables.seeing import check_admitted
from witchtable.tables.table import Table
from witchtable.web.drawing.screen import Drawn, Screen
from witchtable.web.drawing.table_page import TablePage, Visit, page_for
from witchtable.web.visitors import Connection, is_local, is_room_guest, service_of, site_of

T = TypeVar("T")


class PageViewer:
    def __init__(self, connection: Connection, live: LiveTable, visitor: Visitor) -> None:
        self._connection, self._live, self._visitor = connection, live, visitor
        self._kind = page_for(live.game_name)
        self._screen = Screen(site_of(connection), live.game_name)
        self._first_visit = Visit(
            visitor,
            live.presence.here,
            site_of(connection),
            connection.headers.get("host", ""),
            connection.query_params,
            covered=connection.scope["type"] == ScopeType.HTTP,
            at_server=is_local(connection),
            is_room_guest=is_room_guest(connection),
        )
        self._page: TablePage | None = None

    async def update(self, use: Callable[[TablePage, Drawn], T]) -> T:
        """Looks at the table, and passes on the page with the regions that have changed."""

        def look(table: Table[Any]) -> T:
            check_admitted(table, self._visitor)
            self._page = self._kind.look(table, self._visit(table), self._page)
            return use(self._page, self._screen.changes(self._page))

        return await self._live.read(look, in_background=self._kind.is_slow)

    def _visit(self, table: Table[Any]) -> Visit:
        return replace(
            self._first_visit,
            here=self._live.presence.here,
            site=site_of(self._connection),
            watched_from=self._page.table.position if self._page else None,
            short_code=service_of(self._connection).short_codes.offer(table.code, table.setup),
            room=table.setup.house_rules.room,
        )
