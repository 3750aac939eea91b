"""The deck: what stays out of it, and when it is shuffled."""

from tests.support.checks import refused
from tests.support.shroud import CODES, at_rest, in_scene, two_witches


def with_cards_left(count):
    """Nell's own card is Tom's vision, so she can run the deck down and meet no omen."""
    nell, _ = two_witches(toms_vision="SA")
    nell.scene("C6", "C7", "C8")
    nell.ask(*[code for code in CODES if code in nell.deck][count:])
    return nell


def test_any_card_of_the_deck_may_come_either_way_up():
    nell = in_scene()
    nell.do("ask")
    assert sorted((move.card, move.reversed) for move in nell.game.moves("chance")) == sorted(
        (code, side) for code in set(CODES) - {"CJ", "C6", "C7", "C8"} for side in (False, True)
    )


def test_a_drawn_card_stays_out_even_in_a_later_scene():
    with refused("Spring (C6) is not in the deck: it was drawn earlier."):
        in_scene().scene("C6")


def test_a_vision_cannot_be_drawn():
    with refused("Law (CJ) is not in the deck: it lies on the table as a vision."):
        at_rest().ask("CJ")


def test_an_empty_deck_is_shuffled_only_once_a_card_is_awaited_and_visions_stay_out():
    nell = with_cards_left(0)
    nell.reach()
    nell.throw(4)
    assert nell.fact("deck") == 0
    nell.throw(5)
    assert nell.out_of_deck == {"CJ", "SA"}


def test_the_earlier_cards_of_the_same_scene_stay_out_of_that_shuffle():
    nell = with_cards_left(2)
    nell.scene("C9", "C10")
    assert nell.out_of_deck == {"CJ", "SA", "C9", "C10"}


def test_the_first_of_two_twists_stays_out_of_that_shuffle_but_not_the_rolls_card():
    nell = with_cards_left(2)
    nell.roll(2, 5, "C9")
    nell.drain("witchery")
    nell.act("witchery", "act")
    nell.act("need")
    nell.draw("C10")
    assert nell.out_of_deck == {"CJ", "SA", "C10"}


def test_with_reshuffle_scene_each_scene_starts_from_all_but_the_visions():
    nell = in_scene({"reshuffle": "scene"})
    nell.ask("D6")
    assert nell.fact("deck") == 31
    nell.scene()
    assert nell.out_of_deck == {"CJ"}


def test_with_reshuffle_scene_the_last_vision_still_shuffles_everything():
    nell = in_scene({"reshuffle": "scene"}, pools=(2, 3, 4, 5))
    nell.roll(2, 5, "D6")
    nell.drain("prophecy")
    nell.fulfil("CJ")
    assert nell.fact("deck") == 36
