"""Every page and route of a table, on both sides of each size at which the code changes course.

The routes are read from the app, so a new one is tried without being named here. A new threshold
belongs in `STORIES` or `CARD_GAMES`. Sizes that are refused are in tests/core/test_limits.py.
"""

import io
import zipfile

import msgspec
import pytest

import witchtable
from tests.support.devices import Browser
from tests.support.in_process_device import device_client
from tests.support.random_play import finished, random_covens
from tests.support.server import until
from tests.support.shroud import in_scene
from witchtable.core import limits, parse_limits
from witchtable.games.covens.web.review import graph
from witchtable.games.shroud.journal import paging, search, story
from witchtable.storage import sql_store
from witchtable.tables import live

LAST_WORDS = "The last words"
FORMS = ("markdown", "html", "lonelog", "obsidian")
QUERIES = {
    "/t/{code:str}": ["", "?at=0"],
    "/api/tables/{code:str}/search": ["?q=rain"],
    "/api/tables/{code:str}/export": [
        f"?as={form}&fiction_only={only}" for form in FORMS for only in ("true", "false")
    ],
    "/api/tables/{code:str}/hint": ["?seat=1"],
    "/api/tables/{code:str}/odds": ["?seat=1"],
    "/api/tables/{code:str}/review/frames": ["", "?first=12", "?first=9999"],
}


def size_of(entry):
    """The bytes that an entry takes in a record, which has one on each indented line."""
    return len(msgspec.json.format(msgspec.json.encode(entry), indent=0)) + len(",\n  ")


def begun():
    nell = in_scene()
    nell.do("character", name="Tom")
    nell.do("write", text=f"{LAST_WORDS} were Tom's, in the rain.")
    return nell


def of_bytes(size, letter="a"):
    """As a table counts them."""
    nell = begun()
    while (left := size - sum(map(size_of, nell.game.entries()))) > 0:
        room = left - size_of(nell.game.entries()[-1]) + len(nell.game.entries()[-1].text)
        nell.do("write", text=letter * (room if room < 60_000 else 50_000))
    assert left == 0
    return nell.game


def of_entries(count):
    nell = begun()
    while nell.game.position < count:
        nell.do("write", text="Rain on Tom.")
    return nell.game


def of_scenes(count):
    nell = begun()
    for _ in range(count - 1):
        nell.do("end_scene")
        nell.do("scene")
        while nell.game.waiting != (0,) or not nell.offered("end_scene"):  # cards, perhaps an omen
            nell.game.play(nell.game.moves(nell.game.waiting[0])[0])
        nell.do("write", text="Rain.")
    return nell.game


def with_talk(size):
    """A finished card game, which only talk can make long."""
    game = finished(random_covens(SHORT_GAME))
    while sum(map(size_of, game.entries())) + 600 < size:
        game.play({"do": "say", "seat": game.position % 4, "text": "{" * limits.LONGEST_REMARK})
    return game


def of_rounds(count):
    return next(game for game in random_covens(LONG_GAME) if game.summary()["round"] == count)


SHORT_GAME, LONG_GAME = 113, 21  # seeds that last two rounds and eleven
# How to make one of a size, the threshold, and how far on each side of it to try.
STORIES = {
    "goes to a worker": (of_bytes, live.LONG_RECORD_BYTES, 1),
    "is sized up in pieces": (of_bytes, parse_limits._PIECE, 1_000),
    "is uploaded by way of the disk": (of_bytes, limits.MEGABYTE, 1_000),
    "has its moves counted first": (
        lambda size: of_bytes(size, "{"),
        limits.MOST_STORY_MOVES,
        2_000,
    ),
    "has its search cut short": (of_entries, search._MOST_HITS + 10, 10),
    "has a second page": (of_entries, paging._PAGE, 10),
    "is read on from a settled part": (of_entries, 2 * story._UNSETTLED, 1),
    "is stored in pieces": (of_entries, sql_store.ENTRIES_AT_ONCE, 1),
    "is saved from a thread": (of_entries, live._MANY_ENTRIES, 1),
    "has a table of contents": (of_scenes, 3, 1),
    "has three digits in a scene's file": (of_scenes, 100, 1),
}
CARD_GAMES = {
    "is read from a thread": (with_talk, live.LONG_RECORD_BYTES, 1_000),
    "has its moves counted first": (with_talk, 2 * limits.MOST_REVIEWED_MOVES + 5_000, 9_000),
    "names only some rounds": (of_rounds, graph._MOST_ROUNDS_NAMED, 1),
}


