"""The part of the JSON API that every game shares. The pages make their moves through it too."""

import logging
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, Union

from litestar import MediaType, Request, Response, delete, get, post
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Meta, Struct

from witchtable.core import limits
from witchtable.core.catalogue import GAMES, rules_of
from witchtable.core.game import Game
from witchtable.tables.actions import ACTIONS, Action, Claim, NewTable, Outcome, Rematch
from witchtable.tables.errors import BrokenTable, NotAllowed
from witchtable.tables.keys import Visitor, new_key
from witchtable.tables.opening import open_table
from witchtable.tables.policy import policy_at, policy_for
from witchtable.tables.saved import Listing, check_record_is_open
from witchtable.tables.seeing import check_admitted
from witchtable.tables.snapshot import Snapshot
from witchtable.tables.table import Table
from witchtable.tables.unsent import Unsent
from witchtable.web.admission import check_permit, grant_permit, opening_a_table
from witchtable.web.downloads import attachment
from witchtable.web.drawing.rendering import qr_code
from witchtable.web.drawing.table_page import page_for
from witchtable.web.games import AtTable, check_offered, enter
from witchtable.web.unsent import completed
from witchtable.web.visitors import (
    Connection,
    access_of,
    caller_of,
    is_removed,
    service_of,
    site_of,
    visitor_of,
)

HttpRequest = Request[Any, Any, Any]
Since = Annotated[
    int, QueryParameter(ge=0, description="Leave out the history before this position.")
]
Erase = Annotated[bool, QueryParameter(description="Erase it now, even if it is deleted already.")]

if TYPE_CHECKING:
    AnyAction = Action
else:
    AnyAction = Union[*ACTIONS, *(kind for name in GAMES for kind in policy_for(name).actions)]

_log = logging.getLogger(__name__)


class Key(Struct, frozen=True):
    key: str


class Passphrase(Struct, frozen=True):
    passphrase: Annotated[str, Meta(max_length=limits.LONGEST_NAME)]


class Permit(Struct, frozen=True):
    permit: str


class Link(Struct, frozen=True):
    url: Annotated[str, Meta(max_length=600)]


class Picture(Struct, frozen=True):
    url: str


class Opened(Struct, frozen=True):
    code: str
    url: str


class MyTable(Struct, frozen=True):
    code: str
    game: str
    status: str
    over: bool
    your_move: bool
    seats: tuple[int, ...]
    others: list[str]
    updated: float


class MyDeletedTable(Struct, frozen=True):
    code: str
    game: str
    status: str
    others: list[str]
    kept_until: float


async def own_listings(
    connection: Connection, visitor: Visitor, deleted: bool = False
) -> list[Listing]:
    """The visitor's tables of the games that are on offer, the latest first."""
    service, offered = service_of(connection), site_of(connection).games
    rows = await (service.deleted_listings if deleted else service.listings)(visitor)
    return [row for row in rows if row.game in offered and row.setup.player_for(visitor)]


def my_table(row: Listing, visitor: Visitor) -> MyTable:
    setup, player = row.setup, row.setup.player_for(visitor)
    assert player is not None
    asked = [seat for seat in player.seats if seat in row.awaited and seat not in setup.bots]
    others = [other.name for other in setup.players if other != player]
    your_move = bool(asked) and not setup.uploaded
    return MyTable(
        row.code, row.game, row.status, row.over, your_move, player.seats, others, row.updated
    )


def my_tables(rows: Iterable[Listing], visitor: Visitor) -> list[MyTable]:
    tables = (my_table(row, visitor) for row in rows)
    return sorted(tables, key=lambda table: (not table.your_move, table.over))


async def my_deleted_tables(connection: Connection, visitor: Visitor) -> list[MyDeletedTable]:
    return [
        MyDeletedTable(it.code, it.game, it.status, my_table(it, visitor).others, it.kept_until)
        for it in await own_listings(connection, visitor, deleted=True)
    ]


@post("/keys", summary="Get a key", security=[{}])
async def make_key() -> Key:
    """Send it as `Authorization: Bearer KEY`. It opens every seat that you take with it."""
    return Key(new_key())


@post("/permits", summary="Give the server's passphrase")
async def make_permit(request: HttpRequest, data: JSONBody[Passphrase]) -> Response[Permit]:
    """Send the permit as `X-Permit`, with the same key, to open or import a table."""
    permit, cookie = await grant_permit(request, visitor_of(request), data.passphrase)
    return Response(Permit(permit), cookies=[] if "authorization" in request.headers else [cookie])


@get("/tables", summary="List your tables")
async def list_tables(request: HttpRequest) -> list[MyTable]:
    """Those that await your move come first."""
    visitor = visitor_of(request)
    return my_tables(await own_listings(request, visitor), visitor)


