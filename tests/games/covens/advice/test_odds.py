"""No figure that a player is shown may rule out what a hand really holds."""

import pytest

import witchtable
from tests.support.random_play import random_covens
from witchtable.games.covens.advice.odds import odds_for
from witchtable.games.covens.advice.reckoning import Reckoning
from witchtable.games.covens.advice.review import review
from witchtable.games.covens.advice.review.story import Story
from witchtable.games.covens.advice.wording import percent
from witchtable.games.covens.bots.cunning.beliefs import beliefs_of
from witchtable.games.covens.rules.cards import KINDS, WITCHES, coven_in
from witchtable.games.covens.web.review.drawing import findings
from witchtable.web.site import Site


def false_certainties(odds, game):
    """The figures that read as 0% or 100%, and are not so."""
    found = []
    for figures, hand in zip(odds, game.summary()["hands"], strict=True):
        shares = {kind: hand.count(kind) / max(1, len(hand)) for kind in KINDS}
        pairs = {kind: (figures.reveals[kind], shares[kind]) for kind in KINDS}
        pairs["witch"] = figures.witch, sum(shares[kind] for kind in WITCHES)
        pairs["coven"] = figures.coven, bool(coven_in(tuple(hand)))
        found += [
            (figures.town, name, percent(shown), hand)
            for name, (shown, real) in pairs.items()
            if percent(shown) in ("0%", "100%") and percent(shown) != percent(real)
        ]
    return found


def odds_of(game, seat):
    sight = game.sight(seat)
    return Reckoning(sight, beliefs_of(sight)).hand_odds()


@pytest.mark.parametrize("seed", range(12))
def test_no_seat_is_ever_shown_a_false_certainty(seed):
    asked = set()
    for game in random_covens(seed):
        for seat in set(game.waiting) - {"chance"}:
            assert false_certainties(odds_of(game, seat), game) == [], (game.position, seat)
            asked.add(seat)
    assert asked == set(game.seats)


def test_a_witch_that_the_sample_has_lost_is_not_ruled_out(records):
    game = witchtable.load(records / "covens-odds-rule-out-a-witch.json")
    assert "love" in game.summary()["hands"][2]
    assert odds_for(game.sight(1))[2].percents["witch"] == "<1%"


def test_a_review_is_not_certain_of_a_hunt_that_goes_otherwise(records):
    game = witchtable.load(records / "covens-review-is-certain-and-wrong.json")
    found = review(game)
    for hunt in found.hunts:
        assert false_certainties(hunt.odds, game.rewound(hunt.place)) == []
    (hunt,) = (each for each in found.hunts if each.place == 197)
    assert percent(hunt.odds[0].reveals["love"]) == ">99%"
    step = next(number for number, each in enumerate(found.steps, 1) if each.end == 198)
    shown = findings(Site(), Story(found, "hunter")).moments[step]
    assert (shown["chips"][0], "&gt;99<" in shown["odds"]) == ("Witch >99%", True)


def test_what_is_certain_still_reads_as_certain():
    game = next(each for each in random_covens(1) if 1 in each.waiting)
    for figures, hand in zip(odds_of(game, 1), game.summary()["hands"], strict=True):
        assert figures.reveals == {kind: round(hand.count(kind) / len(hand), 4) for kind in KINDS}
