import json
import os
import re
import stat
import time
from pathlib import Path

import httpx
import pytest

from tests.support.databases import Place, only_sqlite
from tests.support.server import Person, RunningServer, seated, until


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup.db"


def tell_a_story(run, *more, seed=3):
    run("play", "shroud", "--seed", seed, *more, typed=[1, 1, 1])


def kept_by(result):
    return Path(re.search("kept in (.*)", result.out)[1])


def test_a_round_trip_on_a_running_server(place, run, backup):
    server = RunningServer(place)
    try:
        with httpx.Client(base_url=server.url, timeout=60) as http:
            ann = Person(http).open("shroud", start=True)
            ann.act("paragraph", id="a", seat=0, text="Before.")
            (cy,) = seated(http, 1, pace="easy")
            then = ann.get("/record").text
            assert run("backup", backup).out == f"Backed up 2 games to {backup}.\n"
            ann.act("paragraph", id="b", seat=0, text="After.")
            bo = Person(http).open("shroud")
            assert run("delete", f"{server.url}/t/{cy.code}?x#key=y", "--yes").status == 0
            until(lambda: cy.get().status_code == 404)

            restored = run("restore", backup, typed=["y"])
            until(lambda: bo.get().status_code == 404 and "After." not in ann.story())
            assert (ann.get("/record").text, cy.get().status_code) == (then, 200)
            ann.act("paragraph", id="c", seat=0, text="Anew.")
            Person(http).open("shroud")
            assert place.sql("SELECT id FROM tables ORDER BY id") == [(1,), (2,), (4,)]

            assert run("restore", kept_by(restored), "--yes").status == 0
            until(lambda: bo.get().is_success and "After." in ann.story())
    finally:
        server.stop()
    assert "Traceback" not in server.log


def test_games_move_to_postgresql_and_back(postgres, run, backup, tmp_path, records):
    tell_a_story(run)
    run("resume", records / "covens-coven.json", "--as", "hunter")
    before = [run("record", number).out for number in (1, 2)], run("saves").out
    assert len(json.loads(before[0][1])["moves"]) > 50
    run("backup", backup)
    for there in (("--database", postgres), ("--database", tmp_path / "new" / "home.db")):
        assert run("restore", backup, *there).out == f"Restored 2 games from {backup}.\n"
        assert ([run("record", n, *there).out for n in (1, 2)], run("saves", *there).out) == before
        assert run("backup", backup, *there).status == 0
        tell_a_story(run, *there)
        first, again = json.loads(before[0][0]), json.loads(run("record", 3, *there).out)
        assert again.pop("id") != first.pop("id")
        assert again == first


def test_a_restore_that_is_declined_or_fails_changes_nothing(place, run, backup):
    tell_a_story(run)
    run("backup", backup)
    tell_a_story(run)
    run("delete", 1, "--erase", "--yes")
    place.sql("DELETE FROM entries WHERE body LIKE '%scene%'")
    place.refuse_entries_with("scene")
    before = place.contents()
    declined = run("restore", backup, typed=["n"])
    assert (declined.status, "Replace 1 game with the backup's 1?" in declined.out) == (1, True)
    assert run("restore", backup, "--yes").status == 1
    assert place.contents() == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "it is no backup"),
        (lambda data: b'{"format": 1}' * 20, "not a server's backup, or is damaged"),
        (lambda data: data[: len(data) // 2], "malformed"),
        (lambda data: data[:8192] + bytes(len(data) - 8192), "malformed"),
    ],
)
def test_a_bad_backup_restores_nothing(run, backup, database, spoil, cause):
    tell_a_story(run)
    run("backup", backup)
    backup.write_bytes(spoil(backup.read_bytes()))
    before, result = database.read_bytes(), run("restore", backup, "--yes")
    assert re.search(f"backup.db.*{cause}.*Nothing was restored", result.err), result.err
    assert database.read_bytes() == before


def test_a_damaged_database_is_set_aside_for_the_backup(run, backup, database):
    tell_a_story(run)
    run("backup", backup)
    database.write_bytes(ruin := database.read_bytes()[:6000])
    assert "malformed" in run("saves").err
    assert kept_by(run("restore", backup)).read_bytes() == ruin
    assert "Ondine Pell" in run("saves").out


def test_a_backup_replaces_nothing_but_an_earlier_backup(run, backup, database, tmp_path):
    assert "no saved games" in run("backup", backup).err
    assert list(tmp_path.iterdir()) == []
    tell_a_story(run)
    tell_a_story(run, "--database", other := tmp_path / "other.db")
    (notes := tmp_path / "notes.txt").write_text("mine")
    run("backup", in_use := tmp_path / "in-use.db")
    tell_a_story(run, "--database", in_use)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for target in (other, notes, in_use, tmp_path):
        assert "is no backup" in run("backup", target).err
    for target in (database, f"{database}-wal"):
        assert "is the database itself" in run("backup", target).err
    assert "is the database itself" in run("restore", database).err
    assert "where the games themselves are kept" in run("record", 1, "-o", database).err
    assert "no such file or directory" in run("backup", tmp_path / "absent" / "b.db").err
    assert "There is no file" in run("restore", backup).err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert run("backup", backup).status == run("backup", backup).status == 0
    assert os.name != "posix" or stat.S_IMODE(backup.stat().st_mode) == 0o600


@only_sqlite
def test_restored_tables_do_not_expire_at_once(either_store, place, run, backup):
    run("play", "covens", "--as", "hunter")
    place.sql("UPDATE tables SET expires = 1")
    run("backup", backup)
    run("restore", backup, "--yes")
    assert either_store.sql.expire(time.time() + 3600) == 0
    assert len(either_store.listings()) == 1


@pytest.mark.skipif(
    not hasattr(os, "geteuid") or os.geteuid(), reason="only root can give files away"
)
def test_what_root_restores_belongs_to_the_service(run, backup, tmp_path):
    tell_a_story(run)
    run("backup", backup)
    (folder := tmp_path / "service").mkdir()
    os.chown(folder, 61_234, 61_234)
    for _ in range(2):  # a missing database, and then one that must be copied first
        assert run("restore", backup, "--yes", "--database", folder / "games.db").status == 0
    assert {(folder / name).stat().st_uid for name in ("games.db", "games.db.copies")} == {61_234}


@pytest.mark.parametrize("setup", ["'[]'", "'{'", "CAST(x'7bff' AS TEXT)"])
def test_a_table_that_was_garbled_since_the_backup_is_restored(run, database, tmp_path, setup):
    run("play", "shroud", typed=[1])
    record = run("record", 1).out
    run("backup", tmp_path / "backup")
    Place(f"sqlite:///{database}", tmp_path).sql(
        f"UPDATE tables SET setup = {setup}, updated = updated + 1"
    )
    assert run("restore", tmp_path / "backup", "--yes").status == 0
    assert run("record", 1).out == record