@pytest.fixture(scope="module")
def device():
    with device_client() as client:
        yield client


@pytest.fixture(params=["server", "device"])
def person(request, device):
    return device if request.param == "device" else Browser(request.getfixturevalue("http"))


def every_answer(person, routes, game, way_in):
    """By route and query. The game also goes into a backup, which is read back."""
    code = person.request("POST", way_in, content=game.record()).raise_for_status().json()["code"]
    if game.name == "covens":
        until(lambda: person.request("GET", f"/api/tables/{code}/review").json()["review"], 300)
    place = str(len(in_scene().game.entries()))
    paths = [each.path for each in routes if "GET" in each.methods and "/{code:str}" in each.path]
    answers = {
        path + query: person.request(
            "GET", path.replace("{code:str}", code).replace("{place:int}", place) + query
        )
        for path in paths
        for query in QUERIES.get(path, [""])
    }
    assert person.request("GET", "/").status_code == 200
    backup = person.request("GET", "/api/backup").raise_for_status()
    report = person.request("POST", "/api/backup", content=backup.content).json()
    assert (report["outcomes"], report["failures"]) == ({"same": 1}, [])
    person.request("DELETE", f"/api/tables/{code}?erase=true").raise_for_status()
    record = answers["/api/tables/{code:str}/record"]
    assert not record.is_success or witchtable.loads(record.content).entries() == game.entries()
    return answers


def statuses(answers):
    return {path: answer.status_code for path, answer in answers.items()}


def text_of(answer):
    if answer.headers["content-type"] != "application/zip":
        return answer.text
    with zipfile.ZipFile(io.BytesIO(answer.content)) as folder:
        return "".join(folder.read(path).decode() for path in folder.namelist())


@pytest.mark.parametrize("threshold", STORIES)
@pytest.mark.slow
def test_a_story_is_whole_on_both_sides_of_the_size_at_which_it(person, device, threshold):
    make, size, step = STORIES[threshold]
    below, above = (
        every_answer(person, device.routes, make(each), "/api/stories")
        for each in (size - step, size + step)
    )
    assert statuses(above) == statuses(below)
    assert max(statuses(above).values()) < 500
    for answers in (below, above):
        for path, answer in answers.items():
            if any(part in path for part in ("/read", "/export", "/record", "/subjects", "?at=0")):
                assert LAST_WORDS in text_of(answer.raise_for_status()), path
        assert answers["/api/tables/{code:str}/search?q=rain"].json()


@pytest.mark.parametrize("threshold", CARD_GAMES)
@pytest.mark.slow
def test_a_card_game_is_whole_on_both_sides_of_the_size_at_which_it(person, device, threshold):
    make, size, step = CARD_GAMES[threshold]
    below, above = (
        statuses(every_answer(person, device.routes, make(each), "/api/reviews"))
        for each in (size - step, size + step)
    )
    assert above == below
    assert max(above.values()) < 500
    assert {status for path, status in above.items() if "/review" in path} == {200}


def test_only_a_long_storys_book_and_exports_go_to_a_devices_second_worker(device):
    for size, jobs in ((live.LONG_RECORD_BYTES, 0), (live.LONG_RECORD_BYTES + 1, 9)):
        device.jobs.clear()
        every_answer(device, device.routes, of_bytes(size), "/api/stories")
        assert len(device.jobs) == jobs


def test_a_home_page_lists_every_table_however_many_there_are(person, records):
    """It divides them after the fourth, and after the fifth that is finished."""
    games = [of_entries(0).record(), (records / "covens-coven.json").read_bytes()]
    codes = []
    for _ in range(7):
        for way_in, record in zip(("/api/stories", "/api/reviews"), games, strict=True):
            codes.append(person.request("POST", way_in, content=record).json()["code"])
        home = person.request("GET", "/").raise_for_status().text
        assert all(code in home for code in codes)
    for code in codes:
        person.request("DELETE", f"/api/tables/{code}?erase=true").raise_for_status()
