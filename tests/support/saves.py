"""Putting games in a store, and running a table service on one without a web server."""

import asyncio
import functools
import time

from tests.support.loops import run_to_end
from witchtable.tables.actions import Move, NewTable
from witchtable.tables.keys import Visitor
from witchtable.tables.opening import new_table, open_table

ANN = Visitor("ann")


def create(store, game, setup):
    table = new_table(game, setup)
    store.save([table])
    return table.id


def server_lock(store):
    store.sql.database.server_lock.acquire()
    return store.sql.database.server_lock


def paragraph(text):
    return {"do": "write", "seat": 0, "text": text}


def on_a_loop(test):
    """Runs an async test on a thread, since the browser tests keep a loop on the main one."""

    @functools.wraps(test)
    def run(**fixtures):
        run_to_end(test(**fixtures))

    return run


async def soon(condition):
    """The limit only ends a test that would otherwise hang."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        await asyncio.sleep(0.01)


class Story:
    """Ann's, at a table service."""

    @classmethod
    async def begin(cls, service, *texts):
        story = cls()
        story.service, story.code = service, await service.add(open_table(NewTable("shroud"), ANN))
        story.live, _ = await service.enter(story.code, ANN)
        for text in texts:
            await story.write(text)
        return story

    async def write(self, text):
        return await self.live.act(ANN, Move(paragraph(text), id=text))

    async def shown(self):
        async with self.live.reading() as table:
            return written_in(table.game)

    def stored(self, store):
        return written_in(store.read(store.find(self.code).id).replay())


def written_in(game):
    return [entry.text for entry in game.entries() if type(entry).__name__ == "Write"]
