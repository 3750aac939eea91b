"""The parts of the JSON API that are only for stories."""

import asyncio
from typing import Annotated

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery, QueryParameter

from witchtable.core.records import LARGEST_RECORD
from witchtable.shroud.exports import Format, export
from witchtable.shroud.search import Hit, search
from witchtable.tables.opening import import_story
from witchtable.web.api import REFUSALS, Asking, Opened, opened
from witchtable.web.art import oracle_svg
from witchtable.web.games import check_offered, enter
from witchtable.web.visitors import hall_of, visitor_of

_FILES: dict[Format, tuple[str, str]] = {
    "markdown": ("story.md", "text/markdown"),
    "html": ("story.html", "text/html"),
    "lonelog": ("story.lonelog.md", "text/markdown"),
}


@post(
    "/stories", summary="Import a story", request_max_body_size=LARGEST_RECORD, responses=REFUSALS
)
async def import_record(request: Asking) -> Opened:
    """The body is a record. You get every seat, and can free those that are not yours."""
    check_offered(request, "shroud")
    visitor = visitor_of(request)
    table = await asyncio.to_thread(import_story, await request.body(), visitor)
    return opened(request, await hall_of(request).add(table))


@get("/tables/{code:str}/search", summary="Search a story", responses=REFUSALS)
async def search_story(
    request: Asking, code: FromPath[str], q: Annotated[str, QueryParameter(max_length=200)]
) -> list[Hit]:
    host, visitor = await enter(request, code, visitor_of(request))
    async with host.reading_story(visitor) as game:
        return await asyncio.to_thread(search, game.timeline(), q)


@get("/tables/{code:str}/export", summary="Export a story", responses=REFUSALS)
async def export_story(
    request: Asking,
    code: FromPath[str],
    form: Annotated[Format, QueryParameter(name="as")],
    fiction_only: FromQuery[bool] = False,
) -> Response[str]:
    host, visitor = await enter(request, code, visitor_of(request), fresh=True)
    async with host.reading_story(visitor) as game:
        text = await asyncio.to_thread(
            export, game, form, fiction_only=fiction_only, art=oracle_svg
        )
    name, media_type = _FILES[form]
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(text, media_type=media_type, headers=headers)


STORY_API = (import_record, search_story, export_story)
