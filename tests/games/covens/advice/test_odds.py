"""No figure that a player is shown may contradict the table, or what a hand really holds."""

import pytest

import witchtable
from tests.support.random_play import random_covens
from tests.support.reviews import story_of
from witchtable.games.covens.advice.chances import Chances
from witchtable.games.covens.advice.odds import odds_for
from witchtable.games.covens.advice.review import review
from witchtable.games.covens.advice.wording import percent
from witchtable.games.covens.knowledge.possibilities import Knowledge
from witchtable.games.covens.knowledge.rounds import round_of
from witchtable.games.covens.rules.cards import KINDS, SUITS, WITCHES, coven_in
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


def contradictions(odds, sight):
    """The figures that lie outside what the table draws, or says, of each hand."""
    found, known = [], Knowledge(round_of(sight.history), sight.view.options.rituals)
    for figures, town in zip(odds, sight.view.towns, strict=True):
        chances = {(kind,): figures.reveals[kind] for kind in KINDS} | {WITCHES: figures.witch}
        for kinds, chance in chances.items():
            bounds = known.bounds(town.seat, kinds)
            low, high = (round(count / max(1, town.size), 4) for count in bounds)
            if not low <= chance <= high:
                found.append((town.seat, kinds, chance))
        if figures.coven and not any(known.bounds(town.seat, (s, "wild"))[1] >= 3 for s in SUITS):
            found.append((town.seat, "coven", figures.coven))
        if figures.coven < 1 and coven_in(known.certain(town.seat)):
            found.append((town.seat, "no coven", figures.coven))
    return found


def odds_of(game, seat):
    return Chances(game.sight(seat)).hand_odds()


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow(quick_cases=2)
def test_no_seat_is_ever_shown_a_false_certainty_or_odds_that_the_table_rules_out(seed):
    asked = set()
    for game in random_covens(seed):
        for seat in set(game.waiting) - {"chance"}:
            odds = odds_of(game, seat)
            assert false_certainties(odds, game) == [], (game.position, seat)
            assert contradictions(odds, game.sight(seat)) == [], (game.position, seat)
            asked.add(seat)
    assert asked == set(game.seats)


def test_a_witch_that_the_sample_has_lost_is_not_ruled_out(records):
    game = witchtable.load(records / "covens-odds-rule-out-a-witch.json")
    assert "love" in game.summary()["hands"][2]
    assert odds_for(game.sight(1))[2].percents["witch"] == "<1%"


@pytest.mark.slow
def test_a_review_is_not_certain_of_a_hunt_that_goes_otherwise(records):
    game = witchtable.load(records / "covens-review-is-certain-and-wrong.json")
    found = review(game)
    for hunt in found.hunts:
        assert false_certainties(hunt.odds, game.rewound(hunt.place)) == []
    (hunt,) = (each for each in found.hunts if each.place == 197)
    assert percent(hunt.odds[0].reveals["love"]) == ">99%"
    step = next(number for number, each in enumerate(found.steps, 1) if each.end == 198)
    shown = findings(Site(), story_of(game, "hunter", found=found)).moments[step]
    assert (shown["chips"][0], "&gt;99%<" in shown["odds"]) == ("Chance of a witch: >99%", True)


def test_what_is_certain_still_reads_as_certain():
    game = next(each for each in random_covens(1) if 1 in each.waiting)
    for figures, hand in zip(odds_of(game, 1), game.summary()["hands"], strict=True):
        assert figures.reveals == {kind: round(hand.count(kind) / len(hand), 4) for kind in KINDS}
