"""What the storage page says of schemas and of PgBouncer."""

import re
from contextlib import closing

import pytest

from tests.support.databases import PASSWORD
from tests.support.pgbouncer import pooling
from tests.support.saves import ANN, Story, on_a_loop, server_lock
from tests.support.server import ROOT
from witchtable.hosts.server.app import ServerTables
from witchtable.storage.errors import StoreError
from witchtable.tables.actions import NewTable
from witchtable.tables.local import Saves
from witchtable.tables.opening import open_table

USERS = ("north", "south")
MODES = pytest.mark.parametrize("mode", ["session", "transaction"])


@pytest.fixture
def advised(postgres):
    page = (ROOT / "docs" / "storage.md").read_text("utf-8")
    advice = re.search(r"```sql\n(.*?)```", page, re.DOTALL)[1].replace("a password", PASSWORD)
    for user in USERS:
        postgres.sql(advice.replace("north", user))
    yield postgres
    for user in USERS:
        postgres.sql(f"DROP OWNED BY {user} CASCADE; DROP ROLE {user}")


@MODES
@on_a_loop
async def test_two_servers_share_a_database_and_a_third_is_refused(advised, mode):
    with (
        pooling(advised, mode, USERS) as (north, south),
        closing(Saves(north)) as one,
        closing(Saves(south)) as two,
        closing(Saves(north)) as third,
    ):
        server_lock(one), server_lock(two)
        async with (service := ServerTables(one.sql)).running():
            texts = [f"Thyme {number}." for number in range(12)]
            story = await Story.begin(service, *texts)
            assert story.stored(third) == texts
            with pytest.raises(StoreError, match="already using"):
                server_lock(third)
        assert two.listings() == []
        one.close()
        server_lock(third)


@MODES
def test_a_backup_is_taken_and_restored_through_it(advised, mode, run, tmp_path):
    with pooling(advised, mode, USERS) as (north, south):
        run("play", "shroud", "--database", north, typed=[1])
        assert "1 game" in run("backup", tmp_path / "backup", "--database", north).out
        assert "1 game" in run("restore", tmp_path / "backup", "--database", south).out
        assert "shroud" in run("saves", "--database", south).out


@MODES
def test_a_lock_is_not_waited_for_without_end(postgres, mode, monkeypatch):
    monkeypatch.setattr("witchtable.storage.database.base.SECONDS_TO_WAIT", 0.3)
    with pooling(postgres, mode, ["witch"]) as (url,), closing(Saves(url)) as store:
        server_lock(store)
        with postgres.locked(), pytest.raises(StoreError, match="locked by another program"):
            store.save([open_table(NewTable("shroud"), ANN)])


def test_what_cannot_work_says_what_to_do(postgres, run):
    with pooling(postgres, "statement", ["witch"]) as (url,):
        assert "session or transaction mode" in run("saves", "--database", url).err
        assert "ALTER ROLE" in run("saves", "--database", f"{url}?options=-csearch_path%3Da").err
    absent = f"{postgres}&options=-csearch_path%3Dabsent"
    assert "names no schema" in run("saves", "--database", absent).err


def test_the_servers_lock_holds_up_no_vacuum(postgres):
    with postgres.store() as store:
        server_lock(store).keep()
        assert postgres.sql(
            "SELECT backend_xmin, backend_xid FROM pg_stat_activity "
            "WHERE application_name = 'witchtable' AND state = 'idle in transaction'"
        ) == [(None, None)]
