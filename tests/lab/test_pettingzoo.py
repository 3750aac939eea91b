import random

import pytest
from pettingzoo.test import api_test, seed_test

import witchtable
from tests.support.checks import refused
from witchtable.lab.pettingzoo import env


def play_out(table, seed):
    """Each agent's reward at the end of a random game."""
    rng, rewards = random.Random(seed), {}
    table.reset(seed=seed)
    for agent in table.agent_iter():
        seen, rewards[agent], over, _, _ = table.last()
        assert table.observation_space(agent).contains(seen)
        table.step(None if over else rng.choice(seen["action_mask"].nonzero()[0]))
    return rewards


# An agent has no legal action once the game is over.
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("towns", [3, 4, 5])
def test_it_passes_pettingzoos_own_tests(towns):
    api_test(env(towns=towns), num_cycles=200)
    seed_test(lambda: env(towns=towns, rituals=3))


def test_the_winning_side_is_rewarded():
    table, winners = env(towns=3, render_mode="ansi"), set()
    for seed in range(12):
        rewards = play_out(table, seed)
        hunter = 1 if table.render().endswith("The Hunter wins.\n") else -1
        assert rewards == {"hunter_0": hunter, **{f"town_{n}": -hunter for n in (1, 2, 3)}}
        winners.add(hunter)
    assert winners == {1, -1}


def test_human_rendering_prints_each_line_once(capsys):
    play_out(env(render_mode="human"), 1)
    play_out(table := env(render_mode="ansi"), 1)
    assert capsys.readouterr().out == table.render()


def test_only_the_agent_to_move_has_actions():
    table = env()
    table.reset(seed=1)
    assert [name for name in table.agents if table.observe(name)["action_mask"].any()] == ["town_1"]


@pytest.mark.parametrize(
    ("action", "words", "error"),
    [
        (4, "There is no Town 5", witchtable.IllegalMove),
        (40, "does not fit here", witchtable.IllegalMove),
        (-1, "There is no action -1: they are 0 to 117", witchtable.MalformedMove),
        (None, "An action is a whole number", witchtable.MalformedMove),
        (1.5, "An action is a whole number", witchtable.MalformedMove),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(action, words, error):
    table = env(render_mode="ansi")
    table.reset(seed=1)
    before = table.render(), table.agent_selection
    with refused(words, error):
        table.step(action)
    assert (table.render(), table.agent_selection) == before


@pytest.mark.parametrize("options", [{"towns": 2}, {"rituals": 9}, {"render_mode": "film"}])
def test_bad_options_are_refused(options):
    with pytest.raises(witchtable.BadOptions):
        env(**options)
