"""What a seat is told is certain or possible must fit the real cards, from either engine."""

import random
from collections import Counter

import pytest

from tests.support.covens import play
from tests.support.positions import at_travel
from tests.support.random_play import random_covens
from witchtable.games.covens.knowledge.memory import memory_of
from witchtable.games.covens.knowledge.possibilities import DeepKnowledge, Knowledge
from witchtable.games.covens.knowledge.rounds import round_of
from witchtable.games.covens.rules.cards import KINDS, SUITS, WITCHES

GROUPS = [*((kind,) for kind in KINDS), WITCHES, *((suit, "wild") for suit in SUITS)]


def check_places(quick, deep, state):
    for place, cards in [*enumerate(state.hands, 1), ("woods", (state.woods,))]:
        assert quick.size(place) == len(cards)
        for kinds in GROUPS:
            (least, most), (deep_least, deep_most) = (k.bounds(place, kinds) for k in (quick, deep))
            assert least <= deep_least <= sum(map(cards.count, kinds)) <= deep_most <= most
        for known in (quick, deep):
            assert Counter(known.certain(place)) <= Counter(cards)
            assert set(Counter(cards) - Counter(known.certain(place))) <= set(known.possible(place))


def check_a_witchs_way(known, truth, rng):
    """Follows one card that was shown, taking any copy of it whenever one moves."""
    town = rng.choice(truth.towns)
    if not (witches := [card for card in truth.shown[town - 1] if card in WITCHES]):
        return
    witch, place = rng.choice(witches), town
    copies = Counter({each: truth.shown[each - 1].count(witch) for each in truth.towns})
    copies["woods"] = truth.woods_at_census() == witch
    for leg in (leg for each in truth.movements for leg in each.legs()):
        moving = leg.cards.count(witch)
        if place == leg.source != "deck" and rng.random() < moving / copies[place]:
            place = leg.target
        copies[leg.source] -= moving
        copies[leg.target] += moving
        if place == "deck":
            break
    told = (step for each in memory_of(known).movements for step in each.card_by_card())
    if not any((source, card) == (town, witch) for source, _, card in told):  # or no token is left
        assert place in known.places_of(witch, town)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow(quick_cases=1)
def test_both_engines_hold_the_truth_and_the_deep_one_is_never_looser(seed):
    rng = random.Random(seed)
    for game in random_covens(seed):
        for seat in set(game.waiting) - {"chance"}:
            now, rituals = round_of(game.history(seat)), game.view(seat).options.rituals
            quick, deep, truth = (
                Knowledge(now, rituals),
                DeepKnowledge(now, rituals),
                round_of(game.events()),
            )
            check_places(quick, deep, game._state)
            check_a_witchs_way(rng.choice([quick, deep]), truth, rng)
            if truth.movements:
                at, real = rng.choice(list(enumerate(truth.movements)))
                for found, leg in enumerate(real.legs()):
                    kinds, deep_kinds = (set(k.kinds_moved(at, bool(found))) for k in (quick, deep))
                    assert set(leg.cards) <= deep_kinds <= kinds


@pytest.fixture
def game():
    game = at_travel(
        ["love folk", "crystal folk", "love folk"], "folk nature folk", 1, woods="fake"
    )
    return play(game, "1 give love 2", "2 swap crystal", "3 give folk 1")


def hunters(game):
    return Knowledge(round_of(game.history(0)), game.view(0).options.rituals)


def test_a_town_holds_some_cards_certainly_and_others_possibly(game):
    known = hunters(game)
    assert known.certain(2) == ("fake",)
    assert known.possible(2) == ("love", "nature", "crystal", "townsfolk")


def test_a_witch_is_tracked_from_the_town_that_showed_her(game):
    known = hunters(game)
    assert known.places_of("love", 1) == [1, 2, "woods"]
    assert known.places_of("love", 3) == [1, 3]
    assert known.places_of("fake", 2, since=5) == [2]
