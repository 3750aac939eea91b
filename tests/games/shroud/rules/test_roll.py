import pytest

from tests.support.checks import refused
from tests.support.shroud import in_scene


def with_an_injury(**sheet):
    nell = in_scene(**sheet)
    nell.roll(3, 3, "H6")
    return nell


@pytest.mark.parametrize(
    ("keys", "total"),
    [
        ({}, 9),
        ({"drive": "poison"}, 10),
        ({"drive": "need"}, 10),
        ({"skill": True}, 10),
        ({"fuel": 1}, 10),
        ({"specialty": True}, 9),
        ({"specialty": True, "fuel": 3, "drive": "need", "skill": True}, 14),
    ],
)
def test_drive_skill_and_each_fuel_add_1_to_the_dice(keys, total):
    nell = in_scene()
    nell.roll(4, 5, "D6", **keys)
    assert nell.fact("last_roll")["total"] == total


def test_each_injury_takes_1_off():
    nell = with_an_injury()
    nell.roll(3, 3, "H7", skill=True)
    nell.roll(4, 5, "D6", skill=True, drive="need", fuel=1)
    assert nell.fact("last_roll")["total"] == 10


def test_the_fuel_and_the_wager_are_paid_before_the_dice():
    nell = in_scene()
    nell.reach(specialty=True, fuel=2, wager=2)
    assert (nell.fuel, nell.pools, nell.awaited) == (1, (3, 4, 3, 2), "die")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"fuel": 2}, "Only 1 Fuel may be spent unless the specialty applies."),
        ({"fuel": 4, "specialty": True}, "Nell has 3 Fuel, so cannot spend 4."),
        ({"skill": True, "wager": 2}, "The bonus is 1, so the wager can be at most 1."),
        ({"fuel": -1}, "less than 0"),
        ({"wager": -1}, "less than 0"),
    ],
)
def test_fuel_and_wager_have_limits(keys, words):
    with refused(words):
        in_scene().reach(**keys)


def test_a_negative_bonus_ends_the_scene_with_nothing_rolled_or_spent():
    nell = with_an_injury()
    nell.roll(3, 3, "H7", skill=True)
    before = nell.game.summary()
    nell.reach(fuel=1)
    assert nell.game.summary() == before | {"in_scene": False}


def test_with_a_negative_bonus_the_wager_must_be_0():
    with refused("The bonus is -1, so the wager can be at most 0."):
        with_an_injury().reach(wager=1)


def test_with_a_negative_bonus_the_fuel_limits_still_hold():
    nell = with_an_injury(fuel=1)
    nell.roll(3, 3, "H7", fuel=1)
    with refused("Nell has 0 Fuel, so cannot spend 1."):
        nell.reach(fuel=1)


def test_the_wager_comes_off_the_total():
    nell = in_scene()
    nell.roll(5, 6, "D6", skill=True, drive="need", wager=1)
    assert nell.fact("last_roll")["total"] == 12


def test_the_wager_may_exceed_what_prophecy_holds():
    nell = in_scene(pools=(2, 3, 4, 5))
    nell.roll(5, 6, "D6", specialty=True, fuel=3, wager=3)
    assert (nell.pools, nell.fact("last_roll")["total"]) == ((0, 3, 4, 5), 11)


@pytest.mark.parametrize(
    ("dice", "card", "outcome", "meaning"),
    [
        ((4, 6), "D10", "win", "Self-interest"),
        ((4, 6), "D10 reversed", "win", "Self-interest"),
        ((4, 5), "D10", "barely", "Self-interest"),
        ((3, 4), "D10 reversed", "barely", "Treachery"),
        ((3, 3), "D10", "fail", "Treachery"),
        ((3, 3), "D10 reversed", "fail", "Treachery"),
    ],
)
def test_10_wins_7_barely_succeeds_and_the_outcome_says_how_the_card_is_read(
    dice, card, outcome, meaning
):
    nell = in_scene()
    nell.roll(*dice, card)
    result = {"total": sum(dice), "outcome": outcome, "card": "D10", "meaning": meaning}
    assert nell.fact("last_roll") == result


