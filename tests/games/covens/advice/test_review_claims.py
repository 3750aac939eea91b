"""Every claim of a review, against the real game and others that its seat saw alike."""

import math
import random
import re
from functools import cache

import pytest

import witchtable
from tests.support.covens import end_census, play, swap_townsfolk
from tests.support.positions import at_travel, decisions
from tests.support.random_play import finished, random_covens
from tests.support.reviews import story_of
from tests.support.truth import can_force, measured, state_at, worlds_at
from witchtable.games.covens.advice import claims
from witchtable.games.covens.advice.review import review
from witchtable.games.covens.advice.review.comparison import chain
from witchtable.games.covens.advice.review.judging import judge
from witchtable.games.covens.bots.cunning.appraisal import appraise
from witchtable.games.covens.bots.cunning.beliefs import beliefs_of
from witchtable.games.covens.bots.levels import BOTS
from witchtable.games.covens.knowledge.history import last_census
from witchtable.games.covens.knowledge.possibilities import DeepKnowledge
from witchtable.games.covens.knowledge.rounds import round_of
from witchtable.games.covens.knowledge.worlds.sampling import Sampler
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules import moves as m
from witchtable.games.covens.rules.cards import SUITS, WITCHES, coven_in
from witchtable.games.covens.rules.move_names import move_name
from witchtable.games.covens.rules.names import Names
from witchtable.games.covens.rules.talk import Proposed

INTO_THE_TRAP = 10
SEEDS = range(INTO_THE_TRAP + 1)


def hunting_the_fake_witch():
    """Few random games have this mistake."""
    game = at_travel(["love folk", "nature folk", "crystal crystal"], "folk folk folk", 1)
    play(swap_townsfolk(game, 1, 2, 3), "0 hunt 1", "reveal love", "0 hunt 2", "reveal nature")
    play(end_census(play(game, "draw love fake")), "draw folk folk folk")
    swap_townsfolk(game, 1, 2, 3)
    return play(game, "0 hunt 3", "reveal crystal", "0 hunt 2", "reveal fake")


@cache
def reviewed(seed):
    """Half are played at random with every option. In the rest, towns follow spoken plans."""
    if seed == INTO_THE_TRAP:
        game = hunting_the_fake_witch()
        return game, review(game)
    if seed % 2:
        game = finished(random_covens(seed))
        return game, review(game)
    game, rng = witchtable.new_game("covens", towns=3 + seed % 3), random.Random(seed)
    while game.play_chance(rng) or not game.over:
        seat = game.waiting[0]
        if game.prompt(seat).kind == "census" and seat == 1:
            plan = {"plan": "gather", "card": rng.choice(SUITS), "town": rng.randint(1, 3)}
            game.play({"do": "propose", "seat": 1, **plan})
        game.play(BOTS["random" if rng.random() < 0.3 else "steady"](game.sight(seat), rng))
    return game, review(game)


def explained(found):
    """A hunt is given its reasons even if it cost too little to be called a mistake."""
    return {each.place: each for each in (*found.mistakes, *found.hunts) if each.better}.values()


def links_of(events, town):
    """What really happened to a hand since the Census: how, the card, and the other end."""
    for event in last_census(events)[1]:
        match event:
            case e.Arrived(to, card) if to == town:
                yield "arrive", card, None
            case e.Passed(giver, to, card) if town in (giver, to):
                yield ("send", card, to) if giver == town else ("receive", card, giver)
            case e.Swapped(swapper, left, found) if swapper == town:
                yield "swap", left, found
            case e.Revealed(hunted, card) if hunted == town:
                yield "reveal", card, None
            case e.Rehomed(_, to) if to == town:
                yield "rehome", "townsfolk", None
            case e.HandBuried(buried) if buried == town:
                yield "bury", None, None


def check_chain(claim, worlds):
    for state, events in worlds:
        hand = state.hand(claim.town)
        assert (claim.shown, claim.size) == (last_census(events)[0][claim.town - 1], len(hand))
        assert claim.least <= sum(card in claim.kinds for card in hand) <= claim.most
        for link, (how, card, other) in zip(claim.links, links_of(events, claim.town), strict=True):
            assert (link.how, link.card or card) == (how, card)
            assert link.found in (None, other) if how == "swap" else link.other == other
            assert not link.could_be or (other if how == "swap" else card) in link.could_be


def moves_of(game, verdict):
    sight = game.rewound(verdict.place).sight(verdict.seat)
    named = {move_name(move, sight.view): move for move in sight.moves}
    return named[verdict.played], named[verdict.better]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow(quick_cases=1)
