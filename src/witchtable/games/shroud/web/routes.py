"""The parts of the JSON API that are only for stories."""

import random
from functools import partial
from typing import Annotated, Any, Literal

from litestar import Response, get, post
from litestar.openapi.spec import Operation
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter

from witchtable.core import limits
from witchtable.core.file_kinds import RECORD
from witchtable.core.game import Game
from witchtable.core.records import check_can_be_read_back, check_moves, parse_record
from witchtable.games.shroud.exports import export, export_folder
from witchtable.games.shroud.exports.manuscript import title_of
from witchtable.games.shroud.journal.offers import Offers, offers_for
from witchtable.games.shroud.journal.search import Hit, search
from witchtable.games.shroud.journal.strangers import Suggestions, suggestions_for
from witchtable.games.shroud.rules.oracle import Code, Drawn
from witchtable.games.shroud.table.long_reads import outline_of, read_copy, read_story, scan_story
from witchtable.games.shroud.table.new_stories import import_story, open_together
from witchtable.games.shroud.web import reading
from witchtable.games.shroud.web.art import oracle_svg
from witchtable.tables.actions import NewTable
from witchtable.tables.keys import Visitor
from witchtable.tables.table import Table
from witchtable.tables.unsent import Unsent
from witchtable.web.admission import check_permit, opening_a_table
from witchtable.web.api import HttpRequest, Opened, add_table
from witchtable.web.downloads import attachment
from witchtable.web.games import AtTable, Routes, check_offered
from witchtable.web.unsent import completed
from witchtable.web.uploads import count_moves, read_upload
from witchtable.web.visitors import service_of, visitor_of

_Form = Literal["markdown", "html", "lonelog", "obsidian"]
_FILES: dict[_Form, tuple[str, str]] = {
    "markdown": ("md", "text/markdown"),
    "html": ("html", "text/html"),
    "lonelog": ("lonelog.md", "text/markdown"),
    "obsidian": ("zip", "application/zip"),
}


class _Export(Operation):
    """Litestar describes one media type for an answer, and an export has several."""

    def to_schema(self) -> dict[str, Any]:
        described = super().to_schema()
        texts = {kind: {"schema": {"type": "string"}} for _, kind in _FILES.values()}
        described["responses"]["200"]["content"] = texts
        return described


@post("/stories", summary="Import a story", request_max_body_size=None)
async def import_record(request: HttpRequest) -> Opened:
    """The body is a record. You get every seat, and can free those that are not yours."""
    check_offered(request, "shroud")
    check_permit(request, visitor := visitor_of(request))
    async with opening_a_table(request, visitor):
        table = await read_upload(
            request, limits.LARGEST_RECORD, partial(_imported, visitor), RECORD
        )
        count_moves(request, table.game)
        return await add_table(request, table)


@post("/stories/together", include_in_schema=False)
async def begin_together(request: HttpRequest, data: JSONBody[NewTable]) -> Opened:
    check_offered(request, "shroud")
    check_permit(request, visitor := visitor_of(request))
    async with opening_a_table(request, visitor):
        return await add_table(request, open_together(data, visitor))


def _imported(visitor: Visitor, record: bytes) -> Table[Any]:
    if record.count(b"{") > limits.MOST_STORY_MOVES:  # or else it cannot have too many
        check_moves(len(parse_record(record).moves), limits.MOST_STORY_MOVES)
    table = import_story(record, visitor)
    check_can_be_read_back(table.game.record())
    return table


@get("/tables/{code:str}/names", summary="Find a story's entries by name")
async def offer_names(
    visit: AtTable, q: Annotated[str, QueryParameter(max_length=limits.LONGEST_NAME)] = ""
) -> Offers:
    """For an editor to offer after `[[`. Other names count, and accents and capitals do not."""
    return offers_for(await outline_of(*visit), q)


@get("/tables/{code:str}/someone-new", include_in_schema=False)
async def suggest_someone(
    visit: AtTable,
    card: FromQuery[Code],
    is_reversed: Annotated[bool, QueryParameter(name="reversed")] = False,
) -> Suggestions:
    story = await outline_of(*visit)
    async with visit[0].reading() as table:
        known = [witch.name or "" for witch in table.game.view(0).witches]
    known += (name for name, _ in story.names.spellings)
    return suggestions_for(Drawn(card, is_reversed), known, story.left_out, random.Random())


@get("/tables/{code:str}/search", summary="Search a story")
async def search_story(
    visit: AtTable, q: Annotated[str, QueryParameter(max_length=limits.LONGEST_NAME)]
) -> list[Hit]:
    return await scan_story(*visit, lambda timeline: search(timeline, q))


@get("/tables/{code:str}/export", summary="Export a story", operation_class=_Export, fresh=True)
async def export_story(
    visit: AtTable,
    form: Annotated[_Form, QueryParameter(name="as")],
    fiction_only: FromQuery[bool] = False,
) -> Response[bytes]:
    title, text = await read_story(*visit, partial(_titled_export, form, fiction_only))
    return _export_file(form, fiction_only, title, visit.live.setup.branch, text)


@post("/tables/{code:str}/export/with-unsent", include_in_schema=False, status_code=200)
async def export_with_unsent(
    request: HttpRequest,
    code: FromPath[str],
    data: JSONBody[list[Unsent]],
    form: Annotated[_Form, QueryParameter(name="as")],
    fiction_only: FromQuery[bool] = False,
) -> Response[bytes]:
    game, branch, headers = await completed(request, code, data)
    work = partial(_titled_export, form, fiction_only)
    title, text = await read_copy(service_of(request).background, game, work)
    file = _export_file(form, fiction_only, title, branch, text)
    file.headers.update(headers)
    return file


def _export_file(
    form: _Form, fiction_only: bool, title: str, branch: str, text: bytes
) -> Response[bytes]:
    suffix, media_type = _FILES[form]
    headers = attachment(title, f"{'-fiction' * fiction_only}.{suffix}", branch)
    return Response(text, media_type=media_type, headers=headers)


def _titled_export(form: _Form, fiction_only: bool, game: Game[Any]) -> tuple[str, bytes]:
    if form == "obsidian":
        return title_of(game), export_folder(game, fiction_only=fiction_only)
    return title_of(game), export(game, form, fiction_only=fiction_only, art=oracle_svg).encode()


ROUTES = Routes(
    api=(
        import_record,
        begin_together,
        offer_names,
        search_story,
        export_story,
        export_with_unsent,
        suggest_someone,
        reading.subject,
    ),
    pages=(reading.book, reading.example),
)