@pytest.mark.parametrize(
    ("dice", "wager", "visions"),
    [((3, 4), 1, ["CJ", "D6"]), ((3, 4), 0, ["CJ"]), ((4, 6), 1, ["CJ"]), ((3, 3), 1, ["CJ"])],
)
def test_only_a_bare_success_after_a_wager_adds_a_vision(dice, wager, visions):
    nell = in_scene()
    nell.roll(*dice, "D6", skill=True, wager=wager)
    assert nell.visions == visions


def test_a_vision_from_a_roll_keeps_its_side():
    nell = in_scene()
    nell.roll(3, 4, "D10 reversed", skill=True, wager=1)
    assert nell.game.view(0).witches[0].visions[-1].meaning == "Treachery"


@pytest.mark.parametrize(("dice", "pools"), [((1, 2), (4, 2, 3, 2)), ((2, 1), (3, 3, 3, 2))])
def test_each_1_or_2_drains_its_value_in_the_order_rolled(dice, pools):
    nell = in_scene()
    nell.roll(*dice, "D6")
    nell.drain("prophecy", "poison")
    assert (nell.pools, nell.awaited) == (pools, "rest")


def test_a_3_drains_nothing():
    nell = in_scene()
    nell.roll(3, 4, "D6")
    assert (nell.pools, nell.awaited) == ((5, 4, 3, 2), "rest")


def test_both_dice_may_drain_the_same_pool_and_any_excess_is_lost():
    nell = in_scene()
    nell.roll(1, 2, "D6")
    nell.drain("witchery", "witchery")
    assert nell.pools == (5, 4, 3, 0)


def test_a_pool_at_0_cannot_be_drained():
    nell = in_scene()
    nell.roll(2, 1, "D6")
    nell.drain("witchery")
    assert [move.pool for move in nell.offered("drain")] == ["prophecy", "poison", "need"]
    with refused("Witchery is already at 0"):
        nell.drain("witchery")


@pytest.mark.parametrize("card", ["S6", "SA"])
def test_a_card_of_the_personal_suit_takes_1_off_prophecy_and_the_own_card_too(card):
    nell = in_scene()
    nell.roll(4, 5, card)
    assert nell.pools == (4, 4, 3, 2)


def test_the_personal_suit_is_paid_after_the_drains():
    nell = in_scene(pools=(2, 3, 4, 5))
    nell.roll(1, 5, "S6", skill=True, wager=1)
    assert nell.pools == (1, 3, 4, 5)
    nell.drain("prophecy")
    assert nell.pools == (0, 3, 4, 5)


@pytest.mark.parametrize(
    ("die", "injuries"),
    [(1, ["witchery"]), (2, ["need"]), (3, ["poison"]), (4, []), (5, []), (6, [])],
)
class TestDoubles:
    def test_the_matched_number_decides_the_injury(self, die, injuries):
        nell = in_scene()
        nell.roll(die, die, "D6")
        if die <= 2:
            nell.drain("prophecy", "poison")
        assert (nell.injuries, nell.awaited) == (injuries, "rest")

    def test_with_new_die_one_more_die_decides_it_and_nothing_else(self, die, injuries):
        nell = in_scene({"injury": "new_die"})
        nell.roll(6, 6, "D6")
        nell.throw(die)
        assert (nell.injuries, nell.pools, nell.awaited) == (injuries, (5, 4, 3, 2), "rest")
        assert nell.fact("last_roll")["total"] == 12


def test_with_new_die_the_drains_come_first_and_the_matched_number_is_harmless():
    nell = in_scene({"injury": "new_die"})
    nell.roll(1, 1, "D6")
    nell.drain("poison", "poison")
    nell.throw(4)
    assert nell.injuries == []


def test_with_new_die_only_doubles_throw_it():
    nell = in_scene({"injury": "new_die"})
    nell.roll(3, 4, "D6")
    assert nell.awaited == "rest"


def test_injuries_stack_and_are_listed_in_sorted_order():
    nell = with_an_injury()
    nell.roll(3, 3, "H7", skill=True)
    nell.roll(2, 2, "H8", skill=True, drive="need")
    nell.drain("prophecy", "poison")
    assert nell.injuries == ["need", "poison", "poison"]
