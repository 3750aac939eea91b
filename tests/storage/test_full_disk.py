"""A file system that is really full. Only someone who may mount one can run these."""

import contextlib
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.databases import Place
from tests.support.disks import small_disk
from tests.support.saves import written_in
from tests.support.server import Person, RunningServer, seated, until
from witchtable.tables.local import Saves


@pytest.fixture
def disk(tmp_path, monkeypatch):
    with small_disk(tmp_path / "disk", "16m") as disk:
        monkeypatch.setenv("WITCHTABLE_DATABASE", str(disk))
        yield disk


def story(http, text="Nightshade."):
    ann = Person(http).open("shroud", start=True)
    ann.act("paragraph", id="a", seat=0, text=text)
    return ann


def health(http):
    return http.get("/healthz").status_code


@pytest.mark.parametrize("end", ["stop", "kill"])
def test_the_commands_work_once_the_server_has_gone(disk, run, tmp_path, end):
    with RunningServer(disk) as server, server.client() as http:
        story(http), story(http, "Wolfsbane.")
        getattr(server, end)()
    disk.fill()
    assert run("saves").out.count("shroud") == 2
    assert "Nightshade." in run("export", 1, "--as", "markdown").out
    assert "Wolfsbane." in run("record", 2).out
    assert "Backed up 2 games" in run("backup", tmp_path / "backup").out
    with contextlib.closing(Saves(str(tmp_path / "backup"))) as backup:
        assert written_in(backup.read(2).replay()) == ["Wolfsbane."]
    refusal = run("backup", disk.folder / "backup").err
    assert "backup cannot be written: the disk is full" in refusal
    disk.fill()
    assert "Game 2 is deleted" in run("delete", 2, "--yes").out
    assert run("saves").out.count("shroud") == 1
    assert "Game 2 is erased" in run("delete", 2, "--erase", "--yes").out
    assert not [path for path in disk.folder.iterdir() if b"Wolfsbane" in path.read_bytes()]


def test_a_deletion_that_has_no_room_at_all_says_so_and_loses_nothing(disk, run):
    run("play", "shroud", typed=[1])
    disk.fill()
    assert "the disk is full" in run("delete", 1, "--yes").err
    assert "shroud" in run("saves").out


def test_a_server_starts_shows_its_tables_and_plays_on_when_there_is_room(disk, run):
    with RunningServer(disk) as server, server.client(connection="close") as http:
        ann, (bo,) = story(http), seated(http, 1, timer=600)
        until(bo.asked)
        server.stop()
        disk.fill()
        server.start()
        assert health(http) == 503
        assert "the disk is full" in server.log
        assert "Every move is saved" not in server.log
        assert bo.asked()
        assert "Nightshade." in ann.get("/record").text
        assert http.get("/").status_code == 200
        assert ann.attempt("paragraph", id="b", seat=0, text="Thyme.").status_code == 503
        assert "shroud" in run("saves").out
        disk.make_room()
        until(lambda: health(http) == 200)
        ann.act("paragraph", id="b", seat=0, text="Thyme.")
        bo.answer(random.Random(1))
        assert "Thyme." in run("record", 1).out
    assert "Traceback" not in server.log


def test_a_command_and_a_server_read_side_by_side(disk):
    def listed():
        with contextlib.closing(Saves(str(disk))) as store:
            return len(store.listings())

    with RunningServer(disk) as server, server.client(connection="close") as http:
        ann = story(http)
        server.stop()
        disk.fill()
        server.start()
        with ThreadPoolExecutor(2) as threads:
            asked = [threads.submit(ann.request, "GET", "/api/tables") for _ in range(100)]
            assert {listed() for _ in range(50)} == {1}
        assert {each.result().status_code for each in asked} == {200}


def test_a_table_with_a_timer_that_has_run_out_opens_at_the_first_try(disk):
    with RunningServer(disk) as server, server.client(connection="close") as http:
        (bo,) = seated(http, 1, timer=600)
        until(bo.asked)
        server.stop()
        Place(f"sqlite:///{disk}", None).sql(
            "UPDATE tables SET pending = 0, setup = json_set(setup, '$.hosting.deadlines.1.at', 1)"
        )
        disk.fill()
        server.start()
        assert bo.asked()


def test_health_fails_before_any_move_does_and_a_small_move_does_not_mend_it(disk):
    with RunningServer(disk) as server, server.client() as http:
        ann = story(http)
        disk.fill()
        until(lambda: health(http) == 503)
        for number, size in enumerate([100_000, 1, 100_000, 1]):
            ann.attempt("paragraph", id=f"p{number}", seat=0, text="a" * size)
            assert health(http) == 503
        disk.make_room()
        until(lambda: health(http) == 200)


def add_a_page(writer, name):
    return writer.attempt("paragraph", id=name, seat=0, text="word " * 10_000).status_code


@pytest.mark.parametrize(
    ("pages", "left", "steps"), [(3, 0, 1), (12, 0, 2), (50, 0, 1), (50, 0, 2), (12, 2_000_000, 2)]
)
def test_saving_comes_back_for_good_once_a_story_is_erased(disk, pages, left, steps):
    with RunningServer(disk) as server, server.client() as http:
        ann, bo = story(http), story(http, "Wolfsbane.")
        assert {add_a_page(bo, f"b{number}") for number in range(pages)} == {200}
        spare = disk.folder / "games.db.spare"
        until(lambda: spare.exists() and spare.stat().st_size > 2_500_000)
        disk.fill(leaving=left)
        assert any(add_a_page(bo, f"c{number}") == 503 for number in range(200))
        for query in ("", "?erase=true")[-steps:]:
            assert bo.request("DELETE", f"/api/tables/{bo.code}{query}").status_code == 204
        until(lambda: health(http) == 200)
        for number in range(pages + 60):  # through the log, these are more than there is room for
            ann.act("paragraph", id=f"a{number}", seat=0, text="Thyme. " * 2_000)
        assert health(http) == 200
        assert not [path for path in disk.folder.iterdir() if b"Wolfsbane" in path.read_bytes()]


def test_a_log_that_has_filled_the_disk_is_emptied_and_nothing_need_be_deleted(disk):
    with RunningServer(disk) as server, server.client() as http:
        ann = story(http)
        disk.fill(leaving=2_500_000)
        for number in range(250):
            ann.act("paragraph", id=f"a{number}", seat=0, text="Thyme.")
