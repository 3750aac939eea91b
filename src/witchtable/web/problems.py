"""Every failure as a status and a sentence: JSON for the API, and a page for people."""

import logging
import re
from typing import Any

from litestar import MediaType, Request, Response
from litestar.datastructures import Headers
from litestar.enums import ScopeType
from litestar.exceptions import HTTPException
from litestar.response.base import ASGIResponse
from litestar.types import Receive, Scope, Send
from msgspec import Struct, json

from witchtable.core.errors import IllegalMove, WitchtableError
from witchtable.core.faults import in_plain_words
from witchtable.core.limits import LARGEST_BODY, MEGABYTE
from witchtable.storage.errors import NoSuchTable, StoreError
from witchtable.tables.background import WorkFailed
from witchtable.tables.errors import BrokenTable, DeletedTable, NotAllowed, ShutOut, StaleMove
from witchtable.tables.keys import NEEDS_A_KEY
from witchtable.web.access.meters import Caller, TooMany
from witchtable.web.access.passphrase import NeedsPassphrase
from witchtable.web.drawing.rendering import page, templates
from witchtable.web.site import Site
from witchtable.web.visitors import caller_of, presented_key

SOCKET_REFUSED = 4000  # plus the status that HTTP would give


class TooLarge(WitchtableError):
    pass


class HungUp(WitchtableError):
    pass


class Busy(WitchtableError):
    """Through no fault of the visitor's, and not for long."""


class Problem(Struct, frozen=True):
    error: str


_STATUSES: dict[type[Exception], int] = {
    NeedsPassphrase: 401,
    NotAllowed: 403,
    ShutOut: 403,
    NoSuchTable: 404,
    DeletedTable: 404,
    StaleMove: 409,
    BrokenTable: 410,
    TooLarge: 413,
    IllegalMove: 422,
    TooMany: 429,
    Busy: 503,
    WorkFailed: 503,
}
_PAGES: dict[type[Exception], str] = {ShutOut: "shut_out.html", DeletedTable: "deleted.html"}
_PLAIN = {
    404: "There is nothing at this address.",
    405: "This address cannot be used in that way.",
    413: f"That is too large to send here: the limit is {LARGEST_BODY / MEGABYTE:g} MB.",
}
_BUSY_SECONDS = 3

_log = logging.getLogger(__name__)


def explain(error: Exception, scope: Scope) -> tuple[int, str]:
    if isinstance(error, StoreError):
        _log.error("%s", error)  # it names a path, which is for the operator alone
        return 503, "The server cannot save or read games just now, so nothing was changed."
    if isinstance(error, WitchtableError):
        return _STATUSES.get(type(error), 400), str(error)
    if isinstance(error, RecursionError):
        return 400, "The request is nested too deeply."
    if isinstance(error, HTTPException) and error.status_code < 500:
        return error.status_code, _PLAIN.get(error.status_code) or _malformed(error, scope)
    _log.error("%s failed.", route_of(scope), exc_info=error)
    return 500, "Something went wrong on the server."


def _malformed(error: HTTPException, scope: Scope) -> str:
    if isinstance(error.extra, list):
        faults = " ".join(map(_fault, error.extra))
    elif missing := re.match(r"Missing required \w+ parameter '(\w+)'", error.detail):
        faults = f'The address needs "{missing[1]}".'
    else:
        faults = "That could not be read. It may hold half of an emoji, or be cut short."
    return faults if _is_for_a_program(scope) else f"This link is damaged. {faults}"


def _fault(found: dict[str, str]) -> str:
    """Litestar calls the body `data`, and a missing one is a `KeyError` of that name."""
    if found["message"] == "'data'":
        return "The request is empty."
    return in_plain_words(found["message"], re.sub(r"^data\b", "", found.get("key", "")))


def _for_want_of_a_key(message: str, request: Request[Any, Any, Any]) -> str:
    """Nothing can be changed without a key, and only our pages send a CSRF token."""
    needs_one = request.method not in ("GET", "HEAD") or message == NEEDS_A_KEY
    if not needs_one or presented_key(request.headers):
        return message
    if "x-csrf-token" in request.headers:
        return (
            "This browser is not keeping Witchtable's cookie. "
            "Allow cookies for this site, reload the page, and try again."
        )
    return NEEDS_A_KEY


def log_refusal(caller: Caller, error: TooMany) -> None:
    _log.warning("Refused %s: %s", caller.address, str(error).partition(". ")[0] + ".")


def route_of(scope: Scope) -> str:
    """For the log, such as `GET /t/{code}`. The path itself holds a table's code."""
    return f"{scope.get('method', 'WS')} {scope.get('path_template', '(no route)')}"


def respond(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    status, message = explain(error, request.scope)
    if isinstance(error, NotAllowed):
        message = _for_want_of_a_key(message, request)
    if isinstance(error, TooMany):
        log_refusal(caller_of(request), error)
    if _is_for_a_program(request.scope):
        return Response(Problem(message), status_code=status, headers=_headers(error))
    name, code = _PAGES.get(type(error), "problem.html"), request.path_params.get("code")
    broken = code if isinstance(error, BrokenTable) else None
    shown = page(request, name, status, message=message, code=code, broken=broken)
    shown.headers.update(_headers(error))
    return shown


async def turn_away(
    error: Exception, site: Site, scope: Scope, receive: Receive, send: Send
) -> None:
    """The same as `respond`, for a request or socket that is not let into the application."""
    status, message = explain(error, scope)
    body, kind = json.encode(Problem(message)), MediaType.JSON
    if scope["type"] == ScopeType.WEBSOCKET:
        # A page is told nothing about a refused handshake, so it is accepted first.
        await send({"type": "websocket.accept", "subprotocol": None, "headers": []})
        await send({"type": "websocket.send", "text": body.decode(), "bytes": None})
        await send({"type": "websocket.close", "code": SOCKET_REFUSED + status, "reason": None})
        return
    if not _is_for_a_program(scope):
        template = templates(site).get_template("problem.html")
        body, kind = template.render(message=message, broken=None, csrf="").encode(), MediaType.HTML
    response = ASGIResponse(body=body, status_code=status, media_type=kind, headers=_headers(error))
    await response(scope, receive, send)


def _is_for_a_program(scope: Scope) -> bool:
    """A person who follows a link to a download is owed a page. Browsers mark such requests."""
    headers = Headers.from_scope(scope)
    followed = headers.get("sec-fetch-mode") == "navigate" or "upgrade-insecure-requests" in headers
    return scope["path"].startswith("/api/") and not followed


def _headers(error: Exception) -> dict[str, str]:
    match error:
        case TooMany(retry_after=int(seconds)):
            return {"retry-after": str(seconds)}
        case Busy() | StoreError():
            return {"retry-after": str(_BUSY_SECONDS)}
        case NeedsPassphrase():
            return {"www-authenticate": "Permit"}
        case HTTPException(headers=dict(headers)):
            return headers
    return {}
