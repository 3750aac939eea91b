"""Twin games for each row of "Who knows what": they differ in one fact, and we ask who can tell."""

import pytest

from tests.support.checks import sight_of, viewers_of
from tests.support.covens import end_census, play, staged
from witchtable import new_game

HUNTER = 0
EVERYONE = {HUNTER, 1, 2, 3, "spectator"}
HANDS = ["love nature wild folk", "folk", "folk"]


def who_can_tell(game_with, cards=("love", "nature")):
    """Whoever can tell the twins apart must be able to in both their data and their words."""
    first, second = map(game_with, cards)
    viewers = set()
    for viewer in viewers_of(first):
        (data, words), (other_data, other_words) = sight_of(first, viewer), sight_of(second, viewer)
        assert (data == other_data) == (words == other_words)
        if data != other_data:
            viewers.add(viewer)
    return viewers


def test_every_census_is_public():
    def game_with(card):
        return end_census(play(staged("census", ["", "folk", "folk"]), f"draw {card}"))

    assert who_can_tell(game_with) == EVERYONE


def test_every_reveal_is_public():
    def game_with(card):
        return play(staged("hunt", HANDS), "0 hunt 1", f"reveal {card}")

    assert who_can_tell(game_with) == EVERYONE


def test_every_cast_is_public():
    def game_with(spell):
        return play(staged("census", HANDS), f"1 cast {spell}")

    assert who_can_tell(game_with, ("nature", "growth")) == EVERYONE


def test_where_a_card_goes_is_public():
    def game_with(town):
        return play(staged("travel", HANDS), f"1 give love to {town}")

    assert who_can_tell(game_with, (2, 3)) == EVERYONE


@pytest.mark.parametrize("viewer", [HUNTER, 2, "spectator"])
def test_sizes_captures_rituals_and_tiles_are_in_every_view(viewer):
    game = staged("hunt", HANDS, captured="crystal", revealed_rituals=1, active="fog")
    view = game.view(viewer)
    assert [town.size for town in view.towns] == [4, 1, 1]
    assert (view.deck, view.captured, view.rituals) == (17, ("crystal",), 1)
    assert [slot.spell.key for slot in view.tiles if slot.active] == ["fog"]


def test_only_the_hunter_knows_the_woods_at_setup():
    def game_with(card):
        return play(new_game("covens", towns=3), f"draw {card}", "draw" + " folk" * 6)

    assert who_can_tell(game_with) == {HUNTER}


def test_the_hunter_gets_no_second_look_at_the_woods():
    assert play(new_game("covens"), "draw love").view(HUNTER).woods is None


def test_only_its_town_knows_a_card_drawn_at_setup():
    def game_with(card):
        return play(new_game("covens", towns=3), f"draw folk folk folk folk {card} folk")

    assert who_can_tell(game_with) == {2}


def test_only_its_town_knows_a_card_drawn_at_a_census_until_hands_are_shown():
    def game_with(card):
        return play(staged("census", ["folk", "", ""]), f"draw {card}")

    assert who_can_tell(game_with) == {2}


def test_the_hunter_and_its_town_know_an_arrival_card():
    def game_with(card):
        return play(staged("arrival", HANDS), f"draw folk {card} folk")

    assert who_can_tell(game_with) == {HUNTER, 2}


@pytest.mark.parametrize("revealed", [0, 1])
def test_only_its_town_knows_an_arrival_card_under_fog(revealed):
    def game_with(card):
        game = staged("arrival", HANDS, active="fog", revealed_rituals=revealed)
        return play(game, f"draw folk {card} folk")

    assert who_can_tell(game_with) == {2}


def test_only_the_hunter_knows_the_cards_still_to_be_dealt():
    def game_with(card):
        game = play(staged("arrival", HANDS, revealed_rituals=1), f"draw {card} folk folk")
        return play(game, "0 deal folk to 1")

    assert who_can_tell(game_with) == {HUNTER}


def test_the_hunter_and_its_town_know_a_dealt_card():
    def game_with(card):
        game = play(staged("arrival", HANDS, revealed_rituals=1), f"draw {card} folk folk")
        return play(game, f"0 deal {card} to 3")

    assert who_can_tell(game_with) == {HUNTER, 3}


def test_only_the_two_towns_know_a_card_given():
    def game_with(card):
        return play(staged("travel", HANDS), f"1 give {card} to 3")

    assert who_can_tell(game_with) == {1, 3}


def test_only_the_two_towns_know_a_card_answered():
    def game_with(card):
        return play(staged("travel", HANDS, hat=2), "2 ask 1", f"1 answer {card}")

    assert who_can_tell(game_with) == {1, 2}


def test_only_the_two_towns_know_a_further_card_under_passage():
    def game_with(card):
        return play(staged("travel", HANDS, active="passage"), "1 give folk to 3", f"1 more {card}")

    assert who_can_tell(game_with) == {1, 3}


def test_only_its_town_knows_the_card_left_in_the_woods():
    assert who_can_tell(lambda card: play(staged("travel", HANDS), f"1 swap {card}")) == {1}


def test_a_town_sees_the_card_in_the_woods_only_after_it_swaps():
    def before(card):
        return staged("travel", HANDS, woods=card)

    assert who_can_tell(before) == set()
    assert who_can_tell(lambda card: play(before(card), "1 swap folk")) == {1}


def test_only_its_town_knows_a_hand_that_goes_under_the_deck():
    def game_with(card):
        game = staged("hunt", [f"wild {card}", "folk", "folk"])
        return play(game, "0 hunt 1", "reveal wild")

    assert who_can_tell(game_with) == {1}


def test_a_history_keeps_what_a_view_no_longer_shows():
    game = play(staged("arrival", HANDS), "draw ritual")
    assert game.view(HUNTER).towns[0].cards is None
    assert game.story(HUNTER) == ["Town 1 gets a Ritual."]


def test_everything_is_open_once_the_game_is_over():
    game = staged("travel", ["love folk", "folk", "ritual folk"], revealed_rituals=1)
    play(game, "1 swap love", "2 swap folk", "3 give folk to 1", "0 hunt 3", "reveal ritual")
    view = game.view("spectator")
    assert view.woods == "townsfolk"
    assert [town.cards for town in view.towns] == [("townsfolk",) * 3, ("love",), ()]
    assert "Town 3 gives a Townsfolk to Town 1." in game.story("spectator")
