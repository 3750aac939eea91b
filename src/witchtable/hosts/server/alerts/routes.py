"""Switching alerts on and off, and what a browser needs in order to show them."""

from functools import cache
from typing import Annotated, Any

from litestar import delete, get, post
from litestar.params import FromPath, JSONBody
from litestar.response import Redirect
from msgspec import Meta, Struct

from witchtable.hosts.server.alerts.messages import tag_of
from witchtable.hosts.server.alerts.subscriptions import Subscriptions
from witchtable.storage.alert_store import Subscription
from witchtable.tables.errors import NotAllowed
from witchtable.tables.seating import own_hash
from witchtable.web.api import HttpRequest
from witchtable.web.drawing.rendering import browser_key, static_folders, static_path
from witchtable.web.games import Routes
from witchtable.web.manifest import manifest
from witchtable.web.visitors import (
    access_of,
    browser_visitor,
    caller_of,
    cookie_key,
    csrf_token,
    service_of,
    site_of,
    visitor_of,
)

Base64 = Annotated[str, Meta(max_length=100, pattern="^[A-Za-z0-9_=-]+$")]


class Alerts(Struct, frozen=True):
    key: str
    """The server's public key, for `applicationServerKey`."""
    endpoint: str | None
    """Where this key's alerts go, if anywhere."""


class PushKeys(Struct, frozen=True):
    p256dh: Base64
    auth: Base64


class PushSubscription(Struct, frozen=True):
    endpoint: Annotated[str, Meta(max_length=2_000)]
    keys: PushKeys


@get("/alerts", summary="See where your turn alerts go")
async def see_alerts(request: HttpRequest) -> Alerts:
    subscriptions = _subscriptions(request)
    mine = subscriptions.by_key.get(own_hash(visitor_of(request)))
    return Alerts(await subscriptions.public_key(), mine.endpoint if mine else None)


@post("/alerts", summary="Ask for turn alerts", status_code=204)
async def start_alerts(request: HttpRequest, data: JSONBody[PushSubscription]) -> None:
    """The body is a browser's push subscription. It covers all your tables."""
    key_hash = own_hash(visitor_of(request))
    access_of(request).allowances.device_changes.spend(caller_of(request))
    wanted = Subscription(data.endpoint, data.keys.p256dh, data.keys.auth)
    await _subscriptions(request).add(key_hash, wanted)


@delete("/alerts", summary="Stop your turn alerts")
async def stop_alerts(request: HttpRequest) -> None:
    await _subscriptions(request).drop(own_hash(visitor_of(request)))


@get("/alerts/token", include_in_schema=False)
async def worker_token(request: HttpRequest) -> dict[str, str]:
    """The service worker has no page to take a CSRF token from. No other site can read this."""
    if (key := cookie_key(request)) is None:
        raise NotAllowed("This browser has no games here.")
    return {"csrf": csrf_token(key), "key": await _subscriptions(request).public_key()}


@get("/alerts/{tag:str}")
async def open_alert(request: HttpRequest, tag: FromPath[str]) -> Redirect:
    """Only those who sit at the table are led to it."""
    rows = await service_of(request).store.rows(
        browser_visitor(request, browser_key(request)).hashes
    )
    path = next((f"/t/{row.code}" for row in rows if tag_of(row.code) == tag), "/")
    return Redirect(site_of(request).base + path)


@get("/notifier.js", media_type="text/javascript")
async def service_worker() -> str:
    """A subscription belongs to its worker's address, so that must be the same in every release."""
    return _worker_script()


@get("/manifest.webmanifest", media_type="application/manifest+json")
async def web_manifest() -> dict[str, Any]:
    return manifest("Tabletop games about witches.", f".{static_path()}/icons")


@cache
def _worker_script() -> str:
    return (static_folders()[""] / "notifier.js").read_text("utf-8")


def _subscriptions(request: HttpRequest) -> Subscriptions:
    subscriptions: Subscriptions = request.app.state["subscriptions"]
    return subscriptions


ALERTS = Routes(
    api=(see_alerts, start_alerts, stop_alerts, worker_token),
    pages=(open_alert, service_worker, web_manifest),
)
