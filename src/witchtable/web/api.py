"""The JSON API. The pages use it too, so a program can do whatever they can."""

from typing import Annotated, Any

from litestar import MediaType, Request, Response, delete, get, post
from litestar.openapi import ResponseSpec
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Meta, Struct

from witchtable.covens.spell_file import LARGEST_SPELL_FILE, parse_spells
from witchtable.games import rules_of
from witchtable.tables.actions import Action, Outcome
from witchtable.tables.keys import Visitor, new_key
from witchtable.tables.opening import NewTable, open_table
from witchtable.tables.snapshot import Snapshot
from witchtable.web.covens.forum import forum_text
from witchtable.web.games import check_offered, enter
from witchtable.web.problems import Problem
from witchtable.web.rendering import qr_code
from witchtable.web.visitors import Connection, hall_of, site_of, visitor_of

Asking = Request[Any, Any, Any]
Since = Annotated[
    int, QueryParameter(ge=0, description="Leave out the history before this position.")
]

REFUSALS = {
    status: ResponseSpec(Problem, description=description, generate_examples=False)
    for status, description in {
        400: "Malformed.",
        403: "Not yours to do or see.",
        404: "No such table.",
        409: "Stale: the table has moved on.",
        410: "The stored game no longer replays.",
        422: "Against the rules.",
        503: "It could not be saved, so it was not done.",
    }.items()
}


class Key(Struct, frozen=True):
    key: str


class Link(Struct, frozen=True):
    url: Annotated[str, Meta(max_length=600)]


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


async def my_tables(connection: Connection, visitor: Visitor) -> list[MyTable]:
    found = []
    for row in await hall_of(connection).listings(visitor):
        player = row.setup.player_for(visitor)
        if player and row.game in site_of(connection).games:
            mine = any(seat in row.awaited and seat not in row.setup.bots for seat in player.seats)
            others = [other.name for other in row.setup.players if other != player]
            found.append(
                MyTable(
                    row.code,
                    row.game,
                    row.status,
                    row.over,
                    mine,
                    player.seats,
                    others,
                    row.updated,
                )
            )
    return sorted(found, key=lambda table: (not table.your_move, table.over))


@post("/keys", summary="Get a key", security=[{}])
async def make_key() -> Key:
    """Send it as `Authorization: Bearer KEY`. It opens every seat that you take with it."""
    return Key(new_key())


@get("/tables", summary="List your tables", responses=REFUSALS)
async def list_tables(request: Asking) -> list[MyTable]:
    """Those that await your move come first."""
    return await my_tables(request, visitor_of(request))


@post("/tables", summary="Open a table", responses=REFUSALS)
async def create_table(request: Asking, data: JSONBody[NewTable]) -> Opened:
    check_offered(request, rules_of(data.game).name)
    return opened(request, await hall_of(request).add(open_table(data, visitor_of(request))))


@get("/tables/{code:str}", summary="See a table", responses=REFUSALS)
async def see_table(request: Asking, code: FromPath[str], since: Since = 0) -> Snapshot:
    """The WebSocket at this path plus `/live` sends the same, at once and after each change."""
    host, visitor = await enter(request, code, visitor_of(request), fresh=True)
    return await host.snapshot(visitor, since)


@post("/tables/{code:str}/actions", summary="Act at a table", status_code=200, responses=REFUSALS)
async def act(request: Asking, code: FromPath[str], data: JSONBody[Action]) -> Outcome:
    """It is on disk by the time that this answers. A refusal changes nothing."""
    host, visitor = await enter(request, code, visitor_of(request))
    return await hall_of(request).act(host, visitor, data)


@get("/tables/{code:str}/record", summary="Download the record", responses=REFUSALS)
async def record(request: Asking, code: FromPath[str]) -> Response[dict[str, Any]]:
    """A card game's record stays closed until the game is over."""
    text = await hall_of(request).record(code, visitor_of(request))
    headers = {"content-disposition": 'attachment; filename="witchtable-record.json"'}
    return Response[Any](text.encode(), media_type=MediaType.JSON, headers=headers)


@get("/tables/{code:str}/text", summary="A finished game as text for a forum", responses=REFUSALS)
async def text(request: Asking, code: FromPath[str]) -> str:
    host, visitor = await enter(request, code, visitor_of(request))
    return forum_text(await host.snapshot(visitor))


@delete("/tables/{code:str}", summary="Delete a table that is yours alone", responses=REFUSALS)
async def delete_table(request: Asking, code: FromPath[str]) -> None:
    await hall_of(request).delete(code, visitor_of(request))


@post(
    "/spells",
    summary="Read a spell file",
    status_code=200,
    request_max_body_size=2 * LARGEST_SPELL_FILE,
    responses=REFUSALS,
)
async def read_spells(request: Asking) -> list[dict[str, Any]]:
    """The body is a TOML spell file, and the answer can be a new table's `spells` option."""
    return parse_spells(await request.body())


@post("/qr", summary="Draw a link as a QR code", status_code=200, security=[{}])
async def draw_qr(data: JSONBody[Link]) -> Link:
    """The answer is a `data:` URL. It is a POST so that a seat link stays out of logs."""
    return Link(qr_code(data.url))


def opened(connection: Connection, code: str) -> Opened:
    root = site_of(connection).share_url(connection.headers.get("host", ""))
    return Opened(code, f"{root}/t/{code}")


API = (
    make_key,
    list_tables,
    create_table,
    see_table,
    act,
    record,
    text,
    delete_table,
    read_spells,
    draw_qr,
)
