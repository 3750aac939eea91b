"""Who may open a table: the host's choice, any passphrase, and the limits on tables."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Any

from litestar import Request, Response, get
from litestar.datastructures import Cookie
from litestar.response import Redirect

from witchtable.core.limits import LONGEST_WAIT_TO_GUESS
from witchtable.tables.errors import NotAllowed
from witchtable.tables.keys import Visitor
from witchtable.tables.seating import own_hash
from witchtable.web.access.meters import TooMany
from witchtable.web.access.passphrase import NeedsPassphrase
from witchtable.web.drawing.rendering import browser_key, page
from witchtable.web.visitors import (
    Connection,
    access_of,
    browser_visitor,
    caller_of,
    lasting_cookie,
    may_open,
    service_of,
    site_of,
)

_COOKIE = "witchtable-permit"
_OWNER_ONLY = (
    "Only this server's owner can open tables or upload files here. Ask them for an invitation."
)


@contextlib.asynccontextmanager
async def opening_a_table(connection: Connection, visitor: Visitor) -> AsyncIterator[None]:
    """Counts a new table against the visitor, unless opening it fails."""
    allowances, caller = access_of(connection).allowances, caller_of(connection)
    allowances.tables.spend(caller)
    try:
        # The owner may have restored more than that, and must still be able to open another.
        if allowances.most_unfinished and not visitor.local:
            await _check_unfinished(connection, visitor, allowances.most_unfinished)
        yield
    except Exception:
        allowances.tables.refund(caller)
        raise


async def _check_unfinished(connection: Connection, visitor: Visitor, most: int) -> None:
    """Deleted tables count, since they take room."""
    service, offered = service_of(connection), site_of(connection).games
    listings = (*await service.listings(visitor), *await service.deleted_listings(visitor))
    if sum(not row.over and row.game in offered for row in listings) >= most:
        raise TooMany(
            f"You have {most:,} unfinished tables, counting deleted ones, which is the limit. "
            "To open another, finish or leave one, or delete and erase one."
        )


def check_permit(connection: Connection, visitor: Visitor) -> None:
    if not may_open(connection, visitor):
        raise NotAllowed(_OWNER_ONLY)
    if not _has_permit(connection, visitor):
        raise NeedsPassphrase("Opening a table here takes a passphrase.")


async def grant_permit(connection: Connection, visitor: Visitor, typed: str) -> tuple[str, Cookie]:
    if (passphrase := access_of(connection).passphrase) is None:
        raise NotAllowed("This server has no passphrase.")
    key_hash, guesses = own_hash(visitor), access_of(connection).allowances.guesses
    turn = guesses.take_turn(caller_of(connection), LONGEST_WAIT_TO_GUESS)
    await asyncio.sleep(turn.wait)
    if not passphrase.matches(typed):
        raise NotAllowed("That is not the passphrase.")
    guesses.was_right(turn)
    passphrase.known_to.put(key_hash, True)
    permit = passphrase.permit(key_hash)
    return permit, lasting_cookie(_COOKIE, permit, site_of(connection))


@get("/passphrase")
async def passphrase_page(request: Request[Any, Any, Any]) -> Response[Any]:
    return _asking(request) or Redirect(f"{site_of(request).base}/")


async def ask_before_forms(request: Request[Any, Any, Any]) -> Response[str] | None:
    """Another page stands in for a form that opens a table, so nobody fills one in for nothing."""
    if not request.scope["path"].startswith("/new/"):
        return None
    if not may_open(request, browser_visitor(request, browser_key(request))):
        root = site_of(request).share_url(request.headers.get("host", ""))
        return page(request, "by_invitation.html", 403, root=root)
    return _asking(request)


def _asking(request: Request[Any, Any, Any]) -> Response[str] | None:
    if _has_permit(request, browser_visitor(request, browser_key(request))):
        return None
    asking = page(request, "passphrase.html")
    if _COOKIE in request.cookies:  # out of date, and it would count as a guess each time
        asking.delete_cookie(_COOKIE, path=site_of(request).base or "/")
    return asking


def _has_permit(connection: Connection, visitor: Visitor) -> bool:
    passphrase, key_hash = access_of(connection).passphrase, visitor.key_hash
    if passphrase is None or visitor.local:
        return True
    permit = connection.headers.get("x-permit") or connection.cookies.get(_COOKIE)
    if not permit or not key_hash:
        return False
    if key_hash in passphrase.known_to:
        return passphrase.honours(permit, key_hash)
    # Anyone can work out the permit that a guess would earn, so a wrong one is a guess too.
    guesses = access_of(connection).allowances.guesses
    turn = guesses.take_turn(caller_of(connection))
    if is_right := passphrase.honours(permit, key_hash):
        guesses.was_right(turn)
        passphrase.known_to.put(key_hash, True)
    return is_right
