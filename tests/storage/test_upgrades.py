import contextlib
import shutil
import sqlite3
from importlib.resources import files

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.schema import CreateIndex, CreateTable

from tests.support.databases import Place, only_sqlite
from tests.support.saves import server_lock
from witchtable.storage import schema
from witchtable.storage.database.upgrades import migrate

# The kind that SQLite can make only by rebuilding the table, on which every entry depends.
NEXT = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "{next}", "{last}"

def upgrade():
    rebuild = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    with op.batch_alter_table("tables", recreate=rebuild) as batch:
        batch.add_column(sa.Column("moon", sa.Text, server_default="full"))
    op.execute("{then}")
"""


@pytest.fixture
def story(place, run):
    run("play", "shroud", "--seed", 3, typed=[1, 1, 1])
    return run("record", 1).out


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(then="SELECT 1"):
        folder = shutil.copytree(
            files("witchtable.storage") / "migrations", tmp_path / "migrations"
        )
        last, following = schema.REVISION, str(int(schema.REVISION) + 1)
        (folder / "versions" / "next.py").write_text(
            NEXT.format(next=following, last=last, then=then)
        )
        monkeypatch.setattr("witchtable.storage.database.upgrades.MIGRATIONS", str(folder))
        monkeypatch.setattr(schema, "REVISION", following)

    return install


def copies(place):
    return list(place.folder.rglob("*.copies/*"))


def layout(connection):
    found = sa.MetaData()
    found.reflect(connection)
    return {
        name: (
            sorted(str(CreateTable(table).compile(connection)).replace(",", " ").split()),
            sorted(str(CreateIndex(index).compile(connection)) for index in table.indexes),
            connection.execute(table.select()).all(),
        )
        for name, table in found.tables.items()
    }


def test_the_migrations_build_the_same_as_a_new_database(either_store, place):
    with place.connected() as connection:
        new = layout(connection)
        schema.metadata.drop_all(connection)
        connection.exec_driver_sql(f"DROP TABLE {schema.REVISION_TABLE}")
        migrate(connection)
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == schema.REVISION
        assert compare_metadata(context, schema.metadata) == []
        assert layout(connection) == new
    assert copies(place) == []


def test_an_old_database_is_backed_up_and_then_upgraded(place, story, next_release, run, caplog):
    before = place.contents()
    next_release()
    assert run("record", 1).out == run("record", 1).out == story
    assert place.sql("SELECT moon FROM tables") == [("full",)]
    (copy,) = copies(place)
    assert Place(f"sqlite:///{copy}", place.folder).contents() == before
    assert str(copy) in caplog.text


def test_a_migration_that_fails_changes_nothing(place, story, next_release, run):
    before = place.contents()
    next_release(then="SELECT * FROM nowhere")
    assert "nowhere" in run("saves").err
    assert (place.contents(), copies(place)) == (before, [])


@only_sqlite
def test_there_is_no_upgrade_without_a_backup(place, story, next_release, run, database):
    before = place.contents()
    next_release()
    database.with_name("saves.db.copies").touch()
    assert "No copy can be kept" in run("saves").err
    assert place.contents() == before


def test_a_running_servers_database_is_backed_up_but_not_upgraded(
    either_store, place, story, next_release, run
):
    before, lock = place.contents(), server_lock(either_store)
    next_release()
    assert "stop the server" in run("saves").err
    backup = place.folder / "old.db"
    assert run("backup", backup).status == 0
    assert place.contents() == before
    lock.release()

    saved = backup.read_bytes()
    assert run("restore", backup, "--yes").status == 0
    assert (run("record", 1).out, backup.read_bytes()) == (story, saved)


def test_a_newer_database_is_refused(place, story, run):
    run("backup", backup := place.folder / "backup.db")
    place.sql("UPDATE alembic_version SET version_num = '999'")
    before = place.contents()
    for command in (["saves"], ["serve", "--port", 0], ["restore", backup, "--yes"]):
        assert "saved by a newer Witchtable" in run(*command).err
    assert place.contents() == before


@only_sqlite
@pytest.mark.parametrize("left", ["closed", "in another journal mode", "by a crash"])
def test_a_newer_file_keeps_every_byte(story, database, tmp_path, run, left):
    (folder := tmp_path / "newer").mkdir()
    with contextlib.closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '999'")
        if left == "by a crash":
            shutil.copy(f"{database}-wal", folder)
        else:
            connection.execute(f"PRAGMA journal_mode = {'WAL' if left == 'closed' else 'DELETE'}")
            connection.close()
        newer = shutil.copy(database, folder)

    def every_byte():  # the log's index is scratch space, which any reader rebuilds
        return {path: path.read_bytes() for path in folder.iterdir() if path.suffix != ".db-shm"}

    before = every_byte()
    database.unlink()
    assert "newer Witchtable" in run("saves", "--database", newer).err
    assert "newer Witchtable" in run("restore", newer).err
    assert every_byte() == before


def test_a_newer_record_is_refused_untouched(run, tmp_path):
    (record := tmp_path / "story.json").write_text(text := '{"format": 2, "chapters": []}')
    assert "needs a newer Witchtable" in run("resume", record).err
    assert record.read_text() == text
    assert "No games are saved" in run("saves").out


@pytest.mark.parametrize(
    "made_by",
    ["CREATE TABLE recipes (a)", "CREATE TABLE alembic_version AS SELECT 'ab12' version_num"],
)
def test_another_programs_database_is_refused_untouched(database, run, made_by):
    Place(f"sqlite:///{database}", database.parent).sql(made_by)
    before = database.read_bytes()
    assert "another program's database" in run("saves").err
    assert database.read_bytes() == before
