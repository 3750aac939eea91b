import pytest

from tests.support.checks import refused
from tests.support.covens import facts, hands, offered, play, staged, swap_townsfolk

HANDS = ["love folk", "nature wild", "folk"]


def test_each_town_travels_once_clockwise_from_the_hat_and_then_comes_the_hunt():
    game = staged("travel", ["folk"] * 4, hat=3)
    for town in (3, 4, 1, 2):
        assert game.waiting == (town,)
        swap_townsfolk(game, town)
    assert (game.view(0).phase, game.waiting) == ("hunt", (0,))


def test_a_town_cannot_travel_out_of_turn():
    with refused("It is not Town 2's turn: the game is waiting for Town 1."):
        play(staged("travel", HANDS), "2 swap wild")


def test_a_town_must_give_ask_or_swap():
    game = staged("travel", HANDS)
    assert offered(game, 1) == {
        "give love to 2",
        "give love to 3",
        "give folk to 2",
        "give folk to 3",
        "ask 2",
        "swap love",
        "swap folk",
    }
    with refused("Asked now: Give a card, ask for one, or swap with the woods?"):
        play(game, "1 done")


def test_giving_moves_one_card_and_ends_the_turn():
    game = play(staged("travel", ["love folk folk", "wild", "folk"]), "1 give love to 3")
    assert hands(game) == ["folk folk", "wild", "love folk"]
    assert game.waiting == (2,)


def test_a_town_cannot_give_its_last_card():
    game = staged("travel", HANDS, hat=3)
    assert offered(game, 3) == {"ask 1", "ask 2", "swap folk"}
    with refused("Town 3 holds only one card, so it cannot give one away."):
        play(game, "3 give folk to 1")


def test_a_card_that_has_just_arrived_can_be_passed_on():
    game = staged("travel", ["love folk", "folk", "folk"])
    play(game, "1 give love to 2", "2 give love to 3")
    assert hands(game) == ["folk", "folk", "love folk"]


def test_the_town_that_is_asked_chooses_the_card():
    game = play(staged("travel", HANDS), "1 ask 2")
    assert game.waiting == (2,)
    assert offered(game, 2) == {"answer nature", "answer wild"}
    assert hands(play(game, "2 answer wild")) == ["love folk wild", "nature", "folk"]


def test_answering_does_not_use_up_a_towns_own_turn():
    game = play(staged("travel", HANDS), "1 ask 2", "2 answer wild")
    assert offered(game, 2) == {"ask 1", "swap nature"}


def test_a_swap_leaves_a_card_in_the_woods_and_takes_the_one_that_was_there():
    game = play(staged("travel", HANDS, woods="ritual"), "1 swap love")
    assert (hands(game)[0], *facts(game, "woods")) == ("ritual folk", "love")
    play(game, "2 swap wild")
    assert (hands(game)[1], *facts(game, "woods")) == ("love nature", "wild")


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("1 give love to 1", "Town 1 cannot give a card to itself."),
        ("1 give love to 0", "There is no Town 0"),
        ("1 give love to 4", "There is no Town 4"),
        ("1 give wild to 2", "Town 1 does not hold the wild witch."),
        ("1 ask 1", "Town 1 cannot ask itself."),
        ("1 ask 3", "Town 3 holds only one card, so it cannot be asked."),
        ("1 swap ritual", "Town 1 does not hold a Ritual."),
    ],
)
def test_other_travels_are_refused(move, words):
    with refused(words):
        play(staged("travel", HANDS, woods="ritual"), move)


def test_a_town_with_no_cards_must_ask_if_it_can():
    assert offered(staged("travel", ["", "folk", "love folk"]), 1) == {"ask 3"}


def test_a_town_that_can_do_nothing_is_skipped_with_no_move():
    game = swap_townsfolk(staged("travel", ["folk", "", "folk"]), 1)
    assert game.waiting == (3,)
