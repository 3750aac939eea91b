from functools import reduce

import numpy as np
import pytest
from msgspec.structs import replace

from tools.fitting import response
from tools.fitting.calibration import platt
from tools.fitting.selfplay import input_sizes, play_out, self_play
from tools.fitting.simple_habits import SimpleHabit
from witchtable.core.rules import SPECTATOR
from witchtable.games.covens.bots.cunning import networks
from witchtable.games.covens.bots.cunning.features import features
from witchtable.games.covens.bots.cunning.movements import PUBLIC
from witchtable.games.covens.bots.cunning.round_log import RoundLog, first_round_log
from witchtable.games.covens.bots.simulation import Match, play_game
from witchtable.games.covens.rules.moves import Ask, Give, Nominate
from witchtable.games.covens.rules.talk import Propose


@pytest.mark.parametrize("searching", [False, True])
@pytest.mark.slow(quick_cases=1)
def test_self_play_repeats_and_gives_iterations_that_fit_the_shipped_networks(searching):
    moves, round_ends = self_play(networks.fitted(), 4, games=12, seed="test", searching=searching)
    again, _ = self_play(networks.fitted(), 4, games=12, seed="test", searching=searching)
    assert np.array_equal(moves["chosen"], again["chosen"])
    assert moves["legal"][np.arange(len(moves["chosen"])), moves["chosen"]].all()
    assert 0 < moves["hunter"].mean() < 0.5
    for results in (moves["result"], round_ends["result"]):
        assert 0 <= results.min() < results.max() <= 1
    assert (
        networks.round_end_hand(networks.fitted(), round_ends["hands"]).shape[:2]
        == round_ends["hands"].shape[:2]
    )


@pytest.mark.parametrize("kind", [response.TownsResponse, response.HunterResponse])
def test_a_response_reads_only_what_its_seat_has_seen(kind):
    episode, checked = kind(4, "test"), []

    def read(questions):
        (question, *others), game = questions, episode.game
        if not others and question.topic is not None:
            log, seat = question.log, SPECTATOR if question.viewer == PUBLIC else question.viewer
            own = reduce(RoundLog.after, game.sight(seat).history, first_round_log(log.options))
            told = question._replace(log=replace(own, plan=log.plan))
            checked.append(all(map(np.allclose, features([told]), features([question]))))
        return response.with_clues(questions)

    play_out(response.first_weights(), [episode], np.random.default_rng(1), read=read)
    assert len(checked) > 5
    assert all(checked)


def test_the_bot_beside_a_response_is_the_shipped_one_whatever_was_learned():
    first = response.first_weights()
    spoiled = {name: -values for name, values in first.items()}
    usual, other = (response.results("hunter", each, 3, range(2)) for each in (first, spoiled))
    assert np.array_equal(usual["cunning"], other["cunning"])
    assert np.array_equal(usual["trained"], other["untrained"])
    assert not np.array_equal(usual["trained"], other["trained"])


def test_only_the_unheard_response_says_no_plan():
    episodes = [kind(4, "test") for kind in (response.TownsResponse, response.UnheardResponse)]
    play_out(response.first_weights(), episodes, np.random.default_rng(1), read=response.with_clues)
    spoke = [any(isinstance(it, Propose) for it in each.game.entries()) for each in episodes]
    assert spoke == [True, False]


def test_results_less_their_luck_are_still_chances():
    episodes = [response.TownsResponse(5, f"test/{number}") for number in range(4)]
    weights, noise = response.first_weights(), np.random.default_rng(1)
    episodes[0].luck[3], episodes[1].luck[3] = 5, -5
    moves, _ = play_out(weights, episodes, noise, read=response.with_clues)
    assert (moves["result"].min(), moves["result"].max()) == (0, 1)


def test_calibration_finds_the_scale_and_shift_that_made_the_results():
    noise = np.random.default_rng(1)
    log_odds = noise.normal(size=20_000)
    won = noise.logistic(size=len(log_odds)) < 0.8 * log_odds - 0.5
    assert platt(log_odds, won) == pytest.approx([0.8, -0.5], abs=0.05)


def test_a_fitting_from_nothing_would_read_what_the_shipped_networks_do():
    first_layers = ("policy/towns", "policy/table", "round_end/hand1", "round_end/table1")
    assert input_sizes() == tuple(len(networks.fitted()[name]) for name in first_layers)


def test_the_plainest_habit_sends_everything_to_town_1_which_asks():
    match = Match({}, "steady", "tools.fitting.simple_habits:SimpleHabit", seed=2)
    moves = [move for number in range(5) for move in play_game(match, number).entries()]
    assert {move.first for move in moves if isinstance(move, Nominate)} == {2}
    assert {move.to for move in moves if isinstance(move, Give)} == {1}
    assert {move.seat for move in moves if isinstance(move, Ask)} == {1}


def test_a_habits_variations_each_differ_from_it_in_one_respect():
    varied = SimpleHabit().variations("asks")
    assert varied == [SimpleHabit(asks="likeliest witch"), SimpleHabit(asks="any town")]
