import random
from collections import Counter

import numpy as np
import pytest

import witchtable
from tests.support.covens import play
from tests.support.positions import at_travel, decisions
from tests.support.random_play import finished, random_covens
from tests.support.worlds import long_game, posterior
from tools.fitting.simple_habits import SimpleHabit
from witchtable.games.covens.advice.chances import Chances
from witchtable.games.covens.bots.cunning import beliefs as believing
from witchtable.games.covens.bots.cunning import hunter
from witchtable.games.covens.bots.cunning.beliefs import beliefs_of, likelihood
from witchtable.games.covens.bots.cunning.choices import Choice
from witchtable.games.covens.bots.cunning.movements import (
    DECK,
    KIND,
    PLACES,
    WOODS,
    cards_of,
    counts_of,
)
from witchtable.games.covens.bots.cunning.planning import round_log_of
from witchtable.games.covens.bots.cunning.prior import Prior, prior_for
from witchtable.games.covens.bots.cunning.questions import Habit
from witchtable.games.covens.bots.cunning.teams import Aimless, Practised, Sorting
from witchtable.games.covens.bots.cunning.worlds import Worlds
from witchtable.games.covens.bots.simulation import Match, play_game
from witchtable.games.covens.rules.cards import KINDS, full_deck
from witchtable.games.covens.rules.events import PhaseBegan
from witchtable.games.covens.rules.moves import Ask, Give, Hunt, Swap
from witchtable.games.covens.rules.talk import Propose

NO_SPELLS = [
    {
        "icons": ["love", "love"],
        "charm": {"name": "nothing", "effects": {}},
        "curse": {"name": "nothing", "effects": {}},
    }
]
BLIND = Prior((Aimless(),), (1,), histories=1)


def odds_by_layout(beliefs):
    odds = Counter()
    for places, chance in zip(beliefs.worlds.places, beliefs.worlds.odds, strict=True):
        hands = tuple(cards_of(tuple(places[town])) for town in beliefs.log.towns)
        odds[hands, KINDS[places[WOODS].argmax()]] += chance
    return odds


def shares(worlds):
    return worlds.weights.sum(0) / worlds.weights.sum()


def hunts(match, games):
    for number in range(games):
        for game, move in decisions(play_game(match, number)):
            if isinstance(move, Hunt):
                yield game


def test_the_hunter_thinks_possible_exactly_what_trying_every_move_finds():
    compared = 0
    for game in hunts(Match({"towns": 3, "spells": NO_SPELLS}, "steady", "random", 1), 5):
        sight = game.sight(0)
        if sight.view.round <= 3 and (
            states := posterior(sight.view.options, 0, sight.history, 600)
        ):
            possible = {(state.hands, state.woods) for state in states}
            assert set(odds_by_layout(beliefs_of(sight))) == possible
            compared += 1
    assert compared > 15


def test_with_no_habits_assumed_the_odds_are_those_of_a_blind_pick():
    game = at_travel(["love folk", "nature nature", "folk folk"], "folk crystal folk", 1)
    play(game, "1 give love to 3", "2 swap nature", "3 ask 2", "2 answer crystal")
    odds = odds_by_layout(beliefs_of(game.sight(0), BLIND))
    love_moved = sum(chance for (hands, _), chance in odds.items() if "love" in hands[2])
    nature_hidden = sum(chance for (_, woods), chance in odds.items() if woods == "nature")
    assert (love_moved, nature_hidden) == pytest.approx((1 / 3, 2 / 3))


@pytest.mark.parametrize("towns", [3, 5])
def test_without_spells_the_truth_is_never_ruled_out(towns):
    for game in hunts(Match({"towns": towns, "spells": NO_SPELLS}, "steady", "random", 2), 6):
        truth = game.summary()
        odds = odds_by_layout(beliefs_of(game.sight(0)))
        assert odds[tuple(map(tuple, truth["hands"])), truth["woods"]] > 0


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow(quick_cases=2)
def test_a_sample_too_small_to_hold_the_truth_still_holds_whole_decks(seed, monkeypatch):
    monkeypatch.setattr(believing, "MOST_WORLDS", 3)
    monkeypatch.setattr(believing, "_MOST_FOR_A_TOWN", 3)
    for game, move in decisions(finished(random_covens(seed))):
        view = game.view(move.seat)
        if view.round > 6:
            break
        # A prior of its own, so that no other test meets these beliefs.
        prior = prior_for(move.seat, len(view.towns))._replace(histories=2)
        beliefs = beliefs_of(game.sight(move.seat), prior)
        assert beliefs.worlds.places.min() >= 0
        assert (beliefs.worlds.places.sum(1) == counts_of(full_deck(view.options.rituals))).all()
        assert (beliefs.hands.sum(2) == [town.size for town in view.towns]).all()
        assert beliefs.worlds.odds.sum() == pytest.approx(1)


def test_a_draw_that_the_sample_had_ruled_out_is_not_taken_from_a_hand_that_was_shown(monkeypatch):
    monkeypatch.setattr(believing, "MOST_WORLDS", 3)
    checked = 0
    for game, _ in (each for seed in range(8) for each in decisions(finished(random_covens(seed)))):
        sight = game.sight(0)
        if sight.history[-1] == PhaseBegan("travel") and sight.view.round <= 6:
            prior = prior_for(0, len(sight.view.towns))._replace(histories=2)
            beliefs = beliefs_of(sight, prior)
            assert (beliefs.hands >= beliefs.log.shown).all()
            checked += 1
    assert checked > 20


