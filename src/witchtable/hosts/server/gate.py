"""The gate in front of every route: Host and Origin checks, the sub-path, and safety headers.

Litestar's `AllowedHostsConfig` matches a fixed list of names with their ports, and refuses with a
fixed "invalid host header", which does not tell an operator what to set.
"""

from litestar import Litestar
from litestar.datastructures import Headers
from litestar.enums import ScopeType
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from msgspec import json

from witchtable.web.site import Site, hostname, is_loopback

_LONGEST_HOST = 260
_SAFETY_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "font-src 'self'; connect-src 'self'; manifest-src 'self'; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",  # a table's address is its invitation
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "x-robots-tag": "noindex",
    "cache-control": "no-store",
}
_RAW_SAFETY_HEADERS = [(name.encode(), value.encode()) for name, value in _SAFETY_HEADERS.items()]


class Gate:
    def __init__(self, app: Litestar, guarded: ASGIApp) -> None:
        """Requests and sockets that pass go to `guarded`, which ends in the app."""
        self._app, self._guarded = app, guarded

    @property
    def _site(self) -> Site:
        site: Site = self._app.state["site"]  # which the switch for the network replaces
        return site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] not in (ScopeType.HTTP, ScopeType.WEBSOCKET):
            await self._app(scope, receive, send)
            return

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = list(message["headers"])
                given = {name.lower() for name, _ in headers}
                headers += [each for each in _RAW_SAFETY_HEADERS if each[0] not in given]
                message["headers"] = headers
            await send(message)

        headers = Headers.from_scope(scope)
        refusal = self._why_not(headers.get("host", ""), headers.get("origin"))
        if refusal is None:
            # Some proxies take the sub-path off and some do not.
            if self._site.base and f"{scope['path']}/".startswith(f"{self._site.base}/"):
                scope["path"] = scope["path"].removeprefix(self._site.base) or "/"
            await self._guarded(scope, receive, send_safely if "method" in scope else send)
        elif scope["type"] == ScopeType.WEBSOCKET:
            await send({"type": "websocket.close", "code": 1008, "reason": refusal})
        else:
            body = json.encode({"error": refusal})
            await ASGIResponse(body=body, status_code=403)(scope, receive, send_safely)

    def _why_not(self, host: str, origin: str | None) -> str | None:
        public = self._site.public_origin
        if len(host) > _LONGEST_HOST:  # it goes into links, and from there into QR codes
            return "That is too long to be this server's name."
        # Without this, any web page could point a name of its own at this computer.
        ours = (url.split("//")[1] for url in (public, self._site.network_url) if url)
        known = is_loopback(host) or hostname(host) in map(hostname, ours)
        if self._site.loopback_only and not known:
            return "This server answers only to localhost. Behind a proxy, it needs --public-url."
        if origin is not None and origin.lower() not in (f"http://{host}".lower(), public):
            return "Requests from other sites are refused. Behind a proxy, set --public-url."
        return None
