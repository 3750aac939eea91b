"""What the page asks for when a player looks closer: inspecting, and stepping back."""

from typing import Any

from litestar import get
from litestar.params import FromQuery

from witchtable.games.covens.knowledge.rounds import Round, round_of
from witchtable.games.covens.rules.view import View
from witchtable.games.covens.table.people import names_at
from witchtable.games.covens.web.inspection import Inspection, inspection_of
from witchtable.games.covens.web.look_back import steps_of
from witchtable.tables.errors import NotAllowed
from witchtable.tables.snapshot import Snapshot
from witchtable.web.api import HttpRequest
from witchtable.web.drawing.rendering import templates
from witchtable.web.games import AtTable
from witchtable.web.visitors import site_of


@get("/tables/{code:str}/inspection", include_in_schema=False)
async def inspection(visit: AtTable, seat: FromQuery[int | None] = None) -> Inspection:
    table = await _as_on_the_page(visit, seat)
    now, view = _remembered(table)
    names = names_at(table.seats)
    return await visit.live.background.call(lambda: inspection_of(now, view, names))


@get("/tables/{code:str}/steps", include_in_schema=False)
async def steps(
    request: HttpRequest, visit: AtTable, seat: FromQuery[int | None] = None
) -> list[dict[str, Any]]:
    table = await _as_on_the_page(visit, seat)
    now, view = _remembered(table)
    macros: Any = templates(site_of(request)).get_template("covens/board.html").module

    def draw() -> list[dict[str, Any]]:
        each = steps_of(now, view, table.seats)
        return [it._asdict() | {"board": str(macros.board(it.board.places()))} for it in each]

    return await visit.live.background.call(draw)


async def _as_on_the_page(visit: AtTable, seat: int | None) -> Snapshot:
    """A shared device's secrets go only to the page that shows its holder's `seat`."""
    table = await visit.live.snapshot(visit.visitor)
    if table.sharing and seat not in table.own_seats:
        return await visit.live.snapshot(visit.visitor, covered=True)
    return table


def _remembered(table: Snapshot) -> tuple[Round, View]:
    """The round as the visitor has seen it. It is read from their snapshot, so it leaks nothing."""
    view = table.sights[0].view if table.sights else None
    if not isinstance(view, View) or table.gathering or table.over:
        raise NotAllowed("There is no round of cards in play at this table.")
    if table.settings.hide_history:
        raise NotAllowed("This table hides its history.")
    return round_of([line.event for line in table.history]), view


CLOSER_API = (inspection, steps)
