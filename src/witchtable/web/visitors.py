"""Who is asking. A browser's key is a cookie, and a program's is a bearer token."""

import hmac
import re
from typing import Any

from litestar.connection import ASGIConnection
from litestar.datastructures import Cookie, Headers

from witchtable.tables.errors import NotAllowed
from witchtable.tables.keys import Visitor, hashed, is_key
from witchtable.tables.service import TableService
from witchtable.web.access.meters import Caller
from witchtable.web.access.settings import Access
from witchtable.web.site import Site, is_loopback

Connection = ASGIConnection[Any, Any, Any, Any]

_COOKIE = "witchtable"
_KEY_COOKIE = re.compile(rf"(?:^|;) *{_COOKIE}=([^;]*)")
_LONGEST_COOKIE_LIFE = 400 * 24 * 60 * 60  # browsers allow no more; each page renews it
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")


def site_of(connection: Connection) -> Site:
    site: Site = connection.app.state["site"]
    return site


def service_of(connection: Connection) -> TableService:
    service: TableService = connection.app.state["service"]
    return service


def access_of(connection: Connection) -> Access:
    access: Access = connection.app.state["access"]
    return access


def caller_of(connection: Connection) -> Caller:
    caller: Caller = connection.scope["state"]["caller"]
    return caller


def presented_key(headers: Headers) -> str | None:
    """Only for counting by: `visitor_of` decides what a key opens."""
    scheme, _, key = headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" and (found := _KEY_COOKIE.search(headers.get("cookie", ""))):
        key = found[1]
    return key if is_key(key) else None


def cookie_key(connection: Connection) -> str | None:
    """That of a removed device counts as none, so its next page gives it a new one."""
    key = connection.cookies.get(_COOKIE, "")
    return key if is_key(key) and not is_removed(connection, key) else None


def has_removed_cookie(connection: Connection) -> bool:
    return is_removed(connection, connection.cookies.get(_COOKIE, ""))


def is_removed(connection: Connection, key: str) -> bool:
    return access_of(connection).pairings.is_removed(hashed(key))


def key_cookie(key: str, site: Site) -> Cookie:
    return lasting_cookie(_COOKIE, key, site)


def lasting_cookie(name: str, value: str, site: Site) -> Cookie:
    secure = (site.public_origin or "").startswith("https:")
    life, path = _LONGEST_COOKIE_LIFE, site.base or "/"
    return Cookie(name, path, value, life, httponly=True, secure=secure, samesite="lax")


def csrf_token(key: str) -> str:
    """Derived from the cookie, so it outlasts a restart and no other site can work it out."""
    return hmac.new(key.encode(), b"csrf", "sha256").hexdigest()


def visitor_of(connection: Connection) -> Visitor:
    if authorization := connection.headers.get("authorization", ""):
        scheme, _, key = authorization.partition(" ")
        if scheme.lower() == "bearer":
            if not is_key(key):
                raise NotAllowed("That is not a key. Get one from POST /api/keys.")
            return browser_visitor(connection, key)
    if not is_key(cookie := connection.cookies.get(_COOKIE, "")):
        return Visitor()
    if connection.scope.get("method", "GET") not in ("GET", "HEAD"):
        sent = connection.headers.get("x-csrf-token", "")
        if not hmac.compare_digest(sent.encode(), csrf_token(cookie).encode()):
            raise NotAllowed("This page is out of date. Reload it, and try again.")
    return browser_visitor(connection, cookie)


def browser_visitor(connection: Connection, key: str) -> Visitor:
    return access_of(connection).pairings.visitor(hashed(key))


def may_open(connection: Connection, visitor: Visitor) -> bool:
    """Whether they may open tables and upload files, given the passphrase if there is one."""
    openers, address = access_of(connection).openers, caller_of(connection).address
    # A proxy that is not believed may still say that its visitor is far away.
    forwarded = " ".join(connection.headers.getall("x-forwarded-for", ())).replace(",", " ").split()
    is_included = all(openers.include(each, visitor.local) for each in (address, *forwarded))
    return is_included and not is_room_guest(connection)


def is_room_guest(connection: Connection) -> bool:
    """Whether they reach this device from another, through a room."""
    return "room" in connection.scope["state"]


def is_local(connection: Connection) -> bool:
    """At this very computer, as far as can be seen: a tunnel that adds no header looks the same."""
    headers, client = connection.headers, connection.client
    near = client is not None and is_loopback(client.host) and is_loopback(headers.get("host", ""))
    return near and not is_proxied(connection)


def is_proxied(connection: Connection) -> bool:
    headers = connection.headers
    return bool(site_of(connection).public_url) or any(name in headers for name in _PROXY_HEADERS)
