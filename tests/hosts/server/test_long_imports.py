"""A long story is stored in pieces, and still appears whole or not at all."""

import asyncio
import time

import pytest

import witchtable
from tests.support.saves import ANN, Story, on_a_loop, paragraph
from witchtable.games.shroud.table.new_stories import import_story
from witchtable.hosts.server.app import ServerTables
from witchtable.storage import backups
from witchtable.storage.errors import NoSuchTable, StoreError
from witchtable.storage.sql_store import ENTRIES_AT_ONCE
from witchtable.tables.saved import changes_at

PIECES = 4


@pytest.fixture(params=[(PIECES * ENTRIES_AT_ONCE + 7, 1), (40, 25_000)], ids=["many", "large"])
def long_story(request):
    game, (paragraphs, words) = witchtable.new_game("shroud"), request.param
    for count in range(paragraphs):
        game.play(paragraph(f"{count} " * words))
    return import_story(game.record().encode(), ANN)


@on_a_loop
async def test_other_tables_move_while_a_long_story_is_stored(either_store, long_story):
    service = ServerTables(either_store.sql)
    async with service.running():
        story = await Story.begin(service)
        importing = asyncio.create_task(service.add(long_story))
        while not either_store.find(long_story.code):
            await asyncio.sleep(0)
        await story.write("Meanwhile.")
        assert not importing.done()
        await importing
    stored = either_store.read(long_story.id)
    assert stored.replay().record() == long_story.game.record()
    assert long_story.code in [listing.code for listing in either_store.listings(ANN.hashes)]


@on_a_loop
async def test_an_import_that_fails_halfway_is_never_seen_and_expires(
    either_store, long_story, place, monkeypatch
):
    def fail(_):
        raise StoreError("The disk is full.")

    service = ServerTables(either_store.sql)
    monkeypatch.setattr(either_store.sql, "save", fail)
    async with service.running():
        with pytest.raises(StoreError):
            await service.add(long_story)
    assert either_store.listings() == []
    with pytest.raises(NoSuchTable):
        either_store.read(either_store.find(long_story.code).id)
    assert either_store.sql.expire(time.time()) == 0
    assert either_store.sql.expire(time.time() + 3_601) == 1


def test_an_import_does_not_go_on_after_a_restore(either_store, long_story, place):
    rest = either_store.sql.save_ahead(changes_at(long_story))
    backups.back_up(str(place), copy := place.folder / "copy.db")
    backups.restore(copy, str(place), lambda *_: None)
    assert either_store.sql.save_ahead(rest) is None
    assert either_store.sql.save([rest]) == [None]
    assert either_store.listings() == []
