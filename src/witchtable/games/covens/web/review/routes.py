"""The review page, and its part of the JSON API."""

from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Annotated, Any

from litestar import Litestar, Response, get, post
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec.structs import replace

from witchtable.core import limits
from witchtable.core.catalogue import loads
from witchtable.core.file_kinds import RECORD
from witchtable.core.game import Game
from witchtable.core.records import check_moves, parse_record
from witchtable.core.rules import SPECTATOR
from witchtable.games.covens.advice.review import check_reviewable
from witchtable.games.covens.advice.review.story import Story, loser_to_tell
from witchtable.games.covens.bots.levels import DEFAULT_LEVEL, levels
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.seats import side_of
from witchtable.games.covens.rules.state import Side
from witchtable.games.covens.rules.view import View
from witchtable.games.covens.table.setup import CovensSetup, setup_of
from witchtable.games.covens.web.review import drawing
from witchtable.games.covens.web.review.cast import Cast
from witchtable.games.covens.web.review.moments import Moments
from witchtable.games.covens.web.review.new_tables import PlayOn, keep_for_review, play_on
from witchtable.games.covens.web.review.queue import Analysis, ReviewQueue
from witchtable.tables.errors import NotAllowed
from witchtable.tables.keys import Visitor
from witchtable.tables.live import LiveTable
from witchtable.web.admission import check_permit, opening_a_table
from witchtable.web.api import HttpRequest, Opened, add_table
from witchtable.web.drawing.rendering import browser_key, page
from witchtable.web.games import AtTable, check_offered, enter
from witchtable.web.uploads import count_moves, read_upload
from witchtable.web.visitors import browser_visitor, caller_of, site_of, visitor_of

Count = Annotated[int, QueryParameter(ge=0)]
Eyes = Annotated[int | None, QueryParameter()]
ToldFor = Annotated[Side | None, QueryParameter()]


async def _open_game(live: LiveTable) -> tuple[Game[View], CovensSetup]:
    """The one way in to a review. Such a game takes no more moves, so it needs no lock."""
    async with live.reading() as table:
        if table.game.name == COVENS.name and not (table.game.over or table.setup.uploaded):
            raise NotAllowed("A game can be reviewed once it is over. Until then it has secrets.")
        check_reviewable(table.game)
        return table.game, setup_of(table)


def _own_seats(setup: CovensSetup, visitor: Visitor) -> tuple[int, ...]:
    """An uploader and a shared device have seats, but nobody knows which was the reader's."""
    player = setup.player_for(visitor)
    return player.seats if player and not (setup.uploaded or setup.sharing) else ()


def _cast(game: Game[View], setup: CovensSetup, visitor: Visitor) -> Cast:
    """As at the table, nobody is "you" to a player of several seats."""
    seats = _own_seats(setup, visitor)
    return Cast(game, None if setup.uploaded else setup, seats[0] if len(seats) == 1 else SPECTATOR)


def _side_for(seats: tuple[int, ...], wanted: Side | None) -> Side:
    return wanted or (side_of(seats[0]) if seats else "towns")


def reviewing(app: Litestar) -> AbstractAsyncContextManager[None]:
    queue = app.state.reviews = ReviewQueue(
        app.state.access.allowances, app.state.service.background
    )
    return queue.running()


def _queue(request: HttpRequest) -> ReviewQueue:
    queue: ReviewQueue = request.app.state.reviews
    return queue


async def _analysis(request: HttpRequest, live: LiveTable) -> Analysis:
    game, setup = await _open_game(live)
    code = setup.hosting.watch_code or request.path_params["code"]
    return _queue(request).ask(code, game, caller_of(request))


