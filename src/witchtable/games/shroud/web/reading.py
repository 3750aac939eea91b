"""The pages that are only for reading: a story set like a book, and an entry's appearances."""

from functools import cache
from pathlib import Path

from litestar import Response, get
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from witchtable.core.catalogue import load
from witchtable.games.shroud.exports.book import Book, book_of
from witchtable.games.shroud.journal.appearances import appearances
from witchtable.games.shroud.journal.moments import Timeline
from witchtable.games.shroud.journal.story import story_of
from witchtable.games.shroud.table.long_reads import read_story, scan_story
from witchtable.tables.errors import StaleMove
from witchtable.web.api import HttpRequest
from witchtable.web.drawing.rendering import browser_key, page, templates
from witchtable.web.games import AtTable, enter
from witchtable.web.visitors import browser_visitor, service_of, site_of

EXAMPLE = Path(__file__).with_name("static") / "example.json"


@get("/t/{code:str}/read")
async def book(request: HttpRequest, code: FromPath[str]) -> Response[str]:
    visit = await enter(request, code, browser_visitor(request, browser_key(request)), fresh=True)
    return await _set(request, await read_story(*visit, book_of), code)


@get("/example/shroud")
async def example(request: HttpRequest) -> Response[str]:
    if "shroud" not in site_of(request).games:
        raise NotFoundException
    return await _set(request, _example(), None)


@cache
def _example() -> Book:
    return book_of(load(EXAMPLE))


async def _set(request: HttpRequest, story: Book, code: str | None) -> Response[str]:
    background = service_of(request).background
    return await background.call(lambda: page(request, "shroud/book.html", story=story, code=code))


@get("/tables/{code:str}/subjects/{place:int}", include_in_schema=False)
async def subject(request: HttpRequest, visit: AtTable, place: FromPath[int]) -> dict[str, str]:
    template = templates(site_of(request)).get_template("shroud/subject.html")

    def draw(timeline: Timeline) -> str:
        if place not in (story := story_of(timeline)).subjects:
            raise StaleMove("That has been deleted from the story's lists.")
        found = list(appearances(timeline, story, place))
        return template.render(subject=story.subjects[place], appearances=found)

    return {"html": await scan_story(*visit, draw)}
