"""Counting every request, socket and byte against whoever sent it, before any work is done."""

from typing import Any

from litestar.enums import ScopeType
from litestar.types import ASGIApp, Receive, Scope, Send

from witchtable.core.limits import MEGABYTE
from witchtable.web.access.meters import Caller, TooMany
from witchtable.web.access.settings import Access
from witchtable.web.problems import HungUp, log_refusal, turn_away
from witchtable.web.site import Site


class Throttle:
    """It takes requests and sockets whose state names their `caller`."""

    def __init__(self, app: ASGIApp, site: Site, access: Access) -> None:
        self._app, self._site, self._allowances = app, site, access.allowances

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        caller, allowances = scope["state"]["caller"], self._allowances
        slots = allowances.unanswered if scope["type"] == ScopeType.HTTP else allowances.sockets
        try:
            allowances.requests.spend(caller)
            slots.take(caller)
        except TooMany as error:
            log_refusal(caller, error)
            await turn_away(error, self._site, scope, receive, send)
            return
        if scope.get("method") == "POST":
            receive = self._metered(receive, caller)
        try:
            await self._app(scope, receive, send)
        finally:
            slots.give_back(caller)

    def _metered(self, receive: Receive, caller: Caller) -> Receive:
        async def metered() -> Any:
            message = await receive()
            if message["type"] != "http.request":
                raise HungUp("The request did not all arrive.")
            self._allowances.megabytes.spend(caller, len(message["body"]) / MEGABYTE)
            return message

        return metered