@get("/t/{code:str}/review", include_in_schema=False)
async def review_page(
    request: HttpRequest,
    code: FromPath[str],
    at: Count = 1,
    eyes: Eyes = None,
    side: ToldFor = None,
) -> Response[str]:
    site, visitor = site_of(request), browser_visitor(request, browser_key(request))
    visit = await enter(request, code, visitor, fresh=True)
    game, setup = await _open_game(visit.live)
    root = site.share_url(request.headers.get("host", ""), setup.house_rules.room)

    def drawn() -> Response[str]:
        moments = Moments(_cast(game, setup, visit.visitor), eyes)
        number = moments.number_at(at)
        return page(
            request,
            "covens/review/page.html",
            code=code,
            link=f"{root}/t/{setup.hosting.watch_code or code}/review",
            setup=setup,
            player=setup.player_for(visitor),
            side=_side_for(_own_seats(setup, visit.visitor), side),
            moments=moments,
            has_takeaway=loser_to_tell(game, moments.cast.reader) is not None,
            names=moments.cast.names_at(game.position),
            seats=moments.cast.seats_at(game.position),
            number=number,
            regions=drawing.frames(site, moments, range(number, number + 1))[0].regions,
            steps=drawing.step_list(site, moments),
            frames_at_once=drawing.FRAMES_AT_ONCE,
            levels=levels(),
            default_level=DEFAULT_LEVEL,
        )

    return await _queue(request).aside(drawn)


@post("/reviews", summary="Upload a card game", request_max_body_size=None)
async def upload_game(request: HttpRequest) -> Opened:
    """The body is a record, finished or not. It is kept as a table that can only be reviewed."""
    check_offered(request, COVENS.name)
    check_permit(request, visitor := visitor_of(request))
    async with opening_a_table(request, visitor):
        game = await read_upload(request, limits.LARGEST_RECORD, _reviewable, RECORD)
        count_moves(request, game)
        opened = await add_table(request, keep_for_review(game, visitor))
    return replace(opened, url=f"{opened.url}/review")


def _reviewable(record: bytes) -> Game[View]:
    if record.count(b"{") > limits.MOST_REVIEWED_MOVES:  # a long game is not even replayed
        check_moves(len(parse_record(record).moves), limits.MOST_REVIEWED_MOVES)
    check_reviewable(game := loads(record))
    return game


@get("/tables/{code:str}/review", summary="Review a finished card game")
async def see_review(request: HttpRequest, visit: AtTable) -> Analysis:
    """The first request sets the work going. Ask again until `review` is not null."""
    return await _analysis(request, visit.live)


@post("/tables/{code:str}/play-on", summary="Play on from a reviewed game")
async def play_on_from(request: HttpRequest, code: FromPath[str], data: JSONBody[PlayOn]) -> Opened:
    """Opens a new table at that position, against bots. Cards are drawn afresh from there."""
    check_permit(request, visitor := visitor_of(request))
    game, _ = await _open_game((await enter(request, code, visitor)).live)
    async with opening_a_table(request, visitor):
        table = await _queue(request).aside(partial(play_on, game, data, visitor))
        count_moves(request, table.game)
        return await add_table(request, table)


# The rest answer with the page's own HTML, so they are no part of the API's promise.


@get("/tables/{code:str}/review/frames", include_in_schema=False)
async def see_frames(
    request: HttpRequest, visit: AtTable, first: Count = 0, eyes: Eyes = None
) -> list[drawing.Frame]:
    cast = _cast(*await _open_game(visit.live), visit.visitor)
    site, numbers = site_of(request), range(first, first + drawing.FRAMES_AT_ONCE)
    return await _queue(request).aside(lambda: drawing.frames(site, Moments(cast, eyes), numbers))


@get("/tables/{code:str}/review/steps", include_in_schema=False)
async def see_steps(request: HttpRequest, visit: AtTable, eyes: Eyes = None) -> dict[str, str]:
    cast, site = _cast(*await _open_game(visit.live), visit.visitor), site_of(request)
    return {
        "steps": await _queue(request).aside(lambda: drawing.step_list(site, Moments(cast, eyes)))
    }


@get("/tables/{code:str}/review/findings", include_in_schema=False)
async def see_findings(
    request: HttpRequest, visit: AtTable, side: ToldFor = None
) -> dict[str, Any]:
    analysis, found = await _analysis(request, visit.live), None
    if review := analysis.review:
        game, setup = await _open_game(visit.live)
        told_for = _side_for(_own_seats(setup, visit.visitor), side)
        story = partial(Story, review, game, told_for, _cast(game, setup, visit.visitor).names_at)
        found = await _queue(request).aside(lambda: drawing.findings(site_of(request), story()))
    return {"progress": analysis.progress, "ahead": analysis.ahead, "findings": found}


REVIEW_API = (upload_game, see_review, play_on_from, see_frames, see_steps, see_findings)
