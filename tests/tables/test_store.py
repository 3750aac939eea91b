import contextlib
import json
import sqlite3

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import witchtable
from witchtable.tables.database import Database
from witchtable.tables.errors import BrokenTable, NoSuchTable, NotAllowed, StaleMove, StoreError
from witchtable.tables.local import LocalTable
from witchtable.tables.opening import lay_table
from witchtable.tables.schema import REVISION, metadata
from witchtable.tables.setup import Setup
from witchtable.tables.store import Store


def sql(database, statement):
    with contextlib.closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(statement)


def create(store, game, setup):
    table = lay_table(game, setup)
    store.save([table])
    return table.id


def paragraph(text):
    return {"do": "write", "seat": 0, "text": text}


@pytest.fixture
def story(store, records):
    return LocalTable(
        store, create(store, witchtable.load(records / "shroud-playtest.json"), Setup())
    )


def test_the_migrations_build_the_schema_that_the_code_expects(database):
    with contextlib.closing(Database(str(database))) as db, db.transaction(writing=False) as link:
        context = MigrationContext.configure(link)
        assert context.get_current_revision() == REVISION
        assert compare_metadata(context, metadata) == []


def test_a_move_is_stored_as_it_is_played(store, story):
    story.play(paragraph("'); DROP TABLE entries; --"))
    assert store.read(story.id).replay().record() == story.game.record()


def test_a_move_from_a_stale_copy_is_refused_and_the_copy_catches_up(store, story):
    LocalTable(store, story.id).play(paragraph("first"))
    with pytest.raises(StaleMove):
        story.play(paragraph("second"))
    story.play(paragraph("third"))
    assert store.read(story.id).replay().story(0)[-2:] == ["first", "third"]


def test_a_move_that_cannot_be_stored_is_not_made(store, story, database):
    sql(database, "CREATE TRIGGER t BEFORE INSERT ON entries BEGIN SELECT RAISE(FAIL, 'full'); END")
    with pytest.raises(StoreError, match="cannot be used: full"):
        story.play({"do": "scene", "seat": 0})
    assert story.game.summary()["scene"] == 1
    assert store.listings()[0].status == "Lucian Fell: scene 1"


def test_a_card_games_record_is_closed_until_it_ends(store, records):
    finished = witchtable.load(records / "covens-coven.json")
    with pytest.raises(NotAllowed, match="closed until the game is over"):
        store.read(create(store, finished.rewound(30), Setup())).export()
    assert store.read(create(store, finished, Setup())).export() == finished.record()


def test_a_game_that_no_longer_replays_can_be_exported_and_deleted(store, story, database):
    other = create(store, witchtable.new_game("covens"), Setup())
    sql(database, """UPDATE entries SET body = '{"do": "fly"}' WHERE seq = 3""")
    with pytest.raises(BrokenTable, match=r"Game 1 no longer replays\. Move 3"):
        store.read(story.id).replay()
    assert len(json.loads(store.read(story.id).export())["moves"]) == 20
    store.delete(story.id)
    assert [listing.id for listing in store.listings()] == [other]


def test_deleted_text_is_really_gone(store, story, database):
    story.play(paragraph("a secret worth erasing"))
    store.delete(story.id)
    assert not any(b"worth erasing" in path.read_bytes() for path in database.parent.iterdir())


@pytest.mark.parametrize("table_id", [0, 2, 10**30])
def test_an_unknown_game_is_named(store, story, table_id):
    with pytest.raises(NoSuchTable, match=f"no saved game {table_id}"):
        store.read(table_id)


def test_a_newer_database_is_refused(store, database):
    sql(database, "UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(StoreError, match="saved by a newer Witchtable"):
        Store(str(database))


def test_a_file_that_is_no_database_is_refused_untouched(database):
    database.write_text("my shopping list, which is long enough to be looked at")
    with pytest.raises(StoreError, match="file is not a database"):
        Store(str(database))
    assert database.read_text().startswith("my shopping list")
