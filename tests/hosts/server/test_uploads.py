import asyncio
import threading

import pytest

import witchtable
from tests.support.saves import on_a_loop
from tests.support.server import Person
from witchtable.core import limits
from witchtable.hosts.server.workers import Workers
from witchtable.web.problems import Busy
from witchtable.web.uploads import UploadQueue


@on_a_loop
async def test_files_are_read_in_turn_off_the_loop_and_one_too_many_is_refused():
    begun, go_on = [], threading.Event()

    def read():
        begun.append(None)
        return go_on.wait(60)

    queue = UploadQueue(Workers())
    jobs = [asyncio.create_task(queue.run(read)) for _ in range(limits.MOST_UPLOADS_IN_HAND)]
    while not begun:
        await asyncio.sleep(0.01)
    with pytest.raises(Busy):
        await queue.run(read)
    assert len(begun) == 1
    go_on.set()
    assert all(await asyncio.gather(*jobs))
    assert await queue.run(read)


def test_a_story_long_enough_to_be_read_on_a_thread_is_the_same_and_as_private(http, records):
    game, ann = witchtable.load(records / "shroud-playtest.json"), Person(http)
    for number in range(5_001):
        game.play({"do": "write", "seat": 0, "text": f"Line {number}. ".ljust(250, "a")})
    ann.code = ann.request("POST", "/api/stories", content=game.record()).json()["code"]
    assert ann.story() == game.story(0)
    assert ann.see()["seats"][0]["present"]
    stranger = Person(http, ann.code)
    assert stranger.see()["history"] == []
    assert stranger.get("/record").status_code == 403
