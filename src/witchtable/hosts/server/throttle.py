"""Counting every request, socket and byte against whoever sent it, before any work is done."""

import asyncio
import logging
import time
from typing import Any

from litestar.datastructures import Headers
from litestar.enums import ScopeType
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from witchtable.core.limits import LONGEST_WAIT_TO_GUESS, MEGABYTE
from witchtable.hosts.server.addresses import Proxies
from witchtable.hosts.server.invited import Invited
from witchtable.web.access.meters import Caller, TooMany
from witchtable.web.access.openers import Openers
from witchtable.web.access.settings import Access
from witchtable.web.problems import HungUp, log_refusal, route_of, turn_away
from witchtable.web.site import Site
from witchtable.web.visitors import presented_key

_GUESSING = ("POST", "/api/permits")

_log = logging.getLogger(__name__)


class Throttle:
    def __init__(self, app: ASGIApp, site: Site, access: Access, proxies: Proxies) -> None:
        self._app, self._site = app, site
        self._allowances, self._proxies = access.allowances, proxies
        self._has_passphrase = access.passphrase is not None
        self._warned_of_proxy = False
        # Where anyone can open a table, holding a link to one says nothing of a person.
        self._invited = Invited(access.pairings) if access.openers is Openers.OWNER else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] not in (ScopeType.HTTP, ScopeType.WEBSOCKET):
            await self._app(scope, receive, send)
            return
        caller = scope["state"]["caller"] = self._caller(scope)
        is_http, allowances = scope["type"] == ScopeType.HTTP, self._allowances
        slots = allowances.unanswered if is_http else allowances.sockets
        try:
            allowances.requests.spend(caller)
            if self._has_passphrase and (scope.get("method"), scope["path"]) == _GUESSING:
                turn = allowances.guesses.take_turn(caller, LONGEST_WAIT_TO_GUESS)
                scope["state"]["turn_to_guess"] = turn
                await asyncio.sleep(turn.wait)
            slots.take(caller)
        except TooMany as error:
            log_refusal(caller, error)
            await turn_away(error, self._site, scope, receive, send)
            return
        if scope.get("method") == "POST":
            receive = self._metered(receive, caller)
        if is_http and self._invited:
            send = self._invited.noting(send, scope, caller)
        if is_http and _log.isEnabledFor(logging.DEBUG):
            send = _logged(send, scope, caller)
        try:
            await self._app(scope, receive, send)
        finally:
            slots.give_back(caller)

    def _caller(self, scope: Scope) -> Caller:
        headers, peer = Headers.from_scope(scope), (scope["client"] or ("",))[0]
        forwarded_for = headers.getall("x-forwarded-for", ())
        if forwarded_for and not self._warned_of_proxy and not self._proxies.trusts(peer):
            self._warned_of_proxy = True
            _log.warning(
                "%s sent X-Forwarded-For, which is not believed, so its visitors share one "
                "address's limits. If it is a proxy of yours that adds each visitor's address "
                "to that header, name it in --trusted-proxies. Never name an ssh tunnel.",
                peer,
            )
        caller = Caller(presented_key(headers), self._proxies.origin(peer, forwarded_for))
        if self._invited and not self._proxies.trusts(peer):
            return self._invited.set_apart(caller)
        return caller

    def _metered(self, receive: Receive, caller: Caller) -> Receive:
        async def metered() -> Any:
            message = await receive()
            if message["type"] != "http.request":
                raise HungUp("The request did not all arrive.")
            self._allowances.megabytes.spend(caller, len(message["body"]) / MEGABYTE)
            return message

        return metered


def _logged(send: Send, scope: Scope, caller: Caller) -> Send:
    began = time.perf_counter()

    async def logged(message: Message) -> None:
        if message["type"] == "http.response.start":
            took = (time.perf_counter() - began) * 1_000
            _log.debug("%s %s %d %.0f ms", caller.address, route_of(scope), message["status"], took)
        await send(message)

    return logged
