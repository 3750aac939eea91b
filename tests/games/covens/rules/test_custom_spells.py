"""Tiles of one's own, given in full as the option `spells`."""

import pytest

from tests.support.checks import refused
from tests.support.covens import end_census, facts, hands, offered, play, staged, tile
from witchtable import BadOptions, new_game

HANDS = ["love nature folk folk folk folk folk", "folk", "folk"]


def cast_all(*tiles):
    game = staged("census", HANDS, spells=list(tiles))
    return end_census(play(game, *(f"1 cast {each['charm']['name']}" for each in tiles)))


def shape_of_round(game):
    """Plays the round out harmlessly, and counts its Arrivals, Travels and hunts."""
    draws = swaps = hunts = 0
    spare = ["ritual", "fake", "ritual", "crystal", "crystal", "crystal", *["folk"] * 5, "wild"]
    while (phase := game.view(0).phase) != "census":
        if phase == "arrival":
            play(game, f"draw {spare[draws]}")
            draws += 1
        elif phase == "travel":
            play(game, f"{game.waiting[0]} swap folk")
            swaps += 1
        else:
            play(game, "0 hunt 1", "reveal folk", "0 rehome to 2")
            hunts += 1
    return draws / 3, swaps / 3, hunts


@pytest.mark.parametrize(
    ("effects", "shape"),
    [
        ({}, (1, 1, 2)),
        ({"arrivals": 0}, (0, 1, 2)),
        ({"travels": 0}, (1, 0, 2)),
        ({"hunts": 0}, (1, 1, 0)),
        ({"arrivals": 3, "travels": 4, "hunts": 4}, (3, 4, 4)),
    ],
)
def test_a_spell_sets_how_many_arrivals_travels_and_hunts_there_are(effects, shape):
    assert shape_of_round(cast_all(tile("odd", **effects))) == shape


@pytest.mark.parametrize(
    ("first", "second", "shape"),
    [
        ({"travels": 2}, {"travels": 2}, (1, 3, 2)),
        ({"arrivals": 2}, {"arrivals": 0}, (1, 1, 2)),
        ({"hunts": 4}, {"hunts": 1}, (1, 1, 3)),
        ({"hunts": 0}, {"hunts": 1}, (1, 1, 0)),
    ],
)
def test_changes_to_the_same_count_add_up_and_stop_at_none(first, second, shape):
    assert shape_of_round(cast_all(tile("first", **first), tile("second", **second))) == shape


def test_one_spell_may_mix_effects():
    game = cast_all(tile("gale", arrivals=0, hunts=0, passage=True))
    play(game, "1 give love to 2", "1 more nature", "1 done", "2 swap folk", "3 swap folk")
    assert hands(game)[1] == "love nature folk"
    assert facts(game, "round") == (2,)


def test_with_three_hunts_a_ward_bars_only_the_town_hunted_last():
    game = cast_all(tile("siege", arrivals=0, travels=0, hunts=3, ward=True))
    play(game, "0 hunt 1", "reveal folk", "0 rehome to 2")
    play(game, "0 hunt 2", "reveal folk", "0 rehome to 3")
    assert offered(game, 0) == {"hunt 1", "hunt 3"}


@pytest.mark.parametrize(
    ("hand", "can"), [("love love", True), ("love wild", True), ("love nature", False)]
)
def test_two_equal_icons_need_two_cards(hand, can):
    game = staged("census", [hand, "folk", "folk"], spells=[tile("twin", ("love", "love"))])
    assert ("cast twin" in offered(game, 1)) == can


def test_a_spell_without_a_text_is_described_by_its_effects():
    game = cast_all(tile("gale", travels=3, hunts=1))
    assert game.story(0)[0] == (
        "Town 1 casts Gale. Travel happens three times. The Hunter hunts once."
    )


@pytest.mark.parametrize(
    ("tiles", "words"),
    [
        ([], "at least 1 item"),
        ([tile("gale"), tile("Gale")], "1 and 2 both have a spell named Gale"),
        ([tile(" ")], "a spell needs a name"),
        ([tile("gale", hunts=5)], '"hunts" must be at most 4'),
        ([tile("gale", hunts=-1)], '"hunts" must be at least 0'),
        ([tile("gale", flying=True)], '"flying" is not a known key'),
        ([tile("gale", ("love", "wild"))], 'not "wild"'),
    ],
)
def test_tiles_that_make_no_sense_are_refused(tiles, words):
    with refused(words, BadOptions):
        new_game("covens", spells=tiles)
