"""Prophecy firing. Pools are listed as Prophecy, Poison, Need, Witchery."""

import pytest

from tests.support.checks import refused
from tests.support.shroud import in_scene


def wagered_away(nell, card, dice=(5, 6)):
    nell.roll(*dice, card, skill=True, drive="need", wager=2)
    return nell


def foreseeing(options=None, dice=(5, 6)):
    """A wager has emptied Prophecy, in pools that started at 2, 3, 4 and 5."""
    return wagered_away(in_scene(options, pools=(2, 3, 4, 5)), "D6", dice)


def visionless(options=None):
    nell = foreseeing(options)
    nell.fulfil("CJ")
    return wagered_away(nell, "D6")


def with_poison_empty_too():
    nell = in_scene(pools=(2, 3, 4, 5))
    nell.roll(2, 5, "D6")
    nell.drain("poison")
    wagered_away(nell, "D7", dice=(1, 5)).drain("poison")
    assert nell.pools == (0, 0, 4, 5)
    return nell


def test_prophecy_is_not_acted_out():
    with refused("Prophecy is not acted out: it fires by fulfilling a vision."):
        foreseeing().act("prophecy")


def test_the_swap_may_be_declined_and_prophecy_alone_draws_no_twist():
    nell = foreseeing()
    nell.fulfil("CJ")
    assert (nell.pools, nell.visions, nell.awaited) == ((2, 3, 4, 5), [], "rest")


@pytest.mark.parametrize(
    ("swap", "pools"),
    [
        (["poison", "witchery"], (2, 5, 4, 3)),
        (["witchery", "poison"], (2, 5, 4, 3)),
        (["prophecy", "need"], (4, 3, 2, 5)),
    ],
)
def test_prophecy_is_reset_first_and_then_two_pools_swap(swap, pools):
    nell = foreseeing()
    nell.fulfil("CJ", swap)
    assert (nell.pools, nell.awaited) == (pools, "rest")


def test_a_swap_takes_two_different_pools():
    with refused("A swap needs two different pools."):
        foreseeing().fulfil("CJ", ["need", "need"])


def test_a_0_swapped_onto_another_pool_triggers_it_and_the_first_still_fires():
    nell = with_poison_empty_too()
    nell.fulfil("CJ", ["poison", "need"])
    assert (nell.pools, nell.triggered) == ((2, 4, 0, 5), ("poison", "need"))


def test_a_0_swapped_onto_prophecy_does_not_fire_it_twice_and_is_reset_at_the_end():
    nell = with_poison_empty_too()
    nell.fulfil("CJ", ["poison", "prophecy"])
    assert (nell.pools, nell.triggered) == ((0, 2, 4, 5), ("poison",))
    nell.act("poison")
    assert nell.pools == (2, 3, 4, 5)


def test_prophecy_above_0_is_not_reset_again_at_the_end_of_a_chain():
    nell = with_poison_empty_too()
    nell.fulfil("CJ", ["prophecy", "witchery"])
    nell.act("poison")
    assert nell.pools == (5, 3, 4, 2)


@pytest.mark.parametrize(("swap", "pools"), [("current", (2, 3, 2, 5)), ("lasting", (4, 3, 2, 5))])
def test_later_resets_follow_a_swap_only_if_it_is_lasting(swap, pools):
    nell = foreseeing({"swap": swap})
    nell.fulfil("CJ", ["prophecy", "need"])
    nell.ask("SA")
    nell.omen("poison", "witchery", reset="prophecy")
    assert nell.pools == pools


def test_the_player_picks_among_the_visions_and_that_card_returns_to_the_deck():
    nell = foreseeing(dice=(3, 4))
    assert {move.vision for move in nell.offered("fulfil")} == {"CJ", "D6"}
    nell.fulfil("D6")
    assert (nell.visions, nell.out_of_deck) == (["CJ"], {"CJ", "C6", "C7", "C8"})


@pytest.mark.parametrize("vision", [None, "D6"])
def test_a_witch_who_holds_a_vision_must_fulfil_one(vision):
    with refused("One of Nell's own visions must come true: Law (CJ)."):
        foreseeing().fulfil(vision)


def test_fulfilling_the_last_vision_shuffles_all_36_cards_together():
    nell = foreseeing()
    nell.fulfil("CJ")
    assert nell.fact("deck") == 36


def test_with_no_vision_one_card_is_drawn_after_the_move_and_all_are_shuffled():
    nell = visionless()
    nell.fulfil(None, ["poison", "need"])
    assert (nell.pools, nell.fact("deck"), nell.awaited) == ((2, 4, 3, 5), 35, "card")
    nell.draw("H6")
    assert (nell.visions, nell.fact("deck"), nell.awaited) == ([], 36, "rest")


def test_with_no_vision_none_can_be_named():
    with refused("Nell holds no vision, so one will be drawn, not chosen."):
        visionless().fulfil("CJ")


@pytest.mark.parametrize("personal_suit", ["rolls", "every_draw"])
def test_the_card_that_comes_true_at_once_is_never_an_omen_and_costs_nothing(personal_suit):
    nell = visionless({"personal_suit": personal_suit})
    nell.fulfil(None)
    nell.draw("SA")
    assert (nell.pools, nell.awaited) == ((2, 3, 4, 5), "rest")
