import pytest

from tests.support.checks import refused
from tests.support.shroud import CODES, Player, at_rest, two_witches, unmade


def empty_prophecy(witch, card):
    witch.roll(5, 6, card, specialty=True, fuel=3, skill=True, drive="need", wager=5)


@pytest.mark.parametrize("witches", range(1, 7))
def test_witches_are_made_in_seat_order_and_then_anyone_may_move(witches):
    game = unmade(witches=witches).game
    for seat in range(witches):
        assert game.waiting == (seat,)
        Player(game, seat).make(f"Witch {seat}", vision=CODES[seat], own=CODES[-1 - seat])
    assert game.waiting == tuple(range(witches))
    assert game.summary()["deck"] == 36 - witches


def test_nobody_plays_until_every_witch_is_made():
    with refused("It is not Nell's turn: the game is waiting for seat 1."):
        at_rest({"witches": 2}).scene()


def test_own_cards_must_differ():
    tom = Player(at_rest({"witches": 2}).game, 1)
    with refused("Phoenix is already Nell's own card."):
        tom.make("Tom", vision="HJ", own="SA")


def test_the_deck_and_the_scene_are_shared_and_the_sheets_are_not():
    nell, tom = two_witches()
    nell.scene("C6", "C7", "C8")
    tom.roll(3, 3, "D6", fuel=1, wager=1)
    assert nell.out_of_deck == {"CJ", "HJ", "C6", "C7", "C8", "D6"}
    assert (tom.fuel, tom.pools, tom.injuries) == (2, (4, 4, 3, 2), ["poison"])
    assert (nell.fuel, nell.pools, nell.injuries) == (3, (5, 4, 3, 2), [])


def test_others_may_only_write_until_an_aftermath_is_over():
    nell, tom = two_witches()
    tom.ask("HA")
    nell.do("write", text="I watch.")
    assert nell.game.waiting == (1,)
    with refused("It is not Nell's turn: the game is waiting for Tom."):
        nell.do("feed", feed="act")


def test_an_own_card_or_suit_counts_only_for_the_witch_who_drew_it():
    nell, tom = two_witches(personal_suit="every_draw")
    tom.scene("S6", "S7", "S8")
    tom.roll(4, 5, "SA")
    assert (nell.pools, tom.pools, nell.awaited) == ((5, 4, 3, 2), (5, 4, 3, 2), "rest")


def test_a_witch_cannot_fulfil_anothers_vision():
    nell, _ = two_witches()
    nell.scene("C6", "C7", "C8")
    empty_prophecy(nell, "D6")
    with refused("One of Nell's own visions must come true"):
        nell.fulfil("HJ")


def test_the_full_shuffle_waits_until_no_witch_holds_a_vision():
    nell, tom = two_witches()
    nell.scene("C6", "C7", "C8")
    empty_prophecy(nell, "D6")
    nell.fulfil("CJ")
    assert nell.out_of_deck == {"HJ", "C6", "C7", "C8", "D6"}
    empty_prophecy(tom, "D7")
    tom.fulfil("HJ")
    assert nell.out_of_deck == set()


def test_a_card_that_comes_true_at_once_returns_alone_while_another_witch_holds_a_vision():
    nell, _ = two_witches()
    nell.scene("C6", "C7", "C8")
    empty_prophecy(nell, "D6")
    nell.fulfil("CJ")
    nell.do("feed", feed="death")
    empty_prophecy(nell, "D7")
    nell.fulfil(None)
    nell.draw("D8")
    assert nell.out_of_deck == {"HJ", "C6", "C7", "C8", "D6", "D7"}


def test_with_30_visions_on_the_table_whoever_holds_them_no_more_are_kept():
    nell, _ = two_witches(toms_vision="SA")
    nell.scene("S6", "S7", "S8")
    while len(nell.visions) < 29:  # Tom holds the thirtieth
        assert nell.game.position < 200
        nell.roll(3, 4, nell.deck[0], skill=True, wager=1)
        if nell.triggered:
            nell.fulfil(nell.visions[-1])
    held, card = nell.visions, nell.deck[0]
    nell.roll(3, 4, card, skill=True, wager=1)
    assert nell.visions == held
    assert card in nell.out_of_deck
    assert "With 30 visions on the table already, this one is not kept." in nell.game.story(0)
