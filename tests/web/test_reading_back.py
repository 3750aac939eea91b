"""Whatever is saved comes back: all of it, in its order, and with its dates."""

import json
import random
import time

import pytest

from tests.support.devices import Browser, owner_of
from tests.support.server import Person, RunningServer, finish
from tests.support.shroud import in_scene
from tests.support.travelling import backup, codes, file_of, open_file, prose, record, write
from witchtable.core import limits
from witchtable.storage.rows import EXPIRY_SECONDS
from witchtable.storage.schema import tables

YEAR = 365 * 24 * 60 * 60
FEW_VALUES = 3_000
THEMES = {"do": "leave_out", "seat": 0, "themes": [str(number) for number in range(50)]}


def listed(person):
    found = person.request("GET", "/api/tables").json()
    return [(each["status"], each["updated"]) for each in found]


def titles(person):
    return [status.partition(".")[0] for status, _ in listed(person)]


def test_restored_tables_have_their_order_and_their_dates(http):
    ann, bo = Person(http), Person(http)
    first = ann.open("shroud", start=True, title="First").code
    for title in ("Second", "Third"):
        finish([ann.open(seat=1, start=True)], random.Random(1))
        ann.open("shroud", start=True, title=title)
    ann.code = first
    write(ann, "Taken up again.")
    open_file(bo, backup(ann).content)
    assert listed(bo) == listed(ann)
    for code in codes(bo):
        bo.request("GET", f"/api/tables/{code}").raise_for_status()
    assert listed(bo) == listed(ann)


def test_the_home_page_says_how_long_ago_a_restored_story_was_played(http):
    ann = Browser(http)
    open_file(ann, file_of(time.time() - 3.2 * 24 * 60 * 60))
    assert "3 days ago" in ann.load()
    write(ann, "Today.")
    assert "just now" in ann.load()


@pytest.mark.parametrize("date", [None, 1e9, 1e99, -1, 0, True, "yesterday", float("nan"), 10**30])
def test_tables_with_one_date_or_no_sound_one_keep_the_order_of_the_file(http, date):
    ann, before = Person(http), time.time()
    assert open_file(ann, file_of(date, date, date))["outcomes"] == {"added": 3}
    assert titles(ann) == ["Story 0", "Story 1", "Story 2"]
    assert listed(ann)[0][1] == 1e9 if date == 1e9 else before <= listed(ann)[0][1] <= time.time()


def test_a_story_that_is_brought_up_to_date_takes_the_later_of_the_two_dates(http):
    ann, file = Person(http), file_of(1e9)
    open_file(ann, file)
    (table,) = file["tables"]
    table["record"]["moves"].append({"do": "write", "seat": 0, "text": "Further."})
    table["updated"] = 1.5e9
    assert open_file(ann, file)["outcomes"] == {"updated": 1}
    assert listed(ann)[0][1] == 1.5e9
    table["record"]["moves"][-1] = {"do": "character", "seat": 0, "name": "Tom"}
    table["updated"] = 1.2e9
    assert open_file(ann, file)["outcomes"] == {"updated": 1}
    assert (prose(ann), listed(ann)[0][1]) == (["Further."], 1.5e9)


def test_an_old_date_does_not_make_a_restored_game_expire_sooner(own_http, store):
    ann, file = Person(own_http), file_of(time.time() - YEAR)
    file["tables"][0]["record"] = {"format": 1, "game": "covens", "moves": []}
    file["tables"][0]["setup"] = {
        "players": [{"id": 1, "name": "Ann", "seats": [1], "key_hashes": []}],
        "gathering": True,
    }
    before = time.time()
    assert open_file(ann, file)["outcomes"] == {"added": 1}
    with store.sql.database.transaction(writing=False) as connection:
        row = connection.execute(tables.select()).one()
    assert row.updated < before - YEAR + 1
    assert row.expires >= before + EXPIRY_SECONDS


def test_a_servers_owner_restores_more_than_any_visitor_may(database):
    count = limits.UNFINISHED_TABLES.by_key + 1
    file = file_of(*[None] * count)
    with (
        RunningServer(database, limits={"UPLOADED_MOVES_AN_HOUR": [100, 100]}) as server,
        server.client() as http,
    ):
        owner, guest = owner_of(server, http), Person(http)
        report = open_file(owner, file)
        assert (report["outcomes"], report["failures"]) == ({"added": count}, [])
        assert len(codes(owner.open("shroud"))) == count + 1
        assert "Too many new tables" in open_file(guest, file)["failures"][0]


@pytest.fixture(scope="module")
def few_values(tmp_path_factory):
    database = tmp_path_factory.mktemp("few") / "saves.db"
    altered = {"MOST_RECORD_VALUES": FEW_VALUES, "LARGEST_RECORD": 1_100_000}
    with RunningServer(database, limits=altered) as server, server.client() as http:
        yield http


def test_a_backup_holds_no_more_values_than_a_restore_takes(few_values):
    ann, bo = Person(few_values), Person(few_values)
    for number in range(3):
        story = {"format": 1, "game": "shroud", "id": f"s{number}", "moves": [THEMES] * 20}
        ann.request("POST", "/api/stories", json=story).raise_for_status()
    saved = backup(ann)
    left_out = [saved.headers[f"x-tables-too-large{kind}"] for kind in ("", "-stories")]
    assert (saved.headers["x-tables-saved"], left_out) == ("2", ["1", "1"])
    assert open_file(bo, saved.content)["outcomes"] == {"added": 2}
    solved = json.dumps({"puzzles": dict.fromkeys(range(FEW_VALUES // 2), True)})
    ann.request("POST", "/api/profile", json={"copies": [solved]}).raise_for_status()
    assert open_file(bo, backup(ann).content)["outcomes"] == {"same": 1}


def test_a_story_that_is_full_of_values_can_be_opened_again(few_values):
    ann = Person(few_values).open("shroud", start=True)
    few = THEMES | {"themes": ["a"]}
    for move in [THEMES] * 50 + [few] * 100:
        if not (last := ann.attempt_move(move)).is_success:
            break
    assert "This story is full: the limit is 3,000 values" in last.text
    assert open_file(Person(few_values), record(ann))["outcomes"] == {"added": 1}


@pytest.mark.parametrize("way_in", ["/api/stories", "/api/backup"])
def test_a_story_is_not_taken_in_if_its_own_file_could_not_be_opened_again(few_values, way_in):
    nell = in_scene()
    for _ in range(4):
        nell.do("write", text="魔" * 100_000)
    file = nell.game.record().encode("utf-16")  # two bytes each, and three once it is saved again
    refused = Person(few_values).request("POST", way_in, content=file)
    assert "its copy would pass them" in refused.json()["error"]
