import json
import sys
from collections import Counter

import pytest

import witchtable
from witchtable.games.covens.rules.moves import Hunt


def test_only_the_number_of_games_is_needed(run):
    result = run("simulate", "covens", "--games", 5)
    assert (result.status, result.err) == (0, "")
    assert result.out.startswith("5 games: a steady Hunter against 4 steady towns, seed ")


def test_a_seed_gives_the_same_result_on_any_number_of_cores(run):
    command = ("simulate", "covens", "--games", 60, "--town", "random", "--json", "--seed")
    alone = run(*command, 4, "--jobs", 1)
    assert alone.out == run(*command, 4, "--jobs", 2).out
    assert json.loads(alone.out)["reasons"] != json.loads(run(*command, 5).out)["reasons"]


def test_the_records_replay_to_the_results_that_were_reported(run, tmp_path):
    folder = tmp_path / "new" / "records"
    flags = ("--towns", 3, "--hunter", "random", "--town", "random", "--seed", 1, "--json")
    report = json.loads(run("simulate", "covens", "--games", 20, "--records", folder, *flags).out)
    reasons = Counter(witchtable.load(path).summary()["reason"] for path in folder.glob("*.json"))
    assert reasons.total() == len(list(folder.iterdir())) == 20
    assert reasons == Counter({reason: rate["count"] for reason, rate in report["reasons"].items()})


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--hunter", "clever"), 'There is no bot "clever"'),
        (("--spells", "hose"), "--spells takes house, charms or a file"),
        (("--spells", __file__), "test_simulate.py: That cannot be read as a spell file"),
        (("--records", __file__), "cannot be made: file exists"),
    ],
)
def test_bad_options_get_one_line(run, flags, message):
    result = run("simulate", "covens", "--games", 1, *flags)
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert message in result.err


def test_a_number_out_of_range_is_a_mistyped_command_line(run):
    result = run("simulate", "covens", "--games", 1, "--towns", 2)
    assert result.status == 2
    assert "--towns" in result.err


def test_repeated_flags_make_a_table_whose_rows_are_the_single_matches(run):
    common = ("simulate", "covens", "--games", 10, "--seed", 2, "--jobs", 1)
    several = ("--towns", 3, "--towns", 5, "--town", "random", "--town", "steady")
    lines = run(*common, *several, "--json").out.splitlines(keepends=True)
    assert len(lines) == 4
    assert lines[1] == run(*common, "--towns", 5, "--town", "random", "--json").out
    table = run(*common, *several).out.splitlines()
    assert table[0] == "10 games a match, seed 2: steady Hunter, spells: house, 2 Rituals"
    assert table[4].startswith("random towns, 5 towns")
    assert f"{json.loads(lines[1])['winners']['hunter']['rate']:.1%}" in table[4]


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml")])
def test_a_plot_is_written_in_the_format_that_its_name_says(run, tmp_path, name, start):
    flags = ("--games", 3, "--towns", 3, "--towns", 4, "--rituals", 2, "--rituals", 4, "--jobs", 1)
    assert run("simulate", "covens", *flags, "--plot", tmp_path / name).status == 0
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("name", "message"), [("a.txt", "must end in .png"), ("gone/a.png", "folder is missing")]
)
def test_a_plot_that_cannot_be_written_is_refused_before_any_game(run, tmp_path, name, message):
    result = run("simulate", "covens", "--games", 10**9, "--plot", tmp_path / name)
    assert (result.status, result.out) == (1, "")
    assert message in result.err


def test_shroud_counts_firings_under_each_option(run, tmp_path):
    flags = ("--stories", 30, "--seed", 1, "--jobs", 1, "--plot", tmp_path / "pools.pdf")
    reports = list(map(json.loads, run("simulate", "shroud", *flags, "--json").out.splitlines()))
    plain, every_draw = (report["fired"]["prophecy"] for report in reports[:2])
    assert len(reports) == 5
    assert reports[1]["options"]["personal_suit"] == "every_draw"
    assert 0 < plain["low"] < plain["mean"] < every_draw["mean"]
    assert (tmp_path / "pools.pdf").read_bytes().startswith(b"%PDF")


OWN_BOTS = """
class First:
    def __call__(self, sight, rng):
        return sight.moves[0]

class Cheat:
    def __call__(self, sight, rng):
        return "everything"

class Idle:
    pass
"""


@pytest.fixture
def own_bots(tmp_path, monkeypatch):
    (tmp_path / "mybots.py").write_text(OWN_BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])


def test_a_bot_of_ones_own_plays_in_worker_processes(run, own_bots, tmp_path):
    flags = ("--hunter", "mybots:First", "--jobs", 2, "--records", "games")
    assert run("simulate", "covens", "--games", 20, *flags).status == 0
    game = witchtable.load(next((tmp_path / "games").glob("*First*")))
    assert next(move for move in game.entries() if isinstance(move, Hunt)).town == 1


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("mybots:Cheat", "chose 'everything', not one of its moves"),
        ("mybots:Idle", "must be a class with `__call__(self, sight, rng)`"),
        ("mybots:Absent", "has no attribute 'Absent'"),
        ("mybots.py:First", "with no .py: mybots:First"),
        ("nowhere:Bot", "No module named 'nowhere'"),
    ],
)
def test_a_bot_of_ones_own_that_does_not_work_gets_one_line(run, own_bots, bot, message):
    result = run("simulate", "covens", "--games", 1, "--hunter", bot)
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert message in result.err


def test_the_terminal_says_where_a_bot_of_ones_own_can_play(run, own_bots):
    result = run("play", "covens", "--as", "town", "--bots", "mybots:First")
    assert (result.status, "`serve --bot`" in result.err) == (1, True)
