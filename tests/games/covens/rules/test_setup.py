from collections import Counter

import pytest

from tests.support.checks import refused
from tests.support.covens import facts, hands, play
from witchtable import new_game


@pytest.mark.parametrize("rituals", [2, 3, 4])
def test_the_deck_holds_the_listed_cards_and_the_chosen_number_of_rituals(rituals):
    game = new_game("covens", rituals=rituals)
    assert Counter(move.card for move in game.moves("chance")) == Counter(
        love=3, nature=3, crystal=3, wild=1, fake=1, townsfolk=13, ritual=rituals
    )
    assert facts(game, "deck") == (24 + rituals,)


def test_the_first_card_is_hidden_in_the_woods():
    game = play(new_game("covens", towns=3), "draw ritual")
    assert facts(game, "woods", "deck") == ("ritual", 25)
    assert hands(game) == ["", "", ""]


def test_each_town_draws_both_its_cards_before_the_next():
    game = play(new_game("covens", towns=3), "draw folk", "draw love nature wild fake folk")
    assert hands(game) == ["love nature", "fake wild", "folk"]


def test_round_one_begins_with_the_charms_in_the_pool():
    game = play(new_game("covens", towns=3), "draw folk folk folk folk folk folk folk")
    assert facts(game, "round", "waiting", "deck") == (1, [1, 2, 3], 19)
    assert facts(game, "pool", "active") == (["growth", "nature", "passage"], [])


def test_no_seat_moves_before_the_cards_are_out():
    with refused("It is not Town 1's turn: the game is waiting for a die or a card."):
        play(new_game("covens"), "1 nominate 1")
