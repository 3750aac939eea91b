"""One person's long story holds up nobody else."""

import asyncio
import os
import pickle
import threading
from operator import attrgetter

import pytest
from websockets.sync.client import connect

from tests.support.saves import ANN, Story, on_a_loop, server_lock, soon
from tests.support.server import Person
from tests.support.shroud import in_scene
from witchtable.games.shroud.table import long_reads
from witchtable.games.shroud.table.long_reads import read_story, scan_story
from witchtable.hosts.server.app import ServerTables
from witchtable.tables.background import InPlace, Job

LONG = [letter * 100_000 for letter in "abc"]


class Stuck:
    """Work that goes on until it is let go."""

    def __init__(self):
        self.begun, self.let_go = 0, threading.Event()

    def __call__(self, _):
        self.begun += 1
        return self.let_go.wait(60)


@pytest.fixture
def service(store, monkeypatch):
    monkeypatch.setattr(long_reads, "_long_story_turn", asyncio.Lock())
    lock = server_lock(store)
    yield ServerTables(store.sql)
    lock.release()


def process_and_record(game):
    return os.getpid(), game.record()


@on_a_loop
async def test_a_long_story_is_written_out_whole_by_another_process(service):
    async with service.running():
        for story in (await Story.begin(service, *LONG), await Story.begin(service, "One.")):
            process, record = await read_story(story.live, ANN, process_and_record)
            assert (process != os.getpid()) == story.live.is_long
            assert record == await story.live.read(
                lambda table: table.game.record(), in_background=True
            )


def cannot_come_back(_=None):
    return threading.Lock()


@pytest.mark.parametrize("work", [lambda *_: 1, cannot_come_back], ids=["work", "answer"])
@on_a_loop
async def test_what_cannot_travel_to_a_worker_and_back_fails_however_short_the_story(service, work):
    refusals = (pickle.PicklingError, TypeError)
    async with service.running():
        story = await Story.begin(service, "One.")
        with pytest.raises(refusals, match="pickle"):
            await read_story(story.live, ANN, work)
    with pytest.raises(refusals, match="pickle"):
        await InPlace().compute(Job("exports", work))


@on_a_loop
async def test_long_searches_take_turns_and_hold_up_no_page_or_short_story(service):
    async with service.running():
        first, second = [await Story.begin(service, *LONG) for _ in range(2)]
        short, stuck = await Story.begin(service, "One."), Stuck()
        searches = asyncio.gather(*(scan_story(it.live, ANN, stuck) for it in (first, second)))
        await soon(lambda: stuck.begun)
        await second.write("Written while it waits.")
        assert await first.live.read(lambda table: table.code, in_background=True) == first.code
        assert await scan_story(short.live, ANN, len)
        assert await read_story(short.live, ANN, attrgetter("name")) == "shroud"
        assert stuck.begun == 1
        stuck.let_go.set()
        assert await searches == [True, True]


@on_a_loop
async def test_a_storys_searches_take_turns_and_its_writer_does_not_wait(service):
    async with service.running():
        story, stuck = await Story.begin(service, "One."), Stuck()
        searches = asyncio.gather(*(scan_story(story.live, ANN, stuck) for _ in range(3)))
        await soon(lambda: stuck.begun)
        await story.write("Two.")
        assert stuck.begun == 1
        stuck.let_go.set()
        assert all(await searches)


@pytest.mark.parametrize("query", ["", "?at=0", "?at=15"])
def test_a_page_and_its_socket_send_only_a_little_of_a_wordy_story(server, http, query):
    nell, ann = in_scene(), Person(http)
    for _ in range(20):
        nell.do("write", text="a" * 100_000)
    code = ann.request("POST", "/api/stories", content=nell.game.record()).json()["code"]
    cookie = {"cookie": f"witchtable={ann.key}"}
    url = f"ws://127.0.0.1:{server.port}/t/{code}/live{query}"
    with connect(url, additional_headers=cookie, max_size=None) as socket:
        for sent in (http.get(f"/t/{code}{query}", headers=cookie).text, socket.recv()):
            assert 200_000 < len(sent) < 600_000
