"""The 30 days of a deleted table, in each kind of database, with a server and without."""

import time

import pytest

from tests.support.saves import ANN, Story, on_a_loop, paragraph, server_lock, soon
from witchtable.hosts.server.app import ServerTables
from witchtable.storage.errors import NoSuchTable
from witchtable.storage.expiry_store import ExpiryStore
from witchtable.storage.rows import DAY, EXPIRY_SECONDS
from witchtable.tables.actions import NewTable
from witchtable.tables.local import LocalTable
from witchtable.tables.opening import open_table
from witchtable.tables.setup import Deadline

HOUR = 3600


def age(place, seconds):
    place.sql(f"UPDATE tables SET deleted = deleted - {seconds}")


def test_the_terminal_lists_a_deleted_story_and_brings_it_back(place, run):
    run("play", "shroud", "--seed", 3, typed=[1, 1, 1])
    record = run("record", 1).out
    assert "witchtable bring-back 1" in run("delete", 1, "--yes").out
    assert "No games are saved" in run("saves").out
    for command in (("record", 1), ("export", 1, "--as", "markdown"), ("seat-link", 1)):
        assert "Game 1 is deleted" in run(*command).err
    assert "deleted already" in run("delete", 1, "--yes").err
    assert "1 shroud 30 Ondine Pell" in run("saves", "--deleted").said
    assert "Game 1 is back" in run("bring-back", 1).out
    assert "Game 1 is not deleted" in run("bring-back", 1).out
    assert run("record", 1).out == record
    assert "no deleted games" in run("saves", "--deleted").out


@pytest.mark.parametrize("deleted_first", [False, True])
def test_the_operator_erases_a_table_by_its_link(either_store, place, run, deleted_first):
    either_store.save([table := open_table(NewTable("shroud", title="Nightshade"), ANN)])
    link = f"https://example.org/t/{table.code}"
    assert not deleted_first or run("delete", link, "--yes").status == 0
    assert run("delete", link, "--erase", typed=["n"]).status == 1
    assert "Game 1 is erased" in run("delete", link, "--erase", typed=["y"]).out
    assert "There is no saved game 1" in run("bring-back", 1).err
    assert "Nightshade" not in repr(place.contents())


def test_any_command_erases_what_was_deleted_30_days_ago(either_store, place, run):
    tables = [open_table(NewTable("shroud", title="Nightshade"), ANN) for _ in range(60)]
    either_store.save([*tables, open_table(NewTable("shroud"), ANN)])
    for table in tables:
        either_store.sql.mark_deleted(table.id)
    age(place, 30 * DAY - HOUR)
    assert run("saves", "--deleted").out.count("Nightshade") == 60
    age(place, HOUR)
    assert run("saves").out.count("shroud") == 1
    assert place.sql("SELECT id FROM tables") == [(61,)]
    assert not any(b"Nightshade" in path.read_bytes() for path in place.folder.glob("saves.db*"))


@on_a_loop
async def test_a_server_erases_a_table_after_30_days(either_store, place, monkeypatch):
    monkeypatch.setattr("witchtable.hosts.server.upkeep.EXPIRY_CHECK_SECONDS", 0.02)
    lock, service = server_lock(either_store), ServerTables(either_store.sql)
    older, newer = await Story.begin(service, "Old."), await Story.begin(service, "New.")
    await service.delete(older.code, ANN)
    age(place, HOUR)
    await service.delete(newer.code, ANN)
    age(place, 30 * DAY - HOUR)
    assert [each.code for each in await service.deleted_listings(ANN)] == [newer.code]
    with pytest.raises(NoSuchTable):
        await service.bring_back(older.code, ANN)
    async with service.running():
        await soon(lambda: place.sql("SELECT code FROM tables") == [(newer.code,)])
        await service.bring_back(newer.code, ANN)
    assert newer.stored(either_store) == ["New."]
    lock.release()


def test_a_terminal_that_has_it_open_can_add_nothing(either_store):
    either_store.save([table := open_table(NewTable("shroud", start=True), ANN)])
    playing = LocalTable(either_store, table.id)
    either_store.sql.mark_deleted(table.id)
    with pytest.raises(NoSuchTable):
        playing.play(paragraph("Too late."))


def test_a_deleted_card_game_has_no_timers_no_notice_and_its_full_30_days(either_store, place):
    table = open_table(NewTable("covens", seat=1, start=True, timer=60), ANN)
    table.update_hosting(deadlines={1: Deadline(0, 0)})
    either_store.save([table])
    sql, notices, now = either_store.sql, ExpiryStore(either_store.sql.database), time.time()
    place.sql("UPDATE tables SET expires = 1")
    assert notices.give_notice(now - 30 * DAY - HOUR)
    sql.mark_deleted(table.id)
    assert (sql.pending(), sql.expire(now), notices.give_notice(now + 2 * DAY)) == ([], 0, [])
    sql.bring_back(table.id)
    assert len(sql.pending()) == 1
    assert place.sql("SELECT expires FROM tables")[0][0] >= now + EXPIRY_SECONDS


def test_the_operators_backup_keeps_it_deleted(place, run, tmp_path):
    run("play", "shroud", typed=[1])
    run("delete", 1, "--yes"), run("backup", tmp_path / "backup"), run("bring-back", 1)
    assert run("restore", tmp_path / "backup", "--yes").status == 0
    assert "shroud" not in run("saves").out
    assert "Game 1 is back" in run("bring-back", 1).out


def test_a_deleted_table_is_read_only_by_whoever_asks_for_one(either_store):
    either_store.save([table := open_table(NewTable("shroud", start=True), ANN)])
    either_store.sql.mark_deleted(table.id)
    with pytest.raises(NoSuchTable):
        either_store.sql.read(table.id)
    stored = either_store.sql.read(table.id, even_deleted=True)
    assert (bool(stored.row.deleted), len(stored.entries)) == (True, table.game.position)
