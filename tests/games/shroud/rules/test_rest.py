import pytest

from tests.support.checks import refused
from tests.support.shroud import at_rest, in_scene


def injured(**sheet):
    """Nell has two injuries through Poison, and no scene is open."""
    nell = in_scene(**sheet)
    nell.roll(3, 3, "D6")
    nell.roll(3, 3, "D7", fuel=1)
    nell.do("end_scene")
    return nell


def test_a_scene_opens_with_three_cards_for_where_why_and_who():
    nell = at_rest()
    nell.scene("D6", "D7 reversed")
    assert nell.awaited == "card"
    nell.draw("D8")
    assert (nell.fact("scene"), nell.fact("in_scene"), nell.awaited) == (1, True, "rest")
    cards = nell.game.view(0).scene_cards
    assert [card.meaning for card in cards] == ["Hard Choice", "Outcast", "Truth"]


def test_a_new_scene_ends_the_open_one():
    nell = in_scene()
    nell.scene("D6", "D7", "D8")
    assert (nell.fact("scene"), nell.fact("in_scene")) == (2, True)
    assert "Scene 1 ends." in nell.game.story(0)


def test_only_an_open_scene_can_end():
    nell = in_scene()
    nell.do("end_scene")
    assert (nell.fact("scene"), nell.fact("in_scene")) == (1, False)
    with refused("No scene is open, so none can end."):
        nell.do("end_scene")


def test_a_roll_needs_an_open_scene():
    with refused("A roll needs an open scene."):
        at_rest().reach()


def test_one_card_answers_a_question_with_or_without_a_scene():
    nell = at_rest()
    nell.ask("D6")
    assert (nell.fact("deck"), nell.fact("in_scene"), nell.awaited) == (34, False, "rest")


@pytest.mark.parametrize(
    ("fuel", "feed", "after"),
    [(1, "act", 2), (1, "injury", 4), (1, "death", 6), (6, "act", 6), (5, "injury", 6)],
)
def test_feeding_gives_1_or_3_or_fills_fuel_and_never_passes_6(fuel, feed, after):
    nell = at_rest(fuel=fuel)
    nell.do("feed", feed=feed)
    assert (nell.fuel, nell.awaited) == (after, "rest")


def test_a_death_fills_fuel_even_from_nothing():
    nell = injured(fuel=1)
    nell.do("feed", feed="death")
    assert nell.fuel == 6


def test_there_is_no_feeding_on_nothing():
    with refused("Feeding takes an act, an injury or a death."):
        at_rest().do("feed", feed="none")


@pytest.mark.parametrize(("by", "fuel"), [("time", 1), ("medicine", 1), ("witchery", 0)])
def test_healing_takes_one_injury_and_by_witchery_one_fuel(by, fuel):
    nell = injured(fuel=2)
    nell.do("heal", injury="poison", by=by)
    assert (nell.injuries, nell.fuel) == (["poison"], fuel)


def test_healing_by_witchery_needs_fuel():
    nell = injured(fuel=1)
    assert [move.by for move in nell.offered("heal")] == ["time", "medicine"]
    with refused("Healing by Witchery costs 1 Fuel, and Nell has none."):
        nell.do("heal", injury="poison", by="witchery")


def test_only_an_injury_that_the_witch_has_can_heal():
    with refused("Nell has no injury through Need."):
        injured().do("heal", injury="need", by="time")


def test_writing_is_legal_at_any_point_and_changes_nothing():
    nell = in_scene()
    nell.reach()
    before = nell.game.summary()
    nell.do("write", text="The door is barred.")
    assert nell.game.summary() == before
    assert nell.game.story(0)[-1] == "The door is barred."
