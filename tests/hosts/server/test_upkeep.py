"""A server and the other programs that use its database."""

import asyncio
import contextlib
import time

import pytest

import witchtable
from tests.support.databases import only_sqlite
from tests.support.saves import ANN, Story, on_a_loop, paragraph, server_lock, soon
from witchtable.hosts.server.app import ServerTables
from witchtable.storage import backups
from witchtable.storage.errors import NoSuchTable, StoreError
from witchtable.storage.expiry_store import ExpiryStore
from witchtable.storage.rows import DAY, NOTICE_DAYS
from witchtable.tables.actions import Configure, Move, NewTable
from witchtable.tables.errors import StaleMove
from witchtable.tables.keys import Visitor
from witchtable.tables.local import LocalTable, Saves
from witchtable.tables.opening import new_table, open_table
from witchtable.tables.setup import Deadline, Setup


@pytest.fixture
def service(either_store):
    lock = server_lock(either_store)
    yield ServerTables(either_store.sql)
    lock.release()


def test_a_second_server_is_refused_until_the_first_stops(either_store, place):
    first = server_lock(either_store)
    with place.store() as second:
        with pytest.raises(StoreError, match="Another Witchtable server is already using"):
            server_lock(second)
        first.release()
        server_lock(second).release()


@only_sqlite
def test_a_second_server_is_refused_by_any_name_for_the_file(service, database, run):
    (link := database.with_name("link.db")).symlink_to(database)
    assert "already using" in run("serve", "--port", 0, "--database", link).err


@on_a_loop
async def test_a_table_that_the_operator_deletes_is_closed_at_once(service, either_store, place):
    async with service.running():
        story = await Story.begin(service, "One.")
        with story.live.presence.listening(ANN) as news, place.store() as operators:
            news.clear()
            operators.sql.delete(story.live.id)
            await soon(lambda: story.live.closed)
            assert news.is_set()
        for attempt in (story.write("Two."), service.enter(story.code, ANN)):
            with pytest.raises(NoSuchTable):
                await attempt
    assert either_store.listings() == []


@on_a_loop
async def test_a_terminals_move_reaches_an_open_table_unasked(service, place):
    async with service.running():
        story = await Story.begin(service, "One.")
        version = story.live.version
        with place.store() as terminals:
            LocalTable(terminals, story.live.id).play(paragraph("Two."))
        await soon(lambda: story.live.version > version)
        assert await story.shown() == ["One.", "Two."]


@on_a_loop
async def test_a_move_just_after_a_restore_lands_in_no_other_game(service, place):
    other = place.folder / "other.db"
    with contextlib.closing(Saves(str(other))) as elsewhere:
        elsewhere.save([open_table(NewTable("shroud"), ANN)])
    story = await Story.begin(
        service
    )  # the service is not running, so it has had no chance to notice
    backups.restore(other, str(place), lambda *_: None)
    before = place.contents()
    with pytest.raises((NoSuchTable, StaleMove)):
        await story.write("Lost?")
    async with service.running():
        assert place.contents() == before


@only_sqlite
@on_a_loop
async def test_a_spectators_link_ends_when_withdrawn(service, either_store):
    async with service.running():
        story = await Story.begin(service)
        await story.live.act(ANN, Configure(readable=True))
        link = story.live.setup.hosting.watch_code
        assert await service.enter(link, ANN) == (story.live, Visitor("ann", watching=link))
        await story.live.act(ANN, Configure(readable=False))
        with pytest.raises(NoSuchTable):
            await service.enter(link, Visitor())


@only_sqlite
@on_a_loop
async def test_a_server_expires_abandoned_tables_but_not_one_in_use(
    service, either_store, place, monkeypatch
):
    monkeypatch.setattr("witchtable.hosts.server.upkeep.EXPIRY_CHECK_SECONDS", 0.02)
    either_store.save([open_table(NewTable("covens"), ANN)])
    in_use = await service.add(open_table(NewTable("covens"), ANN))
    place.sql("UPDATE tables SET expires = 1")
    ExpiryStore(either_store.sql.database).give_notice(time.time() - NOTICE_DAYS * DAY - 60)
    async with service.running():
        await soon(lambda: len(either_store.listings()) < 2)
    assert [listing.code for listing in either_store.listings()] == [in_use]


@only_sqlite
@on_a_loop
async def test_a_change_that_is_cancelled_while_saving_is_still_whole(service, either_store):
    async with service.running():
        story = await Story.begin(service)
        saving = asyncio.create_task(story.live.act(ANN, Move(paragraph("One."), "a")))
        await asyncio.sleep(0)
        saving.cancel()
        await story.write("Two.")
        assert await story.shown() == story.stored(either_store) == ["One.", "Two."]


@only_sqlite
@on_a_loop
async def test_a_broken_table_is_logged_by_number_alone(service, either_store, place, caplog):
    either_store.save([table := open_table(NewTable("shroud", title="Nightshade"), ANN)])
    place.sql("""UPDATE entries SET body = '{"do": "Nightshade"}'""")
    place.sql("UPDATE tables SET pending = 1")
    async with service.running():
        await soon(lambda: caplog.messages)
    assert caplog.messages == [f"Game {table.id} cannot be resumed (BrokenTable)."]


@on_a_loop
async def test_a_restored_table_plays_on_with_nobody_looking(service, either_store, place):
    table = open_table(NewTable("covens", seat=1, start=True, timer=60), ANN)
    table.update_hosting(deadlines={1: Deadline(0, 0)})
    with contextlib.closing(Saves(str(other := place.folder / "other.db"))) as elsewhere:
        elsewhere.save([table])
    async with service.running():
        await Story.begin(service)
        await asyncio.to_thread(backups.restore, other, str(place), lambda *_: None)
        await soon(lambda: len(either_store.read(table.id).entries) > table.game.position)


@only_sqlite
@on_a_loop
async def test_a_finished_game_leaves_memory_soon_unless_someone_is_looking(
    service, records, monkeypatch
):
    monkeypatch.setattr("witchtable.tables.service._SWEEP_SECONDS", 0.02)
    monkeypatch.setattr("witchtable.tables.service._IDLE_SECONDS_ONCE_OVER", 0)
    left, watched = [
        await service.add(new_table(witchtable.load(records / "covens-coven.json"), Setup()))
        for _ in range(2)
    ]
    unfinished = await service.add(open_table(NewTable("covens"), ANN))
    with (await service.enter(watched, ANN))[0].presence.listening(ANN):
        async with service.running():
            await soon(lambda: left not in service.in_memory)
            assert set(service.in_memory) == {watched, unfinished}
            assert (await service.enter(left, ANN))[0].over


@only_sqlite
@on_a_loop
async def test_each_table_is_followed_in_its_turn_however_many_there_are(
    service, place, monkeypatch
):
    monkeypatch.setattr("witchtable.hosts.server.upkeep._FOLLOWED_AT_ONCE", 2)
    async with service.running():
        stories = [await Story.begin(service) for _ in range(5)]
        with place.store() as operators:
            for story in stories:
                operators.sql.delete(story.live.id)
        await soon(lambda: all(story.live.closed for story in stories))
