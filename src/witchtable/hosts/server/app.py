"""The web app as a server runs it: on a database and workers, behind its guards."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator

from litestar.types import ASGIApp
from msgspec import MsgspecError
from msgspec.structs import replace

from witchtable.hosts.server.addresses import Proxies
from witchtable.hosts.server.alerts.push_services import PushServices
from witchtable.hosts.server.alerts.routes import ALERTS
from witchtable.hosts.server.alerts.subscriptions import Subscriptions
from witchtable.hosts.server.alerts.turn_alerts import TurnAlerts
from witchtable.hosts.server.callers import Callers
from witchtable.hosts.server.gate import Gate
from witchtable.hosts.server.inviting.local_network import LocalNetwork
from witchtable.hosts.server.inviting.routes import INVITING
from witchtable.hosts.server.notices import Notices
from witchtable.hosts.server.pairing.people import People
from witchtable.hosts.server.pairing.routes import PAIRING
from witchtable.hosts.server.threaded_store import ThreadedStore
from witchtable.hosts.server.upkeep import Upkeep
from witchtable.hosts.server.workers import Workers
from witchtable.storage.alert_store import AlertStore
from witchtable.storage.expiry_store import ExpiryStore
from witchtable.storage.people_store import PeopleStore
from witchtable.storage.sql_store import SqlStore
from witchtable.tables.saved import listing_of
from witchtable.tables.service import TableService
from witchtable.web.access.settings import Access
from witchtable.web.app import create_app
from witchtable.web.site import Site
from witchtable.web.throttle import Throttle

_log = logging.getLogger(__name__)


class ServerTables(TableService):
    def __init__(
        self, sql: SqlStore, push: PushServices | None = None, is_private: bool = False
    ) -> None:
        kept = AlertStore(sql.database)
        self.people = People(PeopleStore(sql.database))
        self.subscriptions = Subscriptions(kept, push or PushServices())
        self._alerts = TurnAlerts(self, self.people, self.subscriptions, kept)
        self.notices = Notices(ExpiryStore(sql.database), self.people, self._alerts, is_private)
        self._threaded, self._workers = ThreadedStore(sql, self._alerts.changed), Workers()
        super().__init__(self._threaded, self._workers)

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            await self.people.reload()  # before any request, or a removed device would get in
            reloads = [self.people.reload, self._alerts.reload, self._read_short_codes]
            upkeep = Upkeep(self, self._threaded, reloads, self.notices)
            async with (
                super().running(),
                contextlib.aclosing(self.subscriptions),
                upkeep.running(self._alerts.keep_checking, self.people.note_use),
            ):
                yield
        except Exception:
            _log.exception("The tables could not be started or stopped.")  # uvicorn's log is hidden
            raise
        finally:
            await self.people.note_use()
            await self._threaded.close()
            self._workers.close()

    async def _read_short_codes(self) -> None:
        for row in await asyncio.to_thread(self._threaded.sql.without_entries):
            with contextlib.suppress(MsgspecError):  # one damaged table must not stop the rest
                self.short_codes.offer(row.code, listing_of(row).setup)


def guarded_app(
    tables: ServerTables, site: Site, access: Access, proxies: Proxies, network: LocalNetwork
) -> ASGIApp:
    access = replace(access, pairings=tables.people, expiry=tables.notices)
    app = create_app(tables, site, access, PAIRING, ALERTS, INVITING)
    app.state["subscriptions"] = tables.subscriptions
    app.state["local_network"] = network
    return Gate(app, Callers(Throttle(app, site, access), access, proxies))
