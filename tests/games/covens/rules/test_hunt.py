import pytest

from tests.support.checks import refused
from tests.support.covens import chances, end_census, facts, hands, offered, play, staged

FOUR = "love love nature nature"


def test_the_hunter_picks_any_town_that_holds_a_card():
    game = staged("hunt", ["folk", "", "love"])
    assert offered(game, 0) == {"hunt 1", "hunt 3"}
    with refused("Town 2 holds no cards, so it cannot be hunted."):
        play(game, "0 hunt 2")


def test_each_card_of_the_hunted_hand_is_equally_likely_to_be_shown():
    game = play(staged("hunt", ["love folk folk", "wild", "folk"]), "0 hunt 1")
    assert chances(game) == "love folk folk"
    with refused("Town 1 does not hold the wild witch."):
        play(game, "reveal wild")


def test_there_are_two_hunts_and_both_may_pick_the_same_town():
    game = staged("hunt", ["folk folk folk", "folk", "folk"])
    play(game, "0 hunt 1", "reveal folk", "0 rehome to 2")
    assert facts(game, "round", "waiting") == (1, [0])
    play(game, "0 hunt 1", "reveal folk", "0 rehome to 2")
    assert facts(game, "round", "waiting") == (2, [1, 2, 3])


def test_a_townsfolk_is_handed_to_a_different_town_even_an_empty_one():
    game = play(staged("hunt", ["love folk", "", "folk"]), "0 hunt 1", "reveal folk")
    assert hands(game) == ["love", "", "folk"]
    assert offered(game, 0) == {"rehome to 2", "rehome to 3"}
    with refused("The Townsfolk came from Town 1, so it must go elsewhere."):
        play(game, "0 rehome to 1")
    assert hands(play(game, "0 rehome to 2")) == ["love", "folk", "folk"]


@pytest.mark.parametrize("witch", ["love", "nature", "crystal", "wild"])
def test_a_witch_is_captured_and_the_rest_of_her_hand_goes_under_the_deck(witch):
    game = staged("hunt", [f"{witch} ritual folk", "folk", "folk"], deck="folk")
    play(game, "0 hunt 1", f"reveal {witch}")
    assert facts(game, "captured", "deck", "rituals") == ([witch], 3, 0)
    assert hands(game) == ["", "folk", "folk"]


def test_the_fourth_capture_does_not_win():
    game = staged("hunt", ["wild", "folk", "folk"], captured="love love nature")
    play(game, "0 hunt 1", "reveal wild")
    assert facts(game, "winner", "waiting") == (None, [0])


def test_the_fifth_capture_wins_at_once_and_still_buries_the_hand():
    game = staged("hunt", ["wild folk", "folk", "folk"], captured=FOUR, deck="")
    play(game, "0 hunt 1", "reveal wild")
    assert facts(game, "winner", "reason", "waiting", "deck") == ("hunter", "captures", [], 1)
    assert hands(game) == ["", "folk", "folk"]


def test_a_ritual_stays_before_the_hunter_and_the_town_keeps_its_other_cards():
    game = play(staged("hunt", ["love ritual", "folk", "folk"]), "0 hunt 1", "reveal ritual")
    assert facts(game, "rituals", "captured", "winner") == (1, [], None)
    assert hands(game) == ["love", "folk", "folk"]


@pytest.mark.parametrize("rituals", [2, 3, 4])
def test_the_second_ritual_wins_for_the_towns_however_many_the_deck_has(rituals):
    game = staged("hunt", ["ritual", "folk", "folk"], revealed_rituals=1, rituals=rituals)
    play(game, "0 hunt 1", "reveal ritual")
    assert facts(game, "winner", "reason", "rituals", "waiting") == ("towns", "rituals", 2, [])


def test_the_fake_witch_frees_the_captives_and_leaves_the_score_at_one():
    game = staged("hunt", ["fake folk", "folk", "folk"], captured=FOUR, revealed_rituals=1, deck="")
    play(game, "0 hunt 1", "reveal fake")
    assert facts(game, "captured", "winner", "deck", "rituals") == (["fake"], None, 5, 1)
    assert hands(game) == ["", "folk", "folk"]


def test_the_fake_witchs_hand_goes_under_first_and_the_captives_as_another_pile():
    game = staged("hunt", ["fake ritual", "folk", "folk"], captured=FOUR, deck="", active="slumber")
    play(game, "0 hunt 1", "reveal fake")
    assert chances(game) == "ritual"
    assert chances(end_census(play(game, "draw ritual"))) == FOUR


def test_the_fake_witch_counts_among_the_five():
    game = staged("hunt", ["wild", "folk", "folk"], captured="fake love love nature")
    play(game, "0 hunt 1", "reveal wild")
    assert facts(game, "winner", "reason") == ("hunter", "captures")


def test_a_hunt_with_no_town_to_pick_is_skipped():
    game = play(staged("hunt", ["love", "", ""]), "0 hunt 1", "reveal love")
    assert facts(game, "round", "waiting") == (2, ["chance"])
