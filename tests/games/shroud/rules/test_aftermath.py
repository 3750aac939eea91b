"""Omens, chains, resets and twists. Pools are listed as Prophecy, Poison, Need, Witchery."""

import pytest

from tests.support.checks import refused
from tests.support.shroud import at_rest, in_scene

EVERY_DRAW = {"personal_suit": "every_draw"}


def emptied(pool, **sheet):
    """A die has drained this pool, which started at 2, and the others stand at 5, 4 and 3."""
    pools = {"poison": (5, 2, 4, 3), "need": (5, 4, 2, 3), "witchery": (5, 4, 3, 2)}[pool]
    nell = in_scene(**{"pools": pools} | sheet)
    nell.roll(2, 5, "D6")
    nell.drain(pool)
    return nell


def after_omen(first, second, *, reset, **sheet):
    nell = at_rest(**sheet)
    nell.ask("SA")
    nell.omen(first, second, reset=reset)
    return nell


def twists(nell):
    """Draws harmless cards until the story rests, and says how many that took."""
    cards = ["H6", "H7", "H8"]
    while nell.awaited != "rest":
        nell.draw(cards.pop())
    return 3 - len(cards)


def test_every_pool_at_0_is_triggered():
    nell = in_scene()
    nell.roll(2, 5, "D6")
    nell.drain("need")
    assert nell.awaited == "rest"
    nell.roll(1, 2, "D7")
    nell.drain("need", "witchery")
    assert nell.triggered == ("need", "witchery")


def test_only_a_triggered_pool_can_fire():
    with refused("Need is not triggered: Poison must fire."):
        emptied("poison").act("need")


def test_a_triggered_pool_must_fire_before_the_story_goes_on():
    with refused("Asked now: How does Poison take over?"):
        emptied("poison").ask("D7")


def test_the_own_card_is_an_omen_on_a_question_a_roll_or_a_scene():
    asking, rolling, opening = at_rest(), in_scene(), at_rest()
    asking.ask("SA reversed")
    rolling.roll(4, 5, "SA")
    opening.scene("D6", "SA", "D7")
    assert (asking.awaited, rolling.awaited, opening.awaited) == ("omen", "omen", "omen")


def test_an_omen_waits_for_all_three_cards_of_a_scene():
    nell = at_rest()
    nell.scene("SA", "D6")
    assert nell.awaited == "card"


def test_an_omen_triggers_two_pools_and_resets_a_third():
    nell = in_scene()
    nell.roll(1, 2, "SA")
    nell.drain("poison", "need")
    nell.omen("witchery", "poison", reset="need")
    assert (nell.triggered, nell.pools) == (("poison", "witchery"), (4, 3, 3, 2))


@pytest.mark.parametrize("pools", [("need", "need", "poison"), ("need", "poison", "need")])
def test_an_omen_takes_three_different_pools(pools):
    with refused("An omen triggers two different pools, and resets a third."):
        after_omen(pools[0], pools[1], reset=pools[2])


def test_an_omen_may_name_a_pool_that_is_already_triggered():
    nell = in_scene()
    nell.roll(2, 5, "SA")
    nell.drain("witchery")
    nell.omen("witchery", "poison", reset="need")
    assert nell.triggered == ("poison", "witchery")


def test_a_triggered_pool_still_fires_after_an_omen_resets_it():
    nell = in_scene()
    nell.roll(2, 5, "SA")
    nell.drain("witchery")
    nell.omen("poison", "need", reset="witchery")
    assert (nell.triggered, nell.pools[3]) == (("poison", "need", "witchery"), 2)


@pytest.mark.parametrize(("first", "second"), [("poison", "need"), ("need", "poison")])
def test_triggered_pools_fire_once_each_in_the_players_order(first, second):
    nell = after_omen("poison", "need", reset="witchery")
    nell.act(first)
    assert nell.triggered == (second,)
    with refused(f"{first.title()} is not triggered"):
        nell.act(first)


@pytest.mark.parametrize("pool", ["poison", "need"])
@pytest.mark.parametrize(("feed", "fuel"), [("none", 1), ("act", 2), ("injury", 4), ("death", 6)])
def test_poison_or_need_may_gain_fuel(pool, feed, fuel):
    nell = emptied(pool, fuel=1)
    nell.act(pool, feed)
    assert nell.fuel == fuel


@pytest.mark.parametrize(
    ("fuel", "feed", "after"), [(3, "none", 1), (1, "none", 0), (1, "act", 1), (6, "injury", 6)]
)
def test_witchery_burns_2_fuel_stopping_at_0_before_any_feed_is_added(fuel, feed, after):
    nell = emptied("witchery", fuel=fuel)
    nell.act("witchery", feed)
    assert nell.fuel == after


