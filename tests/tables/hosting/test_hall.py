"""A hall and the other programs that use its database."""

import asyncio
import contextlib

import pytest

import witchtable
from tests.support.databases import only_sqlite
from tests.support.saves import ANN, Story, on_a_loop, paragraph, soon
from witchtable.tables.actions import Configure, Move
from witchtable.tables.errors import NoSuchTable, StaleMove, StoreError
from witchtable.tables.hosting.hall import Hall, server_lock
from witchtable.tables.keys import Visitor
from witchtable.tables.local import LocalTable
from witchtable.tables.opening import NewTable, lay_table, open_table
from witchtable.tables.setup import Deadline, Setup
from witchtable.tables.storage import backups
from witchtable.tables.storage.store import Store


@pytest.fixture
def hall(either_store):
    lock = server_lock(either_store)
    yield Hall(either_store)
    lock.release()


def test_a_second_server_is_refused_until_the_first_stops(either_store, place):
    first = server_lock(either_store)
    with place.store() as second:
        with pytest.raises(StoreError, match="Another Witchtable server is already using"):
            server_lock(second)
        first.release()
        server_lock(second).release()


@only_sqlite
def test_a_second_server_is_refused_by_any_name_for_the_file(hall, database, run):
    (link := database.with_name("link.db")).symlink_to(database)
    assert "already using" in run("serve", "--port", 0, "--database", link).err


@on_a_loop
async def test_a_table_that_the_operator_deletes_is_closed_at_once(hall, either_store, place):
    async with hall.running():
        story = await Story.begin(hall, "One.")
        with story.host.presence.listening(ANN) as news, place.store() as operators:
            news.clear()
            operators.delete(story.host.id)
            await soon(lambda: story.host.closed)
            assert news.is_set()
        for attempt in (story.write("Two."), hall.enter(story.code, ANN)):
            with pytest.raises(NoSuchTable):
                await attempt
    assert either_store.listings() == []


@on_a_loop
async def test_a_terminals_move_reaches_an_open_table_unasked(hall, place):
    async with hall.running():
        story = await Story.begin(hall, "One.")
        version = story.host.version
        with place.store() as terminals:
            LocalTable(terminals, story.host.id).play(paragraph("Two."))
        await soon(lambda: story.host.version > version)
        assert await story.shown() == ["One.", "Two."]


@on_a_loop
async def test_a_move_just_after_a_restore_lands_in_no_other_game(hall, place):
    other = place.folder / "other.db"
    with contextlib.closing(Store(str(other))) as elsewhere:
        elsewhere.save([open_table(NewTable("shroud"), ANN)])
    story = await Story.begin(hall)  # the hall is not running, so it has had no chance to notice
    backups.restore(other, str(place), lambda *_: None)
    before = place.contents()
    with pytest.raises((NoSuchTable, StaleMove)):
        await story.write("Lost?")
    async with hall.running():
        assert place.contents() == before


@only_sqlite
@on_a_loop
async def test_a_spectators_link_needs_the_store_once_and_ends_when_withdrawn(
    hall, either_store, monkeypatch
):
    async with hall.running():
        story = await Story.begin(hall)
        await hall.act(story.host, ANN, Configure(readable=True))
        link = story.host.watch_code
        await hall.enter(link, Visitor())
        with monkeypatch.context() as patch:
            patch.setattr(either_store, "find", None)
            assert await hall.enter(link, ANN) == (story.host, Visitor("ann", watching=link))
        await hall.act(story.host, ANN, Configure(readable=False))
        with pytest.raises(NoSuchTable):
            await hall.enter(link, Visitor())


@only_sqlite
@on_a_loop
async def test_a_hall_expires_abandoned_tables_but_not_one_in_use(
    hall, either_store, place, monkeypatch
):
    monkeypatch.setattr("witchtable.tables.hosting.hall._EXPIRY_SECONDS", 0.02)
    either_store.save([open_table(NewTable("covens"), ANN)])
    in_use = await hall.add(open_table(NewTable("covens"), ANN))
    place.sql("UPDATE tables SET expires = 1")
    async with hall.running():
        await soon(lambda: len(either_store.listings()) < 2)
    assert [listing.code for listing in either_store.listings()] == [in_use]


@only_sqlite
@on_a_loop
async def test_a_change_that_is_cancelled_while_saving_is_still_whole(hall, either_store):
    async with hall.running():
        story = await Story.begin(hall)
        saving = asyncio.create_task(story.host.act(ANN, Move(paragraph("One."), "a")))
        await asyncio.sleep(0)
        saving.cancel()
        await story.write("Two.")
        assert await story.shown() == story.stored(either_store) == ["One.", "Two."]


@only_sqlite
@on_a_loop
async def test_a_broken_table_is_logged_by_number_alone(hall, either_store, place, caplog):
    either_store.save([table := open_table(NewTable("shroud", title="Nightshade"), ANN)])
    place.sql("""UPDATE entries SET body = '{"do": "Nightshade"}'""")
    place.sql("UPDATE tables SET pending = 1")
    async with hall.running():
        await soon(lambda: caplog.messages)
    assert caplog.messages == [f"Game {table.id} cannot be resumed (BrokenTable)."]


@on_a_loop
async def test_a_restored_table_plays_on_with_nobody_looking(hall, either_store, place):
    table = open_table(NewTable("covens", seat=1, start=True, timer=60), ANN)
    table.arrange(deadlines={1: Deadline(0, 0)})
    with contextlib.closing(Store(str(other := place.folder / "other.db"))) as elsewhere:
        elsewhere.save([table])
    async with hall.running():
        await Story.begin(hall)
        await asyncio.to_thread(backups.restore, other, str(place), lambda *_: None)
        await soon(lambda: len(either_store.read(table.id).entries) > table.game.position)


@only_sqlite
@on_a_loop
async def test_a_finished_game_leaves_memory_soon_unless_someone_is_looking(
    hall, records, monkeypatch
):
    monkeypatch.setattr("witchtable.tables.hosting.hall._SWEEP_SECONDS", 0.02)
    monkeypatch.setattr("witchtable.tables.hosting.hall._IDLE_SECONDS_ONCE_OVER", 0)
    left, watched = [
        await hall.add(lay_table(witchtable.load(records / "covens-coven.json"), Setup()))
        for _ in range(2)
    ]
    unfinished = await hall.add(open_table(NewTable("covens"), ANN))
    with (await hall.enter(watched, ANN))[0].presence.listening(ANN):
        async with hall.running():
            await soon(lambda: left not in hall._hosts)
            assert set(hall._hosts) == {watched, unfinished}
            assert (await hall.enter(left, ANN))[0].over


@only_sqlite
@on_a_loop
async def test_each_table_is_followed_in_its_turn_however_many_there_are(hall, place, monkeypatch):
    monkeypatch.setattr("witchtable.tables.hosting.hall._FOLLOWED_AT_ONCE", 2)
    async with hall.running():
        stories = [await Story.begin(hall) for _ in range(5)]
        with place.store() as operators:
            for story in stories:
                operators.delete(story.host.id)
        await soon(lambda: all(story.host.closed for story in stories))