def test_a_spoken_plan_sways_the_hunter_but_does_not_bind_it():
    def odds_after(*talk):
        game = at_travel(["love nature", "love nature", "love nature"], "folk folk folk", 1, *talk)
        play(game, "1 give love to 3", "2 give love to 3", "3 swap folk")
        beliefs = beliefs_of(game.sight(0))
        coven = Chances(game.sight(0)).chance("coven", 3)
        return beliefs.worlds.odds @ beliefs.hands[:, 2, KIND["love"]], coven

    love, nature = (odds_after(Propose(1, "gather", suit, 3)) for suit in ("love", "nature"))
    assert love[0] > nature[0] + 1
    assert nature[0] > 0.5  # they might have lied
    assert 0 < love[1] < 1


class Hoards(SimpleHabit):
    first: str = "decoys"


@pytest.mark.slow
def test_the_hunter_learns_what_kind_of_towns_it_faces():
    def suspicions(level):
        late = (g for g in hunts(Match({}, "random", level, 3), 10) if g.view(0).round > 1)
        return np.mean([shares(beliefs_of(game.sight(0)).by_habit) for game in late], 0)

    faced = {Habit.CUNNING: "cunning", Habit.LOYAL: "steady", Habit.AIMLESS: "random"}
    faced |= {
        Habit.PILING: "tools.fitting.simple_habits:SimpleHabit",
        Habit.HOARDING: f"{__name__}:Hoards",
    }
    by_level = np.array([suspicions(faced[habit]) for habit in Habit])
    assert by_level.argmax(0).tolist() == list(Habit)
    assert by_level[Habit.AIMLESS, Habit.AIMLESS] > 0.8


class Sorts(SimpleHabit):
    suits: str = "apart"


def test_the_hunter_learns_which_town_each_suit_is_sent_to():
    games = hunts(Match({}, "random", f"{__name__}:Sorts", 3), 10)
    late = [shares(beliefs_of(game.sight(0)).worlds) for game in games if game.view(0).round > 2]
    assert prior_for(0, 4).teams[np.mean(late, 0).argmax()] == Sorting((1, 2, 3))


def test_the_hat_alone_tells_practised_towns_from_others():
    def suspicion(level):
        firsts = (
            next(g.sight(0) for g, move in decisions(game) if isinstance(move, (Give, Ask, Swap)))
            for game in (play_game(Match({}, "random", level, 4), n) for n in range(10))
        )
        exact = prior_for(0, 4).teams.index(Practised("policy"))
        return np.mean([shares(beliefs_of(sight).worlds)[exact] for sight in firsts])

    assert suspicion("cunning") > 2 * suspicion("random")


class PassesLeft(SimpleHabit):
    pile: str = "neighbour"


def test_towns_that_pass_dozens_of_cards_do_not_make_the_hunter_ask_its_policies_of_each(
    monkeypatch,
):
    passage = {"name": "passage", "effects": {"passage": True, "travels": 4}}
    spells = [{"icons": ["love", "nature"], "charm": passage, "curse": passage}]
    match = Match({"towns": 5, "spells": spells}, "steady", f"{__name__}:PassesLeft", 1)
    sight = next(
        game.sight(0) for game in hunts(match, 5) if len(round_log_of(game.sight(0)).movements) > 60
    )
    asked, logits = [], Choice.logits
    monkeypatch.setattr(
        Choice, "logits", lambda choice, policy: asked.append(choice) or logits(choice, policy)
    )
    beliefs_of(sight, Prior((Practised("policy", roughly=True),), (1,), histories=4))
    assert max(len(choice.sent_to) for choice in asked) == 20


def test_thinning_keeps_the_heavy_worlds_whole_and_the_total_weight():
    weights = np.array([0.5, 0.3, *[0.001] * 200])[:, None]
    worlds = Worlds(np.zeros((202, 9, 7)), np.arange(202)[:, None], weights).thinned(12)
    assert len(worlds) == 12
    assert worlds.weights[:, 0] == pytest.approx([0.5, 0.3, *[0.02] * 10])


def test_a_very_long_game_is_not_gone_through_from_its_start(monkeypatch):
    monkeypatch.setattr(believing, "_CHOICES_REMEMBERED", 10)
    weighed = []
    monkeypatch.setattr(
        believing, "likelihood", lambda *given: weighed.append(1) or likelihood(*given)
    )
    game = long_game(1, 12, towns=3, spells=NO_SPELLS)
    *_, last = (then.sight(0) for then, move in decisions(game) if isinstance(move, Hunt))
    assert last.view.round >= 10
    prior = prior_for(0, 3)._replace(histories=3)
    assert beliefs_of(last, prior).worlds.odds.sum() == pytest.approx(1)
    assert 0 < len(weighed) < 25


def test_captives_who_are_freed_into_an_empty_deck_are_all_believed_to_be_there(records):
    game = witchtable.load(records / "covens-captives-freed-into-an-empty-deck.json")
    sight = game.sight(0)
    places = beliefs_of(sight).worlds.places
    in_deck = places[:, [DECK, *range(PLACES, places.shape[1])]].sum((1, 2))
    assert set(in_deck.tolist()) == {sight.view.deck}
    assert hunter.choose(sight, random.Random(0)) in sight.moves
