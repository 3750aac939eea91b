"""The six spells of the house set, alone and together."""

import pytest

from tests.support.checks import refused
from tests.support.covens import end_census, facts, hands, offered, play, staged, swap_townsfolk

CASTER = "crystal love nature folk"


def cast(spells, **staging):
    """Town 1 casts these, the curses among them lying face up, and Town 2 gets the hat."""
    game = staged("census", [CASTER, "folk", "folk"], face_up=spells, **staging)
    return end_census(play(game, *(f"1 cast {spell}" for spell in spells.split())), first=2)


@pytest.mark.parametrize(
    ("hand", "curse"),
    [("nature love", "slumber"), ("crystal nature", "fog"), ("love crystal", "ward")],
)
def test_a_curse_has_the_icons_of_its_charm(hand, curse):
    game = staged("census", [hand, "folk", "folk"], face_up="slumber fog ward")
    assert {move for move in offered(game, 1) if "cast" in move} == {f"cast {curse}"}


def test_the_curses_are_marked_as_stand_ins_and_the_charms_are_not():
    tiles = [slot.tile for slot in staged("census", ["folk"] * 3).view(0).tiles]
    assert [(tile.charm.title, tile.curse.title) for tile in tiles] == [
        ("Nature", "Slumber (house curse)"),
        ("Passage", "Fog (house curse)"),
        ("Growth", "Ward (house curse)"),
    ]


def test_with_the_charms_set_a_tile_turns_over_to_the_same_charm():
    game = staged("hunt", ["love", "", ""], active="nature passage growth", spells="charms")
    play(game, "0 hunt 1", "reveal love")
    assert facts(game, "round", "pool") == (2, ["growth", "nature", "passage"])


def test_nature_doubles_travel_from_the_hat_both_times():
    game = swap_townsfolk(cast("nature", deck=""), 2, 3, 1, 2, 3, 1)
    assert game.waiting == (0,)


def test_growth_is_one_whole_arrival_after_the_other():
    game = play(cast("growth"), "draw folk love nature", "draw folk ritual wild")
    assert hands(game) == [f"{CASTER} folk folk", "love ritual folk", "nature folk wild"]
    assert game.waiting == (2,)


def test_under_growth_the_hunter_deals_one_arrival_before_seeing_the_next():
    game = play(cast("growth", revealed_rituals=1), "draw folk folk folk")
    play(game, "0 deal folk to 1", "0 deal folk to 2", "0 deal folk to 3", "draw wild fake ritual")
    play(game, "0 deal wild to 3", "0 deal fake to 2", "0 deal ritual to 1")
    assert hands(game)[1:] == ["fake folk folk", "folk folk wild"]
    assert game.waiting == (2,)


def test_passage_lets_a_giver_send_more_to_the_same_town_until_it_is_done():
    game = swap_townsfolk(cast("passage", deck=""), 2, 3)
    play(game, "1 give love to 3")
    assert offered(game, 1) == {"more crystal", "more nature", "more folk", "done"}
    play(game, "1 more nature", "1 done")
    assert hands(game) == ["crystal folk", "folk", "love nature folk"]
    assert game.waiting == (0,)


def test_passage_covers_an_answer():
    game = play(cast("passage", deck=""), "2 ask 1", "1 answer love", "1 more nature", "1 done")
    assert hands(game) == ["crystal folk", "love nature folk", "folk"]
    assert game.waiting == (3,)


def test_passage_stops_with_no_move_when_one_card_is_left():
    game = cast("passage", deck="")
    play(game, "2 ask 1", "1 answer love", "1 more nature", "1 more crystal")
    assert hands(game)[0] == "folk"
    assert game.waiting == (3,)


def test_passage_does_not_cover_a_swap():
    game = play(staged("travel", [CASTER, "folk", "folk"], active="passage"), "1 swap love")
    assert game.waiting == (2,)


def test_slumber_leaves_the_hunter_one_hunt():
    game = swap_townsfolk(cast("slumber", deck=""), 2, 3, 1)
    play(game, "0 hunt 1", "reveal folk", "0 rehome to 2")
    assert facts(game, "round", "waiting") == (2, [1, 2, 3])


def test_under_fog_the_cards_go_out_in_seat_order_even_with_a_ritual():
    game = play(cast("fog", revealed_rituals=1), "draw folk love wild")
    assert hands(game) == [f"{CASTER} folk", "love folk", "folk wild"]
    assert game.waiting == (2,)


def test_under_ward_the_second_hunt_must_pick_another_town():
    game = swap_townsfolk(cast("ward", deck=""), 2, 3, 1)
    play(game, "0 hunt 1", "reveal folk", "0 rehome to 2")
    assert offered(game, 0) == {"hunt 2", "hunt 3"}
    with refused("A spell shields Town 1 from a second hunt in a row."):
        play(game, "0 hunt 1")


def test_ward_does_not_shield_the_town_hunted_in_the_round_before():
    game = staged("hunt", [f"{CASTER} folk", "folk", "folk"], active="slumber", face_up="ward")
    play(game, "0 hunt 1", "reveal folk", "0 rehome to 2", "1 cast ward")
    swap_townsfolk(play(end_census(game), "draw folk folk folk"), 1, 2, 3)
    assert offered(game, 0) == {"hunt 1", "hunt 2", "hunt 3"}


def test_under_ward_the_second_hunt_is_skipped_if_no_other_town_holds_a_card():
    game = play(staged("hunt", ["ritual folk", "", ""], active="ward"), "0 hunt 1", "reveal ritual")
    assert facts(game, "round") == (2,)


def test_all_three_charms_combine():
    game = play(cast("nature passage growth"), "draw folk folk folk", "draw folk folk folk")
    play(game, "2 give folk to 3", "2 more folk", "3 swap folk", "1 swap folk")
    play(game, "2 swap folk", "3 give folk to 2", "3 done", "1 swap folk")
    assert hands(game)[1:] == ["folk folk", "folk folk folk folk"]
    assert game.waiting == (0,)


def test_fog_covers_both_arrivals_of_growth():
    game = play(
        cast("fog growth", revealed_rituals=1), "draw folk folk folk", "draw folk love wild"
    )
    assert hands(game)[1:] == ["love folk folk", "folk folk wild"]
    assert game.waiting == (2,)


def test_all_three_curses_combine():
    game = play(cast("slumber fog ward", revealed_rituals=1), "draw folk folk folk")
    play(swap_townsfolk(game, 2, 3, 1), "0 hunt 1", "reveal folk", "0 rehome to 2")
    assert facts(game, "round", "pool") == (2, ["growth", "nature", "passage"])
