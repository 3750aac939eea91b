import pytest

from tests.support.checks import check_replays, refused
from tests.support.covens import end_census, facts, play
from witchtable import BadFile, load_spells, new_game

TILE = """
[[tiles]]
icons = ["love", "nature"]
charm = { name = "Calm", text = "All sleep.", effects = { arrivals = 0, travels = 0, hunts = 0 } }
curse = { name = "Storm", effects = { hunts = 3 } }
"""


def loaded(folder, text):
    path = folder / "spells.toml"
    path.write_text(text, encoding="utf-8")
    return load_spells(path)


@pytest.fixture
def calmed(tmp_path):
    game = new_game("covens", towns=3, spells=loaded(tmp_path, TILE))
    return end_census(play(game, "draw folk love nature folk folk folk folk", "1 cast calm"))


def test_a_file_gives_the_tiles_of_a_game(calmed):
    assert facts(calmed, "round", "pool") == (2, ["storm"])
    assert "Town 1 casts Calm. All sleep." in calmed.story(0)


def test_a_record_holds_the_tiles_so_it_needs_no_file(calmed, tmp_path):
    (tmp_path / "spells.toml").unlink()
    check_replays(calmed)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[[tiles", "Not valid TOML"),
        ("", "The key `tiles` is missing."),
        (TILE + TILE, "1 and 2 both have a spell named Calm"),
        (TILE.replace("hunts = 3", "hunts = 9"), "In `tiles` 1, `curse`, `effects`, `hunts`:"),
    ],
    ids=["syntax", "empty", "same names", "count"],
)
def test_a_faulty_file_is_refused_with_the_place_of_the_fault(tmp_path, text, words):
    with refused(words, BadFile):
        loaded(tmp_path, text)
