import json
from collections import Counter

import pytest

import witchtable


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
        (("--spells", __file__), "test_simulate.py: Not valid TOML"),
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
