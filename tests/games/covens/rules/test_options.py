import pytest

from tests.support.checks import refused
from witchtable import BadOptions, new_game


def test_the_defaults_are_four_towns_two_rituals_and_the_house_spells():
    assert new_game("covens").options == {"towns": 4, "rituals": 2, "spells": "house"}


@pytest.mark.parametrize("towns", [3, 4, 5])
def test_there_is_a_seat_for_the_hunter_and_for_each_town(towns):
    assert list(new_game("covens", towns=towns).seats) == list(range(towns + 1))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"towns": 2}, '"towns" must be at least 3.'),
        ({"towns": 6}, '"towns" must be at most 5.'),
        ({"rituals": 1}, '"rituals" must be at least 2.'),
        ({"rituals": 5}, '"rituals" must be at most 4.'),
        ({"spells": "printed"}, '"house"'),
        ({"witches": 1}, '"witches" is not a known key'),
    ],
)
def test_other_options_are_refused(options, words):
    with refused(words, BadOptions):
        new_game("covens", **options)
