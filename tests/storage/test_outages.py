"""Whatever befalls the database: a clear error, no half-made move, and play goes on afterwards."""

import asyncio
import contextlib
import re
import shutil
import time
from pathlib import Path

import pytest

from tests.support.databases import PASSWORD, only_postgres, only_sqlite
from tests.support.saves import ANN, Story, on_a_loop, server_lock, soon
from witchtable.hosts.server.app import ServerTables
from witchtable.storage import backups
from witchtable.storage.errors import StoreError
from witchtable.tables.actions import NewTable
from witchtable.tables.local import Saves
from witchtable.tables.opening import open_table

HANG_UP = (
    "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity "
    "WHERE datname = current_database() AND application_name = 'witchtable'"
)


@pytest.fixture
def short_waits(monkeypatch):
    monkeypatch.setattr("witchtable.storage.database.base.SECONDS_TO_WAIT", 0.3)


@pytest.fixture
def store(short_waits, either_store):
    return either_store


@pytest.fixture
def serving(store, caplog):
    @contextlib.asynccontextmanager
    async def serving():
        lock, service = server_lock(store), ServerTables(store.sql)
        async with service.running():
            story = await Story.begin(service, "Nightshade.")
            yield story
        lock.release()
        assert not [word for word in (story.code, "Nightshade", PASSWORD) if word in caplog.text]

    return serving


async def is_refused(story, cause):
    with pytest.raises(StoreError, match=cause):
        await story.write("Nightshade again.")
    assert await story.shown() == ["Nightshade."]
    assert not story.service.store.is_healthy()


async def plays_on(story, place):
    await soon(story.service.store.is_healthy)
    await story.write("Nightshade again.")
    with place.store() as anew:
        assert story.stored(anew) == await story.shown() == ["Nightshade.", "Nightshade again."]


def rescued_copy(caplog):
    return Path(re.search(r"rescued: `witchtable restore (.*)`", caplog.text)[1])


@on_a_loop
async def test_a_locked_database(serving, place, caplog):
    async with serving() as story:
        with place.locked():
            await is_refused(story, "database is locked by another program")
            await soon(lambda: "locked by another program" in caplog.text)
        await plays_on(story, place)
    assert caplog.messages[-1] == "The saved games are in order again."


@on_a_loop
async def test_however_many_queue_at_a_locked_database_none_waits_twice(
    serving, store, place, monkeypatch
):
    transaction, waits = store.sql.database._transaction, []

    def noting(writing, seconds):
        if writing:
            waits.append(seconds)
        return transaction(writing, seconds)

    async with serving() as story:
        other = await Story.begin(story.service)
        with monkeypatch.context() as patch, place.locked():
            patch.setattr(store.sql.database, "_transaction", noting)
            moves = (each.write(f"Thyme {n}.") for each in (story, other) for n in range(10))
            refusals = await asyncio.gather(*moves, return_exceptions=True)
        assert all("locked by another program" in str(each) for each in refusals)
        assert len(waits) > 5
        assert waits.count(0.3) <= 2  # the first move, and the watch beside it
        await plays_on(story, place)


@on_a_loop
async def test_a_lock_is_noticed_though_nobody_moves(serving, place):
    async with serving() as story:
        with place.locked():
            await soon(lambda: not story.service.store.is_healthy())
        await plays_on(story, place)


@only_sqlite
@pytest.mark.parametrize(
    ("root", "usage", "full"),
    [(False, (10**9, 10**8, 0), True), (True, (10**9, 10**8, 0), False), (False, (0, 0, 0), False)],
)
def test_a_disk_is_full_only_if_this_user_has_no_room(store, monkeypatch, root, usage, full):
    monkeypatch.setattr("shutil.disk_usage", lambda _: usage)
    monkeypatch.setattr("witchtable.storage.database.files._is_root", lambda: root)
    with contextlib.suppress(StoreError):
        store.sql.database.check_writing()
    assert store.sql.database.failing == full


def test_only_a_trial_ends_a_failure_of_any_write(store, place):
    with place.locked(), pytest.raises(StoreError, match="locked"):
        store.sql.delete(1)
    store.save([open_table(NewTable("shroud"), ANN)])
    assert store.sql.database.failing
    store.sql.database.check_writing()
    assert not store.sql.database.failing


@only_sqlite
@on_a_loop
async def test_a_file_that_is_moved_away_and_back(serving, place, database):
    async with serving() as story:
        away = database.rename(database.with_name("away.db"))
        await is_refused(story, "the file has vanished")
        with pytest.raises(StoreError, match="the file has vanished"):
            Saves(str(database))
        assert not database.exists()
        shutil.move(shutil.copy(away, database.with_name("another inode")), database)
        await plays_on(story, place)


@only_sqlite
@pytest.mark.parametrize("gone", ["saves.db", "saves.db*"])
@on_a_loop
async def test_a_deleted_file_is_rescued_whole(serving, place, database, caplog, gone):
    async with serving() as story:
        for path in list(database.parent.glob(gone)):
            path.unlink()
        await is_refused(story, "the file has vanished")
        assert not database.exists()
        await asyncio.to_thread(backups.restore, rescued_copy(caplog), str(place), None)
        await plays_on(story, place)
        with place.store() as second, pytest.raises(StoreError, match="already using"):
            server_lock(second)