@post("/tables", summary="Open a table")
async def create_table(request: HttpRequest, data: JSONBody[NewTable]) -> Opened:
    check_offered(request, rules_of(data.game).name)
    check_permit(request, visitor := visitor_of(request))
    async with opening_a_table(request, visitor):
        return await add_table(request, open_table(data, visitor))


@get("/tables/{code:str}", summary="See a table", fresh=True)
async def see_table(visit: AtTable, since: Since = 0) -> Snapshot:
    """The WebSocket at this path plus `/live` sends the same, at once and after each change."""
    return await visit.live.snapshot(visit.visitor, since)


@post("/tables/{code:str}/actions", summary="Act at a table", status_code=200)
async def act(request: HttpRequest, code: FromPath[str], data: JSONBody[AnyAction]) -> Outcome:
    """It is on disk by the time that this answers. A refusal changes nothing."""
    is_claim = isinstance(data, Claim)
    live, visitor = await enter(request, code, visitor_of(request), has_seat_link=is_claim)
    if isinstance(data, Claim) and is_removed(request, data.key):  # its hash is still in the seat
        raise NotAllowed("That key was a removed device's, so it no longer opens a seat.")
    if isinstance(data, Rematch):
        return await service_of(request).rematch(live, visitor, opening_a_table(request, visitor))
    return await live.act(visitor, data)


@get("/tables/{code:str}/record", summary="Download the record")
async def record(request: HttpRequest, code: FromPath[str]) -> Response[dict[str, Any]]:
    """The record of a game with secrets stays closed until the game is over."""
    service = service_of(request)
    try:
        live, visitor = await enter(request, code, visitor_of(request), fresh=True)
    except BrokenTable:
        saved = await service.saved(code, visitor_of(request))
        check_offered(request, saved.listing.game)
        return _record_file(await service.background.call(saved.export), saved.listing.game)

    def read(table: Table[Any]) -> Response[Any]:
        check_admitted(table, visitor)
        check_record_is_open(table.game)
        text = policy_at(table).record_for(table.setup.player_for(visitor))
        return _record_file(text, _title_of(table.game), table.setup.branch)

    return await live.read(read, in_background=True)


@post("/tables/{code:str}/record/with-unsent", include_in_schema=False, status_code=200)
async def record_with_unsent(
    request: HttpRequest, code: FromPath[str], data: JSONBody[list[Unsent]]
) -> Response[Any]:
    game, branch, headers = await completed(request, code, data)
    file = await service_of(request).background.call(
        lambda: _record_file(game.record(), _title_of(game), branch)
    )
    file.headers.update(headers)
    return file


def _title_of(game: Game[Any]) -> str:
    return page_for(game.name).title_of(game)


def _record_file(text: str, title: str, branch: str = "") -> Response[Any]:
    headers = attachment(title, "-record.json", branch)
    return Response(text.encode(), media_type=MediaType.JSON, headers=headers)


@delete("/tables/{code:str}", summary="Delete a table that is yours alone")
async def delete_table(request: HttpRequest, code: FromPath[str], erase: Erase = False) -> None:
    """Unless it is erased, it can be brought back for 30 days."""
    service = service_of(request)
    await (service.erase if erase else service.delete)(code, visitor_of(request))


@get("/deleted-tables", summary="List your deleted tables")
async def list_deleted_tables(request: HttpRequest) -> list[MyDeletedTable]:
    """The most recently deleted come first."""
    return await my_deleted_tables(request, visitor_of(request))


@post("/tables/{code:str}/bring-back", summary="Bring back a deleted table", status_code=204)
async def bring_back_table(request: HttpRequest, code: FromPath[str]) -> None:
    """It has its old address and links. One that is back already is left as it is."""
    await service_of(request).bring_back(code, visitor_of(request))


@post("/qr", summary="Draw a link as a QR code", status_code=200, security=[{}])
async def draw_qr(request: HttpRequest, data: JSONBody[Link]) -> Picture:
    """The answer is a `data:` URL. It is a POST so that a seat link stays out of logs."""
    access_of(request).allowances.qr_codes.spend(caller_of(request))
    return Picture(await service_of(request).background.call(lambda: qr_code(data.url)))


async def add_table(connection: Connection, table: Table[Any]) -> Opened:
    code = await service_of(connection).add(table)
    _log.info("%s opened game %d (%s).", caller_of(connection).address, table.id, table.game.name)
    root = site_of(connection).share_url(connection.headers.get("host", ""))
    return Opened(code, f"{root}/t/{code}")


API = (
    make_key,
    make_permit,
    list_tables,
    create_table,
    see_table,
    act,
    record,
    record_with_unsent,
    delete_table,
    list_deleted_tables,
    bring_back_table,
    draw_qr,
)
