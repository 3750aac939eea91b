import pytest

from tests.support.checks import refused
from tests.support.covens import end_census, facts, hands, offered, play, staged


def casts(game, town):
    return {move.removeprefix("cast ") for move in offered(game, town) if "cast" in move}


def test_each_town_with_no_cards_draws_one_in_seat_order():
    game = play(staged("census", ["", "folk", ""]), "draw love ritual")
    assert hands(game) == ["love", "folk", "ritual"]
    assert game.waiting == (1, 2, 3)


def test_an_empty_town_stays_empty_when_the_deck_runs_out():
    game = play(staged("census", ["", "folk", ""], deck="love"), "draw love")
    assert hands(game) == ["love", "folk", ""]
    assert game.waiting == (1, 2, 3)


def test_all_hands_lie_open_until_the_last_nomination():
    game = play(staged("census", ["love", "wild", "fake"]), "1 nominate 1", "2 nominate 1")
    assert [town.cards for town in game.view(0).towns] == [("love",), ("wild",), ("fake",)]
    play(game, "3 nominate 1")
    assert [town.cards for town in game.view(0).towns] == [None, None, None]


@pytest.mark.parametrize(
    "hand",
    ["love love love", "nature nature nature", "crystal crystal crystal folk", "love love wild"],
)
def test_three_witches_of_one_suit_in_one_hand_win(hand):
    game = staged("census", ["folk", "folk", hand])
    assert facts(game, "winner", "reason", "waiting") == ("towns", "coven", [])


@pytest.mark.parametrize(
    "hand", ["love love fake", "love wild fake", "love nature crystal wild", "folk folk folk"]
)
def test_nothing_else_is_a_coven(hand):
    game = staged("census", [hand, "love", "folk"])
    assert facts(game, "winner", "waiting") == (None, [1, 2, 3])


def test_empty_towns_draw_before_a_coven_wins():
    game = staged("census", ["love love love", "", "folk"])
    assert game.waiting == ("chance",)
    assert facts(play(game, "draw folk"), "reason") == ("coven",)


def test_a_coven_wins_only_at_a_census():
    game = staged("travel", ["love love", "folk", "love folk"], hat=2, active="slumber")
    play(game, "2 swap folk", "3 give love to 1")
    assert hands(game)[0] == "love love love"
    assert facts(game, "winner", "waiting") == (None, [1])


def test_a_coven_that_survives_the_hunt_wins_in_the_next_round():
    game = staged("hunt", ["love love love", "folk folk", "folk"], active="slumber")
    play(game, "0 hunt 2", "reveal folk", "0 rehome to 1")
    assert facts(game, "winner", "reason", "round") == ("towns", "coven", 2)


@pytest.mark.parametrize(
    ("hand", "spells"),
    [
        ("nature love", {"nature"}),
        ("crystal nature", {"passage"}),
        ("love crystal", {"growth"}),
        ("love nature crystal", {"nature", "passage", "growth"}),
        ("love wild", {"nature", "growth"}),
        ("wild folk", set()),
        ("love love", set()),
        ("love fake", set()),
    ],
)
def test_a_spell_takes_two_cards_that_show_its_icons_and_one_may_be_wild(hand, spells):
    assert casts(staged("census", [hand, "folk", "folk"]), 1) == spells


def test_icons_in_different_hands_cast_nothing():
    game = staged("census", ["love", "nature", "folk"])
    with refused("Town 1 cannot cast Nature: that takes a love witch and a nature witch"):
        play(game, "1 cast nature")


def test_casting_makes_a_tile_active_and_spends_no_cards():
    game = play(staged("census", ["love nature", "folk", "folk"]), "1 cast nature")
    assert facts(game, "pool", "active") == (["growth", "passage"], ["nature"])
    assert hands(game) == ["love nature", "folk", "folk"]


def test_one_town_may_cast_several_tiles_with_the_same_cards():
    game = play(staged("census", ["love wild", "folk", "folk"]), "1 cast nature", "1 cast growth")
    assert facts(game, "pool", "active") == (["passage"], ["growth", "nature"])


def test_a_tile_is_cast_only_once_a_round():
    game = play(staged("census", ["love nature", "love nature", "folk"]), "1 cast nature")
    assert casts(game, 2) == set()
    with refused("Nature has already been cast this round."):
        play(game, "2 cast nature")


def test_only_the_face_up_side_can_be_cast():
    game = staged("census", ["love nature", "folk", "folk"], face_up="slumber")
    assert casts(game, 1) == {"slumber"}
    with refused('No spell "nature" lies face up: the pool holds Slumber (house curse), Passage'):
        play(game, "1 cast nature")


def test_a_town_may_nominate_any_town_itself_included():
    game = staged("census", ["folk", "folk", ""], deck="")
    assert offered(game, 2) == offered(game, 3) == {"nominate 1", "nominate 2", "nominate 3"}
    with refused("There is no Town 0: the towns are 1 to 3."):
        play(game, "2 nominate 0")


def test_towns_cast_and_nominate_in_any_order():
    game = staged("census", ["folk", "love nature", "folk"])
    play(game, "3 nominate 1", "2 cast nature", "1 nominate 1")
    assert facts(game, "waiting", "active") == ([2], ["nature"])


@pytest.mark.parametrize("move", ["1 nominate 3", "1 cast nature"])
def test_a_nomination_is_final_and_ends_that_towns_casting(move):
    game = play(staged("census", ["love nature", "folk", "folk"]), "1 nominate 2")
    with refused("the game is waiting for Town 2 or Town 3."):
        play(game, move)


def test_nominations_are_public():
    game = play(staged("census", ["folk", "folk", "folk"]), "2 nominate 3")
    assert [town.nominated for town in game.view("spectator").towns] == [None, 3, None]


def test_the_hunter_only_listens():
    with refused("It is not the Hunter's turn"):
        play(staged("census", ["folk", "folk", "folk"]), "0 nominate 1")


@pytest.mark.parametrize(
    ("named", "hat"), [((1, 4, 4, 2), 4), ((4, 4, 2, 2), 2), ((4, 3, 2, 1), 1), ((3, 3, 3, 3), 3)]
)
def test_the_most_nominated_goes_first_and_a_tie_goes_to_the_lowest_seat(named, hat):
    game = staged("census", ["folk"] * 4, deck="")
    play(game, *(f"{town} nominate {first}" for town, first in enumerate(named, 1)))
    assert game.view(0).hat == hat
    assert game.waiting == (hat,)


def test_the_arrival_follows_the_last_nomination():
    game = end_census(staged("census", ["folk", "folk", "folk"]))
    assert (game.view(0).phase, game.waiting) == ("arrival", ("chance",))
