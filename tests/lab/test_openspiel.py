import pickle
import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator
from open_spiel.python.observation import make_observation

import witchtable
import witchtable.lab.openspiel
from tests.support.checks import refused


def load(**params):
    return pyspiel.load_game("witchtable_covens", params)


def random_states(game, seed):
    """Yields the same state before each action, and at the end."""
    rng, state = random.Random(seed), game.new_initial_state()
    while not state.is_terminal():
        yield state
        if state.is_chance_node():
            state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
    yield state


def named(state):
    return {state.action_to_string(action): action for action in state.legal_actions()}


@pytest.mark.parametrize(("towns", "rituals"), [(3, 2), (4, 3), (5, 4)])
def test_it_passes_openspiels_random_simulations(towns, rituals):
    game = load(towns=towns, rituals=rituals)
    assert game.num_players() == towns + 1
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("seats", [{0}, {1, 2, 3}], ids=["hunter", "towns"])
def test_openspiels_ismcts_plays_a_whole_game(seats):
    game, rng = load(towns=3), np.random.RandomState(1)
    bot = ISMCTSBot(game, RandomRolloutEvaluator(1, rng), 1.4, 3, random_state=rng)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.uniform))
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.current_player() in seats:
            state.apply_action(bot.step(state))
        else:
            state.apply_action(rng.choice(state.legal_actions()))
    assert state.returns() in ([1, -1, -1, -1], [-1, 1, 1, 1])


def test_a_resampled_state_looks_the_same_and_has_a_history_of_its_own():
    game, sampler, differed = load(), pyspiel.UniformProbabilitySampler(1, 0.0, 1.0), 0
    for state in random_states(game, 2):
        seat = state.move_number() % 5
        twin = state.resample_from_infostate(seat, sampler)
        assert twin.information_state_string(seat) == state.information_state_string(seat)
        assert twin.observation_tensor(seat) == state.observation_tensor(seat)
        assert twin.current_player() == state.current_player()
        replay = game.new_initial_state()
        for action in twin.history():
            replay.apply_action(action)
        assert str(replay) == str(twin)
        differed += str(twin) != str(state)
    assert differed > 20


def test_chance_weighs_each_kind_by_its_copies():
    state = load(rituals=4).new_initial_state()
    assert state.chance_outcomes() == list(enumerate(n / 28 for n in (3, 3, 3, 1, 1, 4, 13)))


def test_the_hunter_deals_in_seat_order_so_that_the_order_tells_nothing():
    states = (state for seed in range(20) for state in random_states(load(), seed))
    state = next(each for each in states if any("deal" in name for name in named(each)))
    assert {name.split()[-1] for name in named(state)} == {"1"}
    before = state.serialize()
    with refused("the Hunter deals in seat order"):
        state.apply_action(state.legal_actions()[0] + 7)
    assert state.serialize() == before


def test_copies_go_their_own_way():
    game = load(towns=3)
    state = next(each for each in random_states(game, 1) if each.move_number() == 25)
    before = state.information_state_string(1)
    pickled = pickle.loads(pickle.dumps(state))
    for copy in (state.clone(), pickled, game.deserialize_state(state.serialize())):
        assert (copy.history(), copy.information_state_string(1)) == (state.history(), before)
        copy.apply_action(copy.legal_actions()[0])
        assert copy.information_state_string(1) != state.information_state_string(1) == before
    assert pickle.loads(pickle.dumps(game)).new_initial_state().num_players() == 4


def test_a_public_observer_sees_what_a_spectator_does():
    game = load()
    state = next(each for each in random_states(game, 1) if each.move_number() == 8)
    public = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE
    )
    observer = make_observation(game, public)
    observer.set_from(state, 1)
    assert observer.dict["sizes"].tolist() == [2, 2, 2, 1]
    assert not observer.dict["hand"].any()
    assert "Town 1 draws a card." in observer.string_from(state, 1)


def test_bad_parameters_and_actions_are_refused():
    with refused("towns", witchtable.BadOptions):
        load(towns=9)
    state = load().new_initial_state()
    with refused("Chance has no outcome 7"):
        state.apply_action(7)
    with refused("no seat 5", witchtable.NoSuchSeat):
        state.resample_from_infostate(5, random.random)