def test_witchery_triggers_the_next_lowest_by_current_value_with_no_move():
    nell = in_scene()
    nell.roll(2, 5, "D6")
    nell.drain("poison")
    nell.roll(2, 5, "D7")
    nell.drain("witchery")
    nell.act("witchery")
    assert (nell.pools, nell.triggered, nell.awaited) == ((5, 2, 3, 0), ("poison",), "fire")


def test_the_next_lowest_may_be_prophecy():
    nell = emptied("witchery", pools=(3, 4, 5, 2))
    nell.act("witchery")
    assert nell.triggered == ("prophecy",)


def test_the_next_lowest_is_not_a_pool_that_is_triggered():
    nell = after_omen("witchery", "need", reset="poison")
    nell.act("witchery")
    assert nell.triggered == ("poison", "need")


def test_the_next_lowest_is_not_a_pool_that_has_fired():
    nell = after_omen("witchery", "need", reset="poison")
    nell.act("need")
    nell.act("witchery")
    assert nell.triggered == ("poison",)


def test_the_player_settles_a_tie_for_next_lowest():
    nell = in_scene()
    nell.roll(1, 2, "D6")
    nell.drain("poison", "witchery")
    nell.act("witchery")
    assert [move.pool for move in nell.offered("trigger")] == ["poison", "need"]
    with refused("Prophecy is not next lowest: it must be Poison or Need."):
        nell.do("trigger", pool="prophecy")
    nell.do("trigger", pool="need")
    assert nell.triggered == ("need",)


def test_with_no_pool_left_witchery_triggers_nothing():
    nell = in_scene(pools=(3, 4, 5, 2))
    nell.roll(2, 5, "SA", skill=True, drive="need", wager=2)
    nell.drain("witchery")
    nell.omen("poison", "need", reset="prophecy")
    nell.fulfil("CJ")
    for pool in ("poison", "need", "witchery"):
        nell.act(pool)
    assert twists(nell) == 1


def test_fired_pools_are_reset_only_when_the_chain_ends_and_the_others_are_not():
    nell = in_scene()
    nell.roll(1, 2, "D6")
    nell.drain("prophecy", "need")
    nell.roll(2, 5, "D7")
    nell.drain("witchery")
    nell.act("witchery")
    assert nell.pools == (4, 4, 1, 0)
    nell.act("need")
    assert nell.pools == (4, 4, 3, 2)


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [("none", "none", 1), ("act", "none", 2), ("none", "death", 2), ("injury", "act", 2)],
)
def test_a_whole_chain_draws_one_twist_or_two_if_anything_fed_even_at_6_fuel(first, second, count):
    nell = after_omen("poison", "need", reset="witchery", fuel=6)
    nell.act("poison", first)
    nell.act("need", second)
    assert twists(nell) == count


def test_the_own_card_as_a_twist_starts_a_new_chain_with_its_own_twist():
    nell = emptied("poison")
    nell.act("poison", "act")
    nell.draw("SA", "D7")
    nell.omen("poison", "need", reset="witchery")
    nell.act("poison")
    nell.act("need")
    assert twists(nell) == 1


def test_the_personal_suit_costs_nothing_on_a_scene_a_question_or_a_twist():
    nell = emptied("poison")
    nell.act("poison")
    nell.draw("S6")
    nell.scene("S7", "S8", "S9")
    nell.ask("S10")
    assert nell.pools == (5, 2, 4, 3)


def test_with_every_draw_each_matching_card_costs_1_once_all_are_drawn():
    nell = at_rest(EVERY_DRAW)
    nell.scene("S6", "S7")
    assert nell.pools[0] == 5
    nell.draw("D6")
    assert nell.pools[0] == 3
    nell.ask("S8")
    assert nell.pools[0] == 2


def test_with_every_draw_a_roll_still_costs_only_1():
    nell = in_scene(EVERY_DRAW)
    nell.roll(4, 5, "S6")
    assert nell.pools[0] == 4


def test_with_every_draw_twists_can_trigger_prophecy():
    nell = after_omen("poison", "need", reset="witchery", options=EVERY_DRAW, pools=(2, 3, 4, 5))
    assert nell.pools[0] == 1  # the own card is of the personal suit too
    nell.act("poison")
    nell.act("need")
    nell.draw("S6")
    assert (nell.pools[0], nell.triggered) == (0, ("prophecy",))
