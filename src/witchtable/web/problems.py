"""Every failure as a status and a sentence: JSON for the API, and a page for people."""

import logging
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException, ValidationException
from msgspec import Struct

from witchtable.core.errors import IllegalMove, WitchtableError
from witchtable.tables.errors import BrokenTable, NoSuchTable, NotAllowed, StaleMove, StoreError
from witchtable.web.rendering import page

_STATUSES: dict[type[Exception], int] = {
    NotAllowed: 403,
    NoSuchTable: 404,
    StaleMove: 409,
    BrokenTable: 410,
    IllegalMove: 422,
}
_PLAIN = {404: "There is nothing at this address.", 413: "That is too large to send here."}

_log = logging.getLogger(__name__)


class Problem(Struct, frozen=True):
    error: str


def explain(error: Exception) -> tuple[int, str]:
    if isinstance(error, StoreError):
        _log.error("%s", error)  # it names a path, which is for the operator alone
        return 503, "The server cannot save or read games just now, so nothing was changed."
    if isinstance(error, WitchtableError):
        return _STATUSES.get(type(error), 400), str(error)
    if isinstance(error, ValidationException) and isinstance(error.extra, list):
        faults = (f"{each.get('key', 'data')}: {each.get('message')}" for each in error.extra)
        cause = "; ".join(faults).replace("data: 'data'", "it has no body")
        return 400, f"The request is malformed ({cause})."
    if isinstance(error, RecursionError):
        return 400, "The request is nested too deeply."
    if isinstance(error, HTTPException) and error.status_code < 500:
        return error.status_code, _PLAIN.get(error.status_code, error.detail)
    _log.error("A request failed.", exc_info=error)
    return 500, "Something went wrong on the server."


def respond(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    status, message = explain(error)
    if request.scope["path"].startswith("/api/"):
        return Response(Problem(message), status_code=status)
    broken = request.path_params.get("code") if isinstance(error, BrokenTable) else None
    return page(request, "problem.html", status=status, message=message, broken=broken)
