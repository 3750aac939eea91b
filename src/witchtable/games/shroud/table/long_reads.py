"""Reading a whole story, to export or search it, without holding up anyone else."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import replace

from witchtable.core.catalogue import replay, rules_of
from witchtable.core.entries import entry_decoder
from witchtable.core.game import Game, record_id_in, rules_in
from witchtable.core.records import FORMAT, Record
from witchtable.games.shroud.journal.moments import Timeline
from witchtable.games.shroud.journal.story import Story
from witchtable.games.shroud.rules.engine import SHROUD
from witchtable.games.shroud.table.policy import TablePolicy
from witchtable.tables.background import Background, Job, as_if_sent
from witchtable.tables.errors import NotAllowed
from witchtable.tables.keys import Visitor
from witchtable.tables.live import LONG_RECORD_BYTES, LiveTable
from witchtable.tables.policy import policy_at
from witchtable.tables.seeing import check_admitted

T = TypeVar("T")

_ONLY_STORIES = "That can be done only with a story."

# Threads share one interpreter, so each that is busy slows all the others.
_long_story_turn = asyncio.Lock()
_short_story_turns: WeakKeyDictionary[LiveTable, asyncio.Lock] = WeakKeyDictionary()


async def read_story(live: LiveTable, visitor: Visitor, work: Callable[[Game[Any]], T]) -> T:
    """Runs `work` on a whole story. A long one goes to a worker, so `work` must pickle."""
    async with _turn_to_read(live, visitor):
        if not live.is_long:
            return await live.read(lambda table: as_if_sent(work, table.game), in_background=True)
        record = await live.read(lambda table: _packed(table.game), in_background=True)
    return await _in_a_worker(live.background, record, work)


async def read_copy(background: Background, game: Game[Any], work: Callable[[Game[Any]], T]) -> T:
    """The same for a story that no table holds."""
    if game.name != SHROUD.name:
        raise NotAllowed(_ONLY_STORIES)
    async with _long_story_turn:
        record = await background.call(lambda: _packed(game))
        if sum(map(len, record.moves)) <= LONG_RECORD_BYTES:
            return await background.call(lambda: as_if_sent(work, game))
    return await _in_a_worker(background, record, work)


def _packed(game: Game[Any]) -> Record:
    """With each entry as JSON. To join them, and pickle that text, would stop all threads."""
    moves, version = [msgspec.json.encode(each) for each in game.entries()], rules_in(game).version
    return Record(FORMAT, game.name, moves, game.options, version, record_id_in(game))


async def _in_a_worker(background: Background, record: Record, work: Callable[[Game[Any]], T]) -> T:
    return await background.compute(Job("exports", partial(_from_record, work, record)))


def _from_record(work: Callable[[Game[Any]], T], own: Record) -> T:
    """Replays a record for `work`. The record is our own, so the limits on files do not apply."""
    moves = list(map(entry_decoder(rules_of(own.game, own.rules)).decode, own.moves))
    return work(replay(replace(own, moves=moves)))


async def scan_story(live: LiveTable, visitor: Visitor, work: Callable[[Timeline], T]) -> T:
    """Runs a search on a copy of a story's timeline, so that its writers do not wait."""
    async with _turn_to_read(live, visitor):
        timeline = await live.read(lambda table: table.game.timeline(), in_background=True)
        return await live.background.call(lambda: work(timeline))


async def outline_of(live: LiveTable, visitor: Visitor) -> Story:
    """A story's lists and scenes. Its table keeps them up to date, so this need not wait a turn."""
    async with live.reading() as table:
        check_admitted(table, visitor)
        if not isinstance(policy := policy_at(table), TablePolicy):
            raise NotAllowed(_ONLY_STORIES)
        return policy.story()


@contextlib.asynccontextmanager
async def _turn_to_read(live: LiveTable, visitor: Visitor) -> AsyncIterator[None]:
    """Waits for a turn to read. All long stories share one, and play on while they wait."""
    async with live.reading() as table:
        check_admitted(table, visitor)
    if live.game_name != SHROUD.name:
        raise NotAllowed(_ONLY_STORIES)
    own_turn = _short_story_turns.setdefault(live, asyncio.Lock())
    async with _long_story_turn if live.is_long else own_turn:
        yield