def test_every_reason_holds_in_the_real_game_and_in_all_that_its_seat_saw_alike(seed):
    game, found = reviewed(seed)
    for verdict in explained(found):
        worlds, moves = worlds_at(game, verdict.place, verdict.seat), moves_of(game, verdict)
        states = [state for state, _ in worlds]
        for claim in verdict.reasons:
            match claim:
                case claims.Chain():
                    check_chain(claim, worlds)
                case claims.SureWin():
                    assert can_force(states, moves[1:])
                case claims.Planned(suit, town):
                    said = (x for x in last_census(worlds[0][1])[1] if isinstance(x, Proposed))
                    assert (suit, town) in [(each.card, each.town) for each in said]
                case claims.Contrast(measure):
                    assert (claim.captured, claim.rituals) == (
                        states[0].captured,
                        states[0].rituals,
                    )
                    for odds, move in zip((claim.played, claim.better), moves, strict=True):
                        assert not claim.hunting or odds.town == move.town
                        values = {measured(measure, each, odds.town, move) for each in states}
                        assert 0 < odds.chance < 1 or values == {odds.chance}
                    good_for_towns = (claim.better.chance > claim.played.chance) != (
                        measure == "witch"
                    )
                    prize = claim.hunting and measure in ("coven", "pair")
                    assert good_for_towns == (verdict.seat != 0 or prize)
                case _:
                    pytest.fail(f"{claim} has no check.")


@pytest.mark.slow
def test_the_odds_in_reasons_come_true_and_are_those_of_the_hunts_own_table():
    rated = []
    for game, found in map(reviewed, SEEDS):
        for verdict in explained(found):
            state, moves = state_at(game, verdict.place), moves_of(game, verdict)
            for claim in (each for each in verdict.reasons if isinstance(each, claims.Contrast)):
                for odds, move in zip((claim.played, claim.better), moves, strict=True):
                    rated.append((odds.chance, measured(claim.measure, state, odds.town, move)))
                    if claim.hunting and claim.measure != "pair":
                        hand = verdict.odds[odds.town - 1]
                        witch = sum(map(hand.reveals.get, WITCHES))
                        table = {**hand.reveals, "coven": hand.coven, "witch": witch}
                        assert odds.chance == pytest.approx(table[claim.measure], abs=0.002)
    assert len(rated) > 80
    for half in ([x for x in rated if x[0] < 0.4], [x for x in rated if x[0] >= 0.4]):
        spread = math.sqrt(sum(said * (1 - said) for said, _ in half))
        assert abs(sum(said - happened for said, happened in half)) < 3 * spread


@pytest.mark.slow
def test_the_sample_has_every_kind_of_reason():
    found = [x for _, each in map(reviewed, SEEDS) for v in explained(each) for x in v.reasons]
    assert {type(each) for each in found} >= {claims.Chain, claims.Contrast, claims.Planned}
    measures = {each.measure for each in found if isinstance(each, claims.Contrast)}
    assert measures == {"witch", "fake", "ritual", "coven", "pair"}


@pytest.mark.parametrize("seed", SEEDS[:4])
@pytest.mark.slow(quick_cases=1)
def test_a_reason_is_the_same_whatever_its_seat_could_not_see(seed):
    game, found = reviewed(seed)
    for verdict in found.mistakes[:4]:
        then, twin = game.rewound(verdict.place), game.rewound(0)
        sampler = Sampler(then.view(0).options, verdict.seat, then.history(verdict.seat))
        for entry in (*sampler.sample(random.Random(seed)).entries, game.entries()[verdict.place]):
            twin.play(entry)
        assert list(judge(twin, [verdict.place])) == [verdict]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow(quick_cases=1)
def test_a_chain_never_loses_the_truth_for_any_seat_or_hand(seed):
    game, rng = reviewed(seed)[0], random.Random(seed)
    for then, move in decisions(game):
        if rng.random() < 0.3:
            sight, truth = then.sight(move.seat), (state_at(game, then.position), then.events())
            kinds = rng.choice([WITCHES, ("fake",), ("ritual",), ("love", "wild")])
            known = DeepKnowledge(round_of(sight.history), sight.view.options.rituals)
            check_chain(chain(known, rng.choice(game.seats[1:]), kinds), [truth])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow(quick_cases=1)
