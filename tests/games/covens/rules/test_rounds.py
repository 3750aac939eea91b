from tests.support.checks import refused
from tests.support.covens import end_census, facts, play, staged, swap_townsfolk, tile
from witchtable import new_game

HANDS = ["folk folk folk", "folk", "folk"]
IDLE_HUNT = ("0 hunt 1", "reveal folk", "0 rehome to 2")


def test_a_round_is_census_arrival_travel_and_hunt():
    game = new_game("covens", towns=3)
    phases = []
    for moves in (
        ["draw folk folk folk folk folk folk folk"],
        ["1 nominate 1", "2 nominate 1", "3 nominate 1"],
        ["draw love love love"],
        ["1 swap folk", "2 swap folk", "3 swap folk"],
        IDLE_HUNT * 2,
    ):
        phases.append(game.view(0).phase)
        play(game, *moves)
    assert phases == ["setup", "census", "arrival", "travel", "hunt"]
    assert (game.view(0).round, game.view(0).phase, game.view(0).hat) == (2, "census", None)


def test_active_tiles_turn_over_after_the_hunt_and_the_others_stay_as_they_are():
    game = staged("hunt", HANDS, active="nature fog", face_up="ward")
    play(game, *IDLE_HUNT * 2)
    assert facts(game, "pool", "active") == (["passage", "slumber", "ward"], [])


def test_a_spell_lasts_for_one_round():
    game = play(staged("hunt", HANDS, active="slumber", deck=""), *IDLE_HUNT)
    swap_townsfolk(end_census(game), 1, 2, 3)
    play(game, *IDLE_HUNT)
    assert facts(game, "round", "waiting") == (2, [0])


def test_a_win_in_the_hunt_leaves_the_tiles_as_they_are():
    game = staged("hunt", ["ritual", "folk", "folk"], revealed_rituals=1, active="nature")
    play(game, "0 hunt 1", "reveal ritual")
    assert facts(game, "round", "pool", "active") == (1, ["growth", "passage"], ["nature"])


def test_fifty_rounds_without_a_winner_are_a_stalemate():
    game = new_game("covens", towns=3, spells=[tile("peace", arrivals=0, travels=0, hunts=0)])
    play(game, "draw folk love nature folk folk folk folk")
    for _ in range(50):
        end_census(play(game, "1 cast peace"))
    assert facts(game, "winner", "reason", "round", "waiting") == (None, "stalemate", 50, [])
    assert game.status == "Stalemate in round 50"


def test_the_tiles_turn_before_the_stalemate():
    game = play(staged("hunt", HANDS, round=50, active="slumber"), *IDLE_HUNT)
    assert facts(game, "reason", "active") == ("stalemate", [])
    assert facts(game, "pool") == (["growth", "nature", "passage"],)


def test_a_coven_made_in_round_fifty_comes_too_late():
    game = staged("hunt", ["folk folk", "folk", "love love love"], round=50, active="slumber")
    assert facts(play(game, *IDLE_HUNT), "winner", "reason") == (None, "stalemate")


def test_round_fifty_can_still_be_won():
    game = staged("hunt", ["wild", "folk", "folk"], round=50, captured="love love love nature")
    play(game, "0 hunt 1", "reveal wild")
    assert game.status == "The Hunter won with five captures in round 50"


def test_nobody_moves_after_the_end():
    with refused("The game is already over."):
        play(staged("census", ["love love love", "folk", "folk"]), "1 nominate 1")
