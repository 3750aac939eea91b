"""Saving a visitor's tables and profile as one file, and opening such a file or a story's own."""

import asyncio
import contextlib
import datetime
import time
from collections import Counter
from collections.abc import AsyncIterator
from functools import partial
from weakref import WeakValueDictionary

from litestar import MediaType, Response, get, post
from litestar.params import JSONBody
from msgspec import Struct, field

from witchtable.core import limits
from witchtable.core.entries import entry_json
from witchtable.core.errors import BadFile, WitchtableError
from witchtable.core.profile import profile_in_file
from witchtable.storage.errors import NoSuchTable, StoreError
from witchtable.tables.backup_file import (
    FILES_OF_GAMES,
    BackupWriter,
    contents_of,
    read_copy,
    times_played,
)
from witchtable.tables.errors import BrokenTable
from witchtable.tables.keys import Visitor
from witchtable.tables.restoring import Outcome, Restorer, is_closed
from witchtable.tables.saved import SavedTable
from witchtable.tables.seating import own_hash
from witchtable.tables.unsent import Unsent, add_unsent
from witchtable.web.access.meters import TooMany
from witchtable.web.admission import check_permit, opening_a_table
from witchtable.web.api import HttpRequest, own_listings
from witchtable.web.downloads import attachment
from witchtable.web.games import check_offered
from witchtable.web.problems import Busy
from witchtable.web.profiles import add_to_profile, profile_of
from witchtable.web.unsent import LEFT_OUT
from witchtable.web.uploads import in_turn, one_upload, read_upload
from witchtable.web.visitors import access_of, caller_of, service_of, site_of, visitor_of

_LEFT_OUT = ("closed", "too-large", "too-large-stories")

# One file at a time for each key, or two tabs could both find that a table is not here yet.
_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


class Report(Struct):
    is_backup: bool
    failures: list[str]
    has_profile: bool
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    codes: list[str] = field(default_factory=list)
    contested: int = 0
    """How many notes now have versions to choose among."""


@get("/backup", include_in_schema=False)
async def save_everything(request: HttpRequest) -> Response[bytes]:
    return await _everything(request, [])


@post("/backup/with-unsent", include_in_schema=False, status_code=200)
async def save_with_unsent(request: HttpRequest, data: JSONBody[list[Unsent]]) -> Response[bytes]:
    return await _everything(request, data)


async def _everything(request: HttpRequest, unsent: list[Unsent]) -> Response[bytes]:
    """Its headers count the tables that it holds, and those that were left out."""
    service, site, visitor = service_of(request), site_of(request), visitor_of(request)
    listings, profile = await own_listings(request, visitor), await profile_of(request)
    writer, counts = BackupWriter(visitor, profile), dict.fromkeys(_LEFT_OUT, 0)
    left_out = 0
    async with _turn_of(request):
        # What people wrote comes first, in case there is not room for everything.
        for listing in sorted(listings, key=lambda each: each.has_secrets):
            with contextlib.suppress(NoSuchTable):
                saved = SavedTable(await service.store.read(listing.id))
                if saved.listing.code != listing.code:  # an operator's restore came in between
                    continue
                if own := [each for each in unsent if each.code == listing.code]:
                    complete = partial(_complete, saved, visitor, own)
                    left_out += await in_turn(request, complete)
                is_alone = site.on_device and not listing.setup.house_rules.room
                if is_closed(saved.listing) and not is_alone:
                    counts["closed"] += 1
                elif not await service.background.call(partial(writer.add, saved)):
                    counts["too-large"] += 1
                    counts["too-large-stories"] += not listing.has_secrets
        body = await service.background.call(writer.file)
    counts["saved"] = len(writer.tables)
    headers = {f"x-tables-{name}": str(count) for name, count in counts.items()}
    headers[LEFT_OUT] = str(left_out)
    headers["x-profiles-saved"] = str(int(bool(profile)))
    headers |= attachment(f"witchtable {datetime.date.today()}", "-backup.json")
    return Response(body, media_type=MediaType.JSON, headers=headers)


def _complete(saved: SavedTable, visitor: Visitor, unsent: list[Unsent]) -> int:
    try:
        left_out = add_unsent(copy := saved.table(), visitor, unsent)
    except BrokenTable:
        return len(unsent)
    saved.entries = list(map(entry_json, copy.game.entries()))
    return left_out


@post("/backup", include_in_schema=False, status_code=200, request_max_body_size=None)
async def open_file(request: HttpRequest) -> Report:
    check_permit(request, visitor := visitor_of(request))
    own_hash(visitor)
    tables, is_backup, profile = await read_upload(
        request, limits.LARGEST_BACKUP, contents_of, *FILES_OF_GAMES
    )
    failures: list[str] = []
    report = Report(is_backup, failures, await _restore_profile(request, profile, failures))
    times = times_played(tables, time.time())
    async with _turn_of(request):
        restorer = Restorer(
            service_of(request), visitor, site_of(request).on_device, partial(_counted, request)
        )
        await restorer.begin()
        for place in range(len(tables)):
            try:
                copy = await in_turn(
                    request,
                    partial(read_copy, tables[place], visitor, times[place] if is_backup else None),
                )
                check_offered(request, copy.game.name)
                done = await restorer.restore(copy)
                report.codes.append(done.code)
                report.outcomes[done.outcome] += 1
                report.contested += done.contested
            except StoreError:
                if not report.codes:
                    raise
                _stop(report, place, len(tables), "There was a fault in saving.")
                break
            except WitchtableError as error:
                if not is_backup:
                    raise
                if isinstance(error, TooMany | Busy):
                    _stop(report, place, len(tables), str(error))
                    break
                report.failures.append(f"Game {place + 1} in the file was not restored. {error}")
    return report


async def _restore_profile(request: HttpRequest, raw: object, failures: list[str]) -> bool:
    """Whether there was one, and it was restored. One that cannot be must not cost the games."""
    if raw is None:
        return False
    try:
        profile = await in_turn(request, partial(profile_in_file, raw))
        if profile:
            await add_to_profile(request, [profile.text()])
    except (BadFile, TooMany) as error:
        failures.append(f"The settings and progress in the file were not restored. {error}")
        return False
    return bool(profile)


def _stop(report: Report, place: int, count: int, why: str) -> None:
    rest = "Restore the same file again for the rest: nothing will be doubled."
    report.failures.append(f"It stopped after {place:,} of {count:,}. {why} {rest}")


@contextlib.asynccontextmanager
async def _turn_of(request: HttpRequest) -> AsyncIterator[None]:
    """A whole file is in memory meanwhile, so it counts as an upload in hand."""
    with one_upload(request):
        async with _turns.setdefault(visitor_of(request).key_hash or "", asyncio.Lock()):
            yield


@contextlib.asynccontextmanager
async def _counted(request: HttpRequest, entries: int, opens_a_table: bool) -> AsyncIterator[None]:
    """The limits protect a server from its visitors, so its owner restores all that they have."""
    if (visitor := visitor_of(request)).local:
        yield
        return
    opening = opening_a_table(request, visitor)
    async with opening if opens_a_table else contextlib.nullcontext():
        access_of(request).allowances.uploaded_moves.spend(caller_of(request), entries)
        yield


BACKUP = (save_everything, save_with_unsent, open_file)
