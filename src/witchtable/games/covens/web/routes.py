"""The parts of the JSON API that are only for Curses & Covens."""

from typing import Annotated, Any

from litestar import get, post
from litestar.params import FromQuery, JSONBody, QueryParameter

from witchtable.core import limits
from witchtable.core.file_kinds import SPELL_FILE
from witchtable.core.game import Sight
from witchtable.games.covens.advice.hints import Hint
from witchtable.games.covens.advice.odds import TownOdds
from witchtable.games.covens.rules.spell_file import SpellFile, parse_spells, spell_file_text
from witchtable.games.covens.rules.view import View
from witchtable.games.covens.table.bot_jobs import hint_job, odds_job, offers_hints
from witchtable.games.covens.table.people import names_at
from witchtable.games.covens.table.recap import missed_by
from witchtable.games.covens.table.setup import setup_of
from witchtable.games.covens.web.closer_routes import CLOSER_API
from witchtable.games.covens.web.forum import Forum, forum_text, round_text
from witchtable.games.covens.web.puzzle_routes import PUZZLE_PAGES
from witchtable.games.covens.web.review.routes import REVIEW_API, review_page, reviewing
from witchtable.tables.acting import player_at
from witchtable.tables.errors import NotAllowed, StaleMove
from witchtable.tables.policy import policy_at
from witchtable.tables.seating import note_help
from witchtable.tables.seeing import seats_for
from witchtable.web.api import HttpRequest
from witchtable.web.games import AtTable, Routes
from witchtable.web.uploads import read_upload
from witchtable.web.visitors import access_of, caller_of


@get("/tables/{code:str}/hint", summary="Get a hint, in a game against bots")
async def hint(request: HttpRequest, visit: AtTable, seat: FromQuery[int]) -> Hint:
    """What `cunning` would do in that seat of yours, knowing only what you may know."""
    sight = await _sight_to_help(request, visit, seat)
    async with visit.live.reading() as table:
        player = player_at(table, visit.visitor)
        own = policy_at(table).seats_of(player).shown
        names = names_at(seats_for(table, player, own, visit.live.presence.here))
    return await visit.live.background.compute(hint_job(sight, names))


@get("/tables/{code:str}/odds", summary="Get the odds, in a game against bots")
async def odds(request: HttpRequest, visit: AtTable, seat: FromQuery[int]) -> list[TownOdds]:
    """How `cunning` would rate each hand from that seat of yours. It counts as a hint."""
    async with visit.live.reading() as table:
        if setup_of(table).preferences.hide_history:
            raise NotAllowed("A table that hides its history gives no odds.")
    return await visit.live.background.compute(odds_job(await _sight_to_help(request, visit, seat)))


async def _sight_to_help(request: HttpRequest, visit: AtTable, seat: int) -> Sight[View]:
    access_of(request).allowances.hints.spend(caller_of(request))
    async with visit.live.changing() as table:
        if seat not in player_at(table, visit.visitor).seats:
            raise NotAllowed("You can ask for a hint only for your own seat.")
        if not offers_hints(table, seat):
            raise NotAllowed("There are hints only in a card game against bots.")
        sight = table.game.sight(seat)
        if seat not in policy_at(table).awaited() or not sight.moves:
            raise StaleMove("You have no move to make just now.")
        note_help(table, seat)
    return sight


@get("/tables/{code:str}/text", summary="A finished game as text for a forum")
async def text(
    visit: AtTable, forum: Annotated[Forum, QueryParameter(name="as")] = "markdown"
) -> str:
    """`markdown` suits Reddit and Discord, and `bgg` suits BoardGameGeek."""
    async with visit.live.reading() as table:
        return forum_text(table, forum)


@get("/tables/{code:str}/round", summary="This round as text for a forum")
async def round_so_far(
    visit: AtTable, forum: Annotated[Forum, QueryParameter(name="as")] = "markdown"
) -> str:
    """It holds only what every seat has seen."""
    async with visit.live.reading() as table:
        return round_text(table, forum)


@get("/tables/{code:str}/missed", include_in_schema=False)
async def missed(visit: AtTable) -> list[str]:
    async with visit.live.reading() as table:
        return [told.text for told in missed_by(table, player_at(table, visit.visitor))]


@post(
    "/spells",
    summary="Read a spell file",
    status_code=200,
    request_max_body_size=None,
    security=[{}],
)
async def read_spells(request: HttpRequest) -> list[dict[str, Any]]:
    """The body is a TOML spell file, and the answer can be a new table's `spells` option."""
    return await read_upload(request, limits.LARGEST_SPELL_FILE, parse_spells, SPELL_FILE)


@post("/spells/file", status_code=200, include_in_schema=False)
async def write_spells(data: JSONBody[SpellFile]) -> dict[str, str]:
    return {"text": spell_file_text(data)}


ROUTES = Routes(
    api=(
        hint,
        odds,
        text,
        round_so_far,
        missed,
        read_spells,
        write_spells,
        *CLOSER_API,
        *REVIEW_API,
    ),
    pages=(review_page, *PUZZLE_PAGES),
    lifespan=(reviewing,),
)
