"""The queue of reviews. Each is worked out once, whoever asks, and the latest are kept."""

import asyncio
import contextlib
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from functools import partial
from itertools import takewhile
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from witchtable.core import limits
from witchtable.core.game import Game
from witchtable.core.notes import Note
from witchtable.games.covens.advice.review import Review
from witchtable.games.covens.advice.review.drafts import Draft, worked_on_from_record
from witchtable.games.covens.rules.view import View
from witchtable.tables.background import Background, Job
from witchtable.web.access.allowances import Allowances
from witchtable.web.access.meters import Caller, TooMany
from witchtable.web.problems import Busy

T = TypeVar("T")
Key = tuple[str, int]

_MOST_KEPT = 64  # each is under a megabyte, even for the longest game

_log = logging.getLogger(__name__)


class Analysis(Struct, frozen=True):
    progress: Annotated[float, Meta(description="From 0 to 1.")]
    ahead: Annotated[int, Meta(description="How many other reviews come first.")] = 0
    review: Review | None = None


class ReviewQueue:
    def __init__(self, allowances: Allowances, background: Background) -> None:
        self._allowances, self._background = allowances, background
        self._turn, self._turn_to_draw = asyncio.Lock(), asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._progress: dict[Key, float] = {}
        """Of each review in hand, in the queue's order."""
        self._done: OrderedDict[Key, Review | None] = OrderedDict()
        """None is a failure that nobody has been told of yet."""

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    async def aside(self, job: Callable[[], T]) -> T:
        """Replaying and drawing, one at a time, so that live tables hardly feel it."""
        async with self._turn_to_draw:
            return await self._background.call(job)

    def ask(self, code: str, game: Game[View], caller: Caller) -> Analysis:
        """How far the game's review has got. The first to ask sets it going, and pays for it."""
        chat = takewhile(lambda entry: isinstance(entry, Note), reversed(game.entries()))
        moves = game.entries()[: game.position - len(list(chat))]  # people talk on afterwards
        key = (code, hash(tuple(moves)))  # after a restore, a table may end otherwise
        if key in self._done:
            self._done.move_to_end(key)
            if review := self._done[key]:
                return Analysis(1, review=review)
            del self._done[key]
            raise Busy("The review could not be worked out just now. Try again in a moment.")
        if key not in self._progress:
            if not self._admit(caller):
                return Analysis(0, len(self._progress))
            self._progress[key] = 0
            task = asyncio.create_task(self._see_through(key, game, caller))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        return Analysis(round(self._progress[key], 2), list(self._progress).index(key))

    def _admit(self, caller: Caller) -> bool:
        """Without a free place it waits outside the queue, and gets one by asking again."""
        if len(self._progress) >= limits.MOST_REVIEWS_IN_HAND:
            return False
        try:
            self._allowances.reviewing.take(caller)
        except TooMany:
            return False
        try:
            self._allowances.reviews.spend(caller)
        except TooMany:
            self._allowances.reviewing.give_back(caller)
            raise
        return True

    async def _see_through(self, key: Key, game: Game[View], caller: Caller) -> None:
        try:
            async with self._turn:
                self._done[key] = await self._work_out(key, game)
        except Exception as error:  # whose message is left out, since it may quote the game
            _log.error("A review failed (%s).", type(error).__name__)
            self._done[key] = None
        finally:
            del self._progress[key]
            self._allowances.reviewing.give_back(caller)
        if len(self._done) > _MOST_KEPT:
            self._done.popitem(last=False)

    async def _work_out(self, key: Key, game: Game[View]) -> Review:
        record, draft = await self.aside(game.record), Draft()
        while not (review := draft.finished()):
            job = Job("reviews", partial(worked_on_from_record, draft, record))
            draft = await self._background.compute(job)
            self._progress[key] = draft.progress
        return review