def test_the_swings_are_the_three_largest_and_tell_what_happened(seed):
    game, found = reviewed(seed)
    steps = {step.end - 1: step for step in found.steps}
    sizes = sorted(abs(step.change) for step in found.steps)
    assert sorted(abs(steps[swing.place].change) for swing in found.swings) == sizes[-3:]
    for swing in found.swings:
        step = steps[swing.place]
        before, after = state_at(game, step.start), state_at(game, step.end)
        entries = game.entries()[step.start : step.end]
        assert swing.seat is None or swing.seat == entries[-1].seat
        for fact in swing.facts:
            match fact:
                case claims.TurnedUp(town, card, hand, captured, rituals):
                    assert m.Reveal(card) in entries
                    assert (town, hand) == (before.last_hunted, before.hand(town))
                    assert (captured, rituals) == (before.captured, before.rituals)
                case claims.RealHand(town, cards, changed):
                    assert (cards, changed) == (after.hand(town), cards != before.hand(town))
                case claims.Coven(town, suit):
                    assert coven_in(after.hand(town)) == suit
                case claims.Drawn(count, witches):
                    drawn = [each.card for each in entries if isinstance(each, m.Draw)]
                    assert count == len(drawn)
                    assert list(witches) == sorted(card for card in drawn if card in WITCHES)
                case claims.WoreHat(town):
                    assert after.hat == town
                case claims.Spelled(effect):
                    assert effect in [x.spell.description for x in after.slots if x.active]
                case _:
                    pytest.fail(f"{fact} has no check.")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow(quick_cases=1)
def test_only_a_decided_position_is_rated_0_or_1(seed):
    game, found = reviewed(seed)
    for step in (each for each in found.steps[:-1] if each.chance in (0, 1)):
        if step.chance == 0:
            assert can_force([state_at(game, step.end)])
        for attempt in range(5 * int(step.chance)):
            then, rng = game.rewound(step.end), random.Random(attempt)
            while then.play_chance(rng) or not then.over:
                then.play(rng.choice(then.moves(then.waiting[0])))
            assert then.view(0).winner == "towns"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow(quick_cases=1)
def test_each_side_is_told_the_same_game_from_its_own_end(seed):
    game, found = reviewed(seed)
    hunter, town = story_of(game, "hunter", 0, found), story_of(game, "towns", 1, found)
    for ours, theirs in zip(hunter.chapters(), town.chapters(), strict=True):
        assert ours.is_gain != theirs.is_gain
        assert ("good luck" in ours.heading) == ("bad luck" in theirs.heading)
        assert (ours.after == "100%") == (theirs.after == "0%")
        assert all((ours.text, theirs.text))
    assert {lesson.seat for lesson in hunter.own_lessons()} <= {0}
    assert {lesson.seat for lesson in town.own_lessons()} <= {1}


def losers(game):
    winner = game.view(0).winner
    return [seat for seat in game.seats if winner and (seat == 0) == (winner == "towns")]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow(quick_cases=1)
def test_each_loser_is_told_a_truly_better_move_or_that_none_was_found(seed):
    game, found = reviewed(seed)
    for seat in game.seats:
        first, same = (story_of(game, it, seat, found).takeaway() for it in ("hunter", "towns"))
        assert first == same
        assert (first is not None) == (seat in losers(game))
        if not first:
            continue
        own, step = [it for it in found.mistakes if it.seat == seat], found.steps[first.step - 1]
        assert f"round {step.round}," in first.text
        assert bool(first.lesson) == bool(own) == first.heading.startswith("One thing you")
        if not own:
            changes = [each.change if seat else -each.change for each in found.steps]
            assert changes[first.step - 1] == min(changes) < 0
            assert first.text.endswith("by luck.") == (step.cause == "draws")
            continue
        sight, played = game.rewound(step.end - 1).sight(seat), game.entries()[step.end - 1]
        said = re.fullmatch(
            r"In round \d+, you chose to (.+)\. It was better to (.+)\.", first.text
        )
        named = {move_name(it, sight.view, Names(reader=seat)).lower(): it for it in sight.moves}
        chosen, better = (named[words.lower()] for words in said.groups())
        before, after = appraise(beliefs_of(sight), [chosen, better])
        gain = after - before if seat else before - after
        assert (chosen, gain > 0) == (played, True)
        assert first.lesson.reason or first.lesson.worth
        if not any(each.passed_up_a_win for each in own):
            assert gain == pytest.approx(max(each.cost for each in own), abs=0.001)


@pytest.mark.slow
def test_the_sample_has_losers_on_both_sides_with_and_without_a_mistake():
    told = {
        (seat == 0, bool(story_of(game, "towns", seat, found).takeaway().lesson))
        for game, found in map(reviewed, SEEDS)
        for seat in losers(game)
    }
    assert told >= {(True, True), (False, True), (False, False)}
