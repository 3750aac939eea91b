from tests.support.checks import refused
from tests.support.covens import facts, hands, offered, play, staged

HANDS = ["folk", "folk", "folk"]


def dealing(cards, **staging):
    return play(staged("arrival", HANDS, revealed_rituals=1, **staging), f"draw {cards}")


def test_without_a_ritual_each_town_draws_one_in_seat_order_wherever_the_hat_is():
    game = play(staged("arrival", HANDS, hat=3), "draw love nature wild")
    assert hands(game) == ["love folk", "nature folk", "folk wild"]
    assert game.waiting == (3,)


def test_the_last_seats_go_without_when_the_deck_runs_short():
    game = play(staged("arrival", HANDS, deck="love"), "draw love")
    assert hands(game) == ["love folk", "folk", "folk"]
    assert game.view(0).phase == "travel"


def test_with_a_ritual_all_the_cards_are_drawn_before_any_is_dealt():
    game = dealing("love nature")
    assert game.waiting == ("chance",)
    play(game, "draw wild")
    assert facts(game, "waiting", "deck") == ([0], 18)
    assert hands(game) == HANDS
    assert game.view(0).to_deal == ("love", "nature", "wild")


def test_the_hunter_deals_any_of_the_cards_to_any_town_that_has_had_none():
    game = play(dealing("love love wild"), "0 deal love to 2")
    assert offered(game, 0) == {
        "deal love to 1",
        "deal love to 3",
        "deal wild to 1",
        "deal wild to 3",
    }


def test_no_town_is_dealt_two_cards():
    game = play(dealing("love love wild"), "0 deal love to 2")
    with refused("Town 2 has already had its card in this Arrival."):
        play(game, "0 deal wild to 2")


def test_only_a_card_that_was_drawn_can_be_dealt():
    game = play(dealing("love love wild"), "0 deal wild to 2")
    with refused("The cards left to deal do not include the wild witch."):
        play(game, "0 deal wild to 1")


def test_the_last_deal_is_a_move_too():
    game = play(dealing("love nature wild"), "0 deal love to 3", "0 deal wild to 1")
    assert offered(game, 0) == {"deal nature to 2"}
    play(game, "0 deal nature to 2")
    assert hands(game) == ["folk wild", "nature folk", "love folk"]
    assert game.waiting == (1,)


def test_the_hunter_chooses_who_goes_without_when_the_deck_runs_short():
    game = dealing("love", deck="love")
    assert offered(game, 0) == {"deal love to 1", "deal love to 2", "deal love to 3"}
    assert game.prompt(0).rulings == ("empty-deck",)
    play(game, "0 deal love to 3")
    assert hands(game) == ["folk", "folk", "love folk"]
    assert game.waiting == (1,)


def test_with_an_empty_deck_there_is_nothing_to_deal():
    game = staged("arrival", HANDS, deck="", revealed_rituals=1)
    assert (game.view(0).phase, game.waiting) == ("travel", (1,))


def test_there_is_no_hand_limit():
    game = staged("arrival", ["folk " * 12 + "love love nature nature crystal", "fake", "wild"])
    assert len(hands(play(game, "draw ritual"))[0].split()) == 18
