from tests.support.checks import refused
from tests.support.covens import chances, end_census, facts, hands, play, staged
from witchtable import new_game


def after_a_capture(deck):
    """Town 1 has lost a Ritual and the wild witch under the deck, and is about to draw."""
    game = staged("hunt", ["love ritual wild", "folk", "folk"], deck=deck, active="slumber")
    return play(game, "0 hunt 1", "reveal love")


def test_a_draw_is_any_card_of_the_deck_with_each_copy_equally_likely():
    game = staged("arrival", ["folk", "folk", "folk"], deck="love love ritual")
    assert chances(game) == "love love ritual"
    assert chances(play(game, "draw love")) == "love ritual"


def test_a_card_that_the_deck_lacks_cannot_be_drawn():
    game = play(new_game("covens"), "draw wild")
    with refused("The next card cannot be the wild witch: the deck holds none."):
        play(game, "draw wild")


def test_cards_put_under_the_deck_wait_for_all_those_above():
    game = after_a_capture(deck="nature")
    assert facts(game, "deck") == (3,)
    assert chances(game) == "nature"
    with refused("The next card cannot be a Ritual: the cards above it must come first."):
        play(game, "draw ritual")


def test_cards_that_went_under_together_come_up_in_any_order():
    game = end_census(play(after_a_capture(deck="nature"), "draw nature"))
    assert chances(game) == "ritual wild"


def test_cards_put_under_an_empty_deck_come_up_next():
    assert hands(play(after_a_capture(deck=""), "draw wild")) == ["wild", "folk", "folk"]


def test_piles_come_up_in_the_order_that_they_went_under():
    game = staged("hunt", ["love ritual", "nature wild", "folk"], deck="")
    play(game, "0 hunt 2", "reveal nature", "0 hunt 1", "reveal love")
    assert chances(game) == "wild"
    assert chances(play(game, "draw wild")) == "ritual"
