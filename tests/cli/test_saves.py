import json
import subprocess
import sys

import pytest

from witchtable.tables.actions import NewTable
from witchtable.tables.keys import Visitor
from witchtable.tables.opening import open_table


def test_a_game_can_be_listed_exported_taken_up_elsewhere_and_deleted(run, tmp_path):
    assert "No games are saved yet" in run("saves").out
    run("play", "shroud", "--seed", 3, typed=[1, 1, 1])
    assert "Ondine Pell: scene 1" in run("saves").out

    run("record", 1, "-o", tmp_path / "story.json")
    elsewhere = ("--database", tmp_path / "other.db")
    assert "Ondine Pell" in run("resume", tmp_path / "story.json", *elsewhere).out
    assert json.loads(run("record", 1, *elsewhere).out) == json.loads(run("record", 1).out)

    assert run("delete", 1, typed=["n"]).status == 1
    assert "Ondine Pell" in run("saves").out
    assert run("delete", 1, "--yes").status == 0
    assert run("resume", 1).err == "Game 1 is deleted. Try `witchtable bring-back 1`.\n"


@pytest.mark.parametrize(
    "command",
    [
        "saves",
        "saves --deleted",
        "resume",
        "resume 1",
        "record 1",
        "review 1",
        "export 1 --as markdown",
        "delete 1",
        "bring-back 1",
        "seat-link 1",
    ],
)
def test_a_mistyped_database_is_named_and_not_made(run, tmp_path, command):
    mistyped = tmp_path / "gmaes" / "saves.db"
    result = run(*command.split(), "--database", mistyped)
    assert f"No games are saved yet in {mistyped}." in result.out + result.err
    assert (result.status == 0) == command.startswith("saves")
    assert not mistyped.parent.exists()


def test_the_menu_offers_unfinished_games(run):
    run("play", "shroud", "--seed", 3, typed=[1, 1])
    result = run("play", typed=[3])
    assert "3 Go on with game 1. Ondine Pell: before the first scene" in result.said
    assert "What happens next?" in result.out


def test_neither_the_menu_nor_resume_picks_a_table_that_waits_for_friends(run, store):
    run("play", "shroud", "--seed", 3, typed=[1, 1])
    store.save([open_table(NewTable("covens", name="Ann"), Visitor("ann"))])
    assert "Ondine Pell" in run("resume").out
    assert "game 2" not in run("play").out


def test_the_review_that_the_terminal_suggests_works_once_the_game_is_over(run):
    run("play", "covens", "--as", "hunter", "--bots", "random", "--seed", 1)
    refused = run("review", 1)
    assert (refused.status, refused.out, "over" in refused.err) == (1, "", True)
    ending = run("resume", typed=[1, 2, 3, 4] * 100).out
    suggested = ending.rpartition("Where it turned: witchtable ")[2].split()
    assert suggested == ["review", "1"]
    assert run(*suggested).status == 0


def test_help_imports_nothing_heavy():
    code = "import sys, witchtable.cli; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"sqlalchemy", "rich", "msgspec", "witchtable.core.catalogue"} & set(
        loaded.stdout.split()
    )


def test_the_operator_sees_who_sits_where_and_deletes_by_link(run, store):
    store.save([table := open_table(NewTable("covens", name="Ann"), Visitor("ann"))])
    assert "Waiting for players [Ann]" in run("saves").out
    assert "No saved game has that number or link" in run("delete", "https://a.org/t/none").err
    link = f"https://example.org/t/witches/t/{table.setup.hosting.watch_code}"
    assert "Game 1 is deleted" in run("delete", link, typed=["y"]).out
    assert store.listings() == []


def test_the_flag_outranks_the_environment(run, database, tmp_path):
    run("play", "shroud", typed=[1])
    assert database.exists()
    assert "No games are saved" in run("saves", "--database", tmp_path / "other.db").out