@only_sqlite
@on_a_loop
async def test_a_deleted_log_loses_nothing(serving, place, database):
    async with serving() as story:
        Path(f"{database}-wal").unlink()
        await plays_on(story, place)


@only_sqlite
@on_a_loop
async def test_an_empty_file_in_its_place_is_not_taken_for_the_games(serving, database, caplog):
    async with serving() as story:
        (empty := database.with_name("empty")).touch()
        empty.replace(database)
        await soon(lambda: "replaced by an empty one" in caplog.text)
        await is_refused(story, "replaced by an empty one")
        with contextlib.closing(Saves(str(rescued_copy(caplog)))) as rescued:
            assert story.stored(rescued) == ["Nightshade."]


def test_a_folder_that_has_gone_is_not_made_again(tmp_path, monkeypatch, caplog):
    folder = tmp_path / "games"
    monkeypatch.setattr("witchtable.storage.database.base.data_folder", lambda: folder)
    with contextlib.closing(Saves(str(folder / "saves.db"))) as store:
        store.save([open_table(NewTable("shroud"), ANN)])
        away = folder.rename(tmp_path / "away")
        with pytest.raises(StoreError, match="the file has vanished"):
            store.sql.check()
        assert not folder.exists()
        assert rescued_copy(caplog).parent == tmp_path / "games.rescued"
        assert "temporary" not in caplog.text
        away.rename(folder)
        assert len(store.listings()) == 1


def test_games_go_to_the_temporary_folder_if_no_other_takes_a_copy(
    database, tmp_path, monkeypatch, caplog
):
    (elsewhere := tmp_path / "cache").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(elsewhere))
    monkeypatch.setattr("witchtable.storage.database.base.data_folder", lambda: database)
    Path(f"{database}.copies").touch(), Path(f"{database}.rescued").touch()
    with contextlib.closing(Saves(str(database))) as store:
        store.save([open_table(NewTable("shroud"), ANN)])
        database.unlink()
    assert rescued_copy(caplog).parent == elsewhere
    assert "a temporary folder may not last" in caplog.text
    with contextlib.closing(Saves(str(rescued_copy(caplog)))) as rescued:
        assert len(rescued.listings()) == 1


def test_a_file_that_vanished_after_a_crash_is_not_made_again_empty(database, run):
    Path(f"{database}-wal").write_bytes(b"the latest moves")
    assert "the file has vanished" in run("saves").err
    assert not database.exists()


@on_a_loop
async def test_a_commit_whose_answer_is_lost_is_not_made_twice(serving, store, monkeypatch):
    transaction = store.sql.database.transaction

    @contextlib.contextmanager
    def unanswered(*, writing):
        with transaction(writing=writing) as connection:
            yield connection
        if writing:
            raise StoreError("The connection was lost.")

    async with serving() as story:
        with monkeypatch.context() as patch:
            patch.setattr(store.sql.database, "transaction", unanswered)
            with pytest.raises(StoreError):
                await story.write("Once.")
        await story.write("Once.")
        assert story.stored(store) == await story.shown() == ["Nightshade.", "Once."]


@on_a_loop
async def test_one_refused_change_costs_no_other_table_its_move(serving, store, place):
    place.refuse_entries_with("Wolfsbane")
    async with serving() as story:
        other = await Story.begin(story.service)
        writes = story.write("Wolfsbane."), other.write("Thyme.")
        refused, _ = await asyncio.gather(*writes, return_exceptions=True)
        assert isinstance(refused, StoreError)
        assert (story.stored(store), other.stored(store)) == (["Nightshade."], ["Thyme."])


@only_sqlite
@on_a_loop
async def test_nobody_loses_their_seat_to_a_timer_during_an_outage(serving, place, monkeypatch):
    async with serving() as story:
        table = open_table(NewTable("covens", seat=1, start=True, timer=600, pace="instant"), ANN)
        monkeypatch.setattr("witchtable.tables.autoplay._move_a_bot", lambda *_: asyncio.sleep(0))
        live, _ = await story.service.enter(await story.service.add(table), ANN)
        version, later = live.version, time.time() + 601
        with place.locked():
            monkeypatch.setattr("time.time", lambda: later)
            live._wake_autoplay()
            await soon(lambda: live.in_doubt)  # its own save has failed, and not only a check
        await soon(lambda: live.version > version)
        assert 1 not in table.setup.bots
        assert table.setup.hosting.deadlines[1].at == later + 600


@only_postgres
@on_a_loop
async def test_postgresql_crashes_and_comes_back(serving, place, postgres_server):
    async with serving() as story:
        postgres_server.stop()
        try:
            await is_refused(story, "cannot be used: connection")
        finally:
            postgres_server.start()
        await plays_on(story, place)
        with place.store() as second, pytest.raises(StoreError, match="already using"):
            server_lock(second)


@only_postgres
@on_a_loop
async def test_a_server_whose_lock_was_taken_waits_for_it(serving, store, place, caplog):
    async with serving() as story:
        with place.store() as second:
            with store.sql.database.server_lock._mutex:  # so that the second server is the quicker
                place.sql(HANG_UP)
                server_lock(second)
            await soon(lambda: "This one will wait" in caplog.text)
            await is_refused(story, "Another Witchtable server")
        await plays_on(story, place)
