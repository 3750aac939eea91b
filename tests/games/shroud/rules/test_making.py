from itertools import permutations

import pytest

from tests.support.checks import refused
from tests.support.shroud import at_rest, unmade
from witchtable import MalformedMove
from witchtable.games.shroud.rules.traits import TRAIT_LISTS


@pytest.fixture
def assigning():
    nell = unmade()
    nell.create()
    nell.throw(3)
    nell.draw("CJ")
    return nell


def test_the_trait_lists_are_the_published_ones():
    assert {trait: ", ".join(each.words) for trait, each in TRAIT_LISTS.items()} == {
        "specialty": "dreams, shapes, luck, emotion, an element",
        "fuel": "pain, guilt, sex, theft, art",
        "poison": "violence, sex, excess, greed, selfishness",
        "need": "love, intimacy, dominance, survival, absolution",
        "skill": "detective, scholar, fighter, playboy, builder",
    }


def test_a_trait_may_be_the_players_own_word():
    nell = unmade()
    nell.create(skill="reading people")
    assert nell.game.view(0).witches[0].traits.skill == "reading people"


@pytest.mark.parametrize("key", ["name", "need"])
def test_a_name_or_a_trait_cannot_be_blank(key):
    with refused(f"A witch's {key} cannot be blank."):
        unmade().create(**{key: " "})


def test_fuel_and_pools_are_null_until_they_are_set():
    nell = unmade()
    nell.create()
    assert nell.sheet == {"fuel": None, "pools": None, "injuries": [], "visions": []}
    nell.throw(4)
    assert nell.sheet == {"fuel": 4, "pools": None, "injuries": [], "visions": []}


@pytest.mark.parametrize("value", range(1, 7))
def test_a_die_sets_fuel(value):
    assert at_rest(fuel=value).fuel == value


@pytest.mark.parametrize(("value", "words"), [(0, "at least 1"), (7, "at most 6")])
def test_a_die_shows_1_to_6(value, words):
    nell = unmade()
    nell.create()
    with refused(words, MalformedMove):
        nell.throw(value)


def test_the_first_vision_lies_on_the_table_and_keeps_its_side():
    nell = at_rest(vision="D10 reversed")
    assert nell.out_of_deck == {"D10"}
    assert [vision.meaning for vision in nell.game.view(0).witches[0].visions] == ["Treachery"]


def test_the_pools_take_5_4_3_and_2_in_any_order():
    for pools in permutations((5, 4, 3, 2)):
        assert at_rest(pools=pools).pools == pools


@pytest.mark.parametrize("pools", [(5, 5, 2, 2), (6, 4, 3, 1), (4, 3, 2, 1)])
def test_the_pools_take_no_other_values(assigning, pools):
    with refused("The four pools must start at 5, 4, 3 and 2, one value each."):
        assigning.assign(pools, "SA")


def test_the_own_card_may_be_of_any_rank_and_stays_in_the_deck(assigning):
    assert {move.card for move in assigning.offered("assign")} == set(assigning.deck)
    assigning.assign((5, 4, 3, 2), "H6")
    assert assigning.out_of_deck == {"CJ"}
    assert assigning.awaited == "rest"


def test_the_own_card_must_come_from_the_deck(assigning):
    with refused("Law (CJ) is not in the deck: it lies on the table as a vision."):
        assigning.assign((5, 4, 3, 2), "CJ")


def test_no_scene_opens_before_the_witch_is_made():
    with refused("Asked now: Who is your witch?"):
        unmade().scene()
