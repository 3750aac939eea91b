"""Naming who sent each request or socket, so that the throttle and the log can count by it.

A tunnel gives everyone one address. Invited visitors are then counted apart, so that a stranger
cannot use up what friends need.
"""

import logging
import re
import time

from litestar.datastructures import Headers
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from witchtable.hosts.server.addresses import Proxies
from witchtable.tables.keys import hashed
from witchtable.web.access.meters import Caller, Latest
from witchtable.web.access.openers import Openers
from witchtable.web.access.settings import Access
from witchtable.web.problems import route_of
from witchtable.web.visitors import presented_key

_AT_A_TABLE = re.compile(r"/(t|api/tables)/\w")

_log = logging.getLogger(__name__)


class Callers:
    def __init__(self, app: ASGIApp, access: Access, proxies: Proxies) -> None:
        self._app, self._access, self._proxies = app, access, proxies
        self._warned_of_proxy = False
        self._invited = Latest[bool]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        caller = scope["state"]["caller"] = self._caller(scope)
        began = time.perf_counter()

        async def noted(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._note(scope, caller, message["status"], time.perf_counter() - began)
            await send(message)

        await self._app(scope, receive, noted)

    def _caller(self, scope: Scope) -> Caller:
        headers, peer = Headers.from_scope(scope), (scope["client"] or ("",))[0]
        forwarded_for, key = headers.getall("x-forwarded-for", ()), presented_key(headers)
        address = self._proxies.origin(peer, forwarded_for)
        if self._proxies.trusts(peer):
            return Caller(key, address)
        if forwarded_for and not self._warned_of_proxy:
            self._warned_of_proxy = True
            _log.warning(
                "%s sent X-Forwarded-For, which is not believed, so its visitors share one "
                "address's limits. If it is a proxy of yours that adds each visitor's address "
                "to that header, name it in --trusted-proxies. Never name an ssh tunnel.",
                peer,
            )
        return Caller(key, f"{address} (invited)" if self._is_invited(key) else address)

    def _is_invited(self, key: str | None) -> bool:
        """Where anyone can open a table, holding a link to one says nothing of a person."""
        if key is None or self._access.openers is not Openers.OWNER:
            return False
        return hashed(key) in self._invited or self._access.pairings.is_owner(hashed(key))

    def _note(self, scope: Scope, caller: Caller, status: int, seconds: float) -> None:
        # A browser that is new here is given its key with this very page.
        key = scope["state"].get("key") or caller.key
        if key and status == 200 and _AT_A_TABLE.match(scope["path"]):  # which takes its link
            self._invited.put(hashed(key), True)
        if _log.isEnabledFor(logging.DEBUG):
            _log.debug("%s %s %d %.0f ms", caller.address, route_of(scope), status, seconds * 1_000)
