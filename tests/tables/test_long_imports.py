"""A long story is stored in pieces, and still appears whole or not at all."""

import asyncio
import time

import pytest

import witchtable
from tests.support.saves import ANN, Story, on_a_loop, paragraph
from witchtable.tables.errors import NoSuchTable, StaleMove, StoreError
from witchtable.tables.hosting.hall import Hall
from witchtable.tables.opening import import_story
from witchtable.tables.storage import backups
from witchtable.tables.storage.store import ENTRIES_AT_ONCE

PIECES = 4


@pytest.fixture
def long_story():
    game = witchtable.new_game("shroud")
    for count in range(PIECES * ENTRIES_AT_ONCE + 7):
        game.play(paragraph(str(count)))
    return import_story(game.record().encode(), ANN)


@on_a_loop
async def test_other_tables_move_while_a_long_story_is_stored(either_store, long_story):
    hall = Hall(either_store)
    async with hall.running():
        story = await Story.begin(hall)
        importing = asyncio.create_task(hall.add(long_story))
        while not long_story.sent_ahead:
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

    hall = Hall(either_store)
    monkeypatch.setattr(either_store, "save", fail)
    async with hall.running():
        with pytest.raises(StoreError):
            await hall.add(long_story)
    assert either_store.listings() == []
    with pytest.raises(NoSuchTable):
        either_store.read(long_story.id)
    assert either_store.expire(time.time()) == 0
    assert either_store.expire(time.time() + 3_601) == 1


def test_an_import_does_not_go_on_after_a_restore(either_store, long_story, place):
    either_store.send_ahead(long_story)
    backups.back_up(str(place), copy := place.folder / "copy.db")
    backups.restore(copy, str(place), lambda *_: None)
    with pytest.raises(StaleMove):
        either_store.send_ahead(long_story)
    assert either_store.save([long_story]) == [False]
    assert either_store.listings() == []
