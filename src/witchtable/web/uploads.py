"""Taking in a file, so that no upload, however slow, large or hostile, holds up a table."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Iterator
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar

from litestar import Request

from witchtable.core import limits
from witchtable.core.file_kinds import HEAD, Kind
from witchtable.core.files import too_large
from witchtable.core.game import Game
from witchtable.tables.background import Background
from witchtable.web.problems import Busy, TooLarge
from witchtable.web.visitors import access_of, caller_of

T = TypeVar("T")

_log = logging.getLogger(__name__)


class UploadQueue:
    """Files are read one at a time, in the background."""

    def __init__(self, background: Background) -> None:
        self._background, self._turn = background, asyncio.Lock()
        self._in_hand = 0

    async def run(self, job: Callable[[], T]) -> T:
        if self._in_hand >= limits.MOST_UPLOADS_IN_HAND:
            raise Busy("The server is busy reading other files. Try again in a few seconds.")
        self._in_hand += 1
        try:
            async with self._turn:
                return await self._background.call(job)
        finally:
            self._in_hand -= 1


async def in_turn(request: Request[Any, Any, Any], job: Callable[[], T]) -> T:
    queue: UploadQueue = request.app.state.uploads
    return await queue.run(job)


async def read_upload(
    request: Request[Any, Any, Any], largest: int, read: Callable[[bytes], T], *wanted: Kind
) -> T:
    """What `read` makes of the request's body. Its route needs `request_max_body_size=None`."""
    allowances, caller = access_of(request).allowances, caller_of(request)
    # Any that some route would take is begun on, so that the refusal can say what it is.
    if (request.content_length or 0) > max(largest, limits.LARGEST_RECORD):
        raise TooLarge(too_large(b"", largest, *wanted))
    with one_upload(request):
        allowances.uploads.spend(caller)
        # It joins the queue only once it has all arrived, so a slow sender holds no place there.
        with _spool() as spool:
            async for piece in request.stream():
                spool.write(piece)
                if spool.tell() > largest:
                    spool.seek(0)
                    raise TooLarge(too_large(spool.read(HEAD), largest, *wanted))
            spool.seek(0)
            return await in_turn(request, lambda: read(spool.read()))


@contextlib.contextmanager
def one_upload(request: Request[Any, Any, Any]) -> Iterator[None]:
    """Counts against the uploads that one visitor may have in hand."""
    uploading, caller = access_of(request).allowances.uploading, caller_of(request)
    uploading.take(caller)
    try:
        yield
    finally:
        uploading.give_back(caller)


def count_moves(request: Request[Any, Any, Any], game: Game[Any]) -> None:
    """A small file can make a game that takes far more memory, so its moves are counted too."""
    access_of(request).allowances.uploaded_moves.spend(caller_of(request), game.position)


@contextlib.contextmanager
def _spool() -> Iterator[IO[bytes]]:
    try:
        with SpooledTemporaryFile(limits.MEGABYTE) as spool:
            yield spool
    except OSError as error:
        _log.error("An upload could not be kept in the temporary folder: %s", error)
        raise Busy("The server has no room for that file just now.") from None
