"""Words that are edited out or deleted leave the store, even if nobody opens their story again."""

import time

import pytest

from tests.support.databases import only_sqlite
from tests.support.in_place import MemoryStore
from tests.support.in_process_device import device_client
from tests.support.loops import run_to_end
from tests.support.saves import on_a_loop, server_lock, soon
from tests.support.story_copies import StoryCopy
from witchtable.hosts.server.app import ServerTables
from witchtable.storage.rows import DAY
from witchtable.tables.saved import changes_at


def story_with_deleted_words(monkeypatch):
    """Nightshade was deleted just over 30 days ago, and Foxglove just under."""
    story, now = StoryCopy(), time.time()
    with monkeypatch.context() as earlier:
        for word, days in (("Nightshade", 30.1), ("Foxglove", 29.9)):
            earlier.setattr("time.time", lambda days=days: now - days * DAY)
            story.reword(story.write(word), "")
    assert "Nightshade" in str(story.table.setup)
    return story.table


def is_on_disk(place, word):
    return any(word in path.read_bytes() for path in place.folder.glob("saves.db*"))


def test_any_command_erases_words_that_were_deleted_30_days_ago(
    either_store, place, run, monkeypatch
):
    either_store.save([story_with_deleted_words(monkeypatch)])
    (before,) = either_store.listings()
    run("saves")
    (after,) = either_store.listings()
    assert [each.values["text"] for each in after.setup.hosting.deleted] == ["Foxglove"]
    assert after.updated == before.updated
    assert not is_on_disk(place, b"Nightshade")


@only_sqlite
@on_a_loop
async def test_a_server_that_is_left_running_erases_them(either_store, place, monkeypatch):
    monkeypatch.setattr("witchtable.hosts.server.upkeep._WORDS_CHECK_SECONDS", 0.02)
    either_store.save([table := story_with_deleted_words(monkeypatch)])
    either_store.sql.mark_deleted(table.id)
    lock = server_lock(either_store)
    async with ServerTables(either_store.sql).running():
        await soon(lambda: "Nightshade" not in repr(place.contents()))
    assert "Foxglove" in repr(place.contents())
    lock.release()


@pytest.mark.parametrize("deleted", [None, time.time()], ids=["kept", "in a deleted story"])
def test_a_device_erases_them_when_it_starts(monkeypatch, deleted):
    store = MemoryStore()
    table_id = run_to_end(store.save(changes_at(table := story_with_deleted_words(monkeypatch))))
    run_to_end(store.mark_deleted(table_id, table.code, deleted))
    with device_client(store):
        assert store.tables[table_id].row.deleted == deleted
        assert [word in repr(store.tables) for word in ("Nightshade", "Foxglove")] == [False, True]


@only_sqlite
def test_words_that_are_edited_out_leave_the_log(either_store, place, monkeypatch):
    monkeypatch.setattr("witchtable.storage.sql_store._SECONDS_TO_SCRUB_EDITS", 0)
    story = StoryCopy()
    at = story.write("She picked the nightshade by the wall.")
    either_store.save([story.table])
    story.reword(at, "She picked the herb by the wall.")
    either_store.save([story.table])
    assert is_on_disk(place, b"nightshade")
    either_store.sql.check()  # as a server does each second
    assert not is_on_disk(place, b"nightshade")
