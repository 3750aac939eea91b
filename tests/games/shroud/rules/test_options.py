import pytest

from tests.support.checks import refused
from witchtable import BadOptions, new_game


def test_the_defaults_are_one_witch_and_the_first_value_of_each_option():
    assert new_game("shroud").options == {
        "witches": 1,
        "personal_suit": "rolls",
        "swap": "current",
        "injury": "matched",
        "reshuffle": "visions",
    }


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"witches": 0}, '"witches" must be at least 1.'),
        ({"witches": 7}, '"witches" must be at most 6.'),
        ({"personal_suit": "never"}, '"every_draw"'),
        ({"swap": "never"}, '"lasting"'),
        ({"injury": "never"}, '"new_die"'),
        ({"reshuffle": "never"}, '"scene"'),
        ({"towns": 3}, '"towns" is not a known key'),
    ],
)
def test_other_options_are_refused(options, words):
    with refused(words, BadOptions):
        new_game("shroud", **options)
