"""Making a file from a copy of a table, with what a browser could not save added to it."""

from typing import Any, NamedTuple

from litestar import Request

from witchtable.core.game import Game
from witchtable.tables.saved import check_record_is_open
from witchtable.tables.unsent import Unsent, add_unsent
from witchtable.web.games import check_offered
from witchtable.web.uploads import in_turn, one_upload
from witchtable.web.visitors import service_of, visitor_of

LEFT_OUT = "x-unsent-left-out"
"""The header that counts the paragraphs for which even the file had no place."""


class Completed(NamedTuple):
    game: Game[Any]
    branch: str
    headers: dict[str, str]


async def completed(request: Request[Any, Any, Any], code: str, unsent: list[Unsent]) -> Completed:
    visitor = visitor_of(request)
    saved = await service_of(request).saved(code, visitor)
    check_offered(request, saved.listing.game)

    def complete() -> Completed:
        check_record_is_open((copy := saved.table()).game)
        left_out = add_unsent(copy, visitor, unsent)
        return Completed(copy.game, copy.setup.branch, {LEFT_OUT: str(left_out)})

    with one_upload(request):
        return await in_turn(request, complete)
