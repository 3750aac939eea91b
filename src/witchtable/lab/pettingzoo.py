"""Curses & Covens as a PettingZoo environment, in which the agents act in turn."""

import operator
import random
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from witchtable.core.errors import BadOptions, MalformedMove, NoSuchSeat
from witchtable.core.rules import SPECTATOR
from witchtable.core.words import listed
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.options import Options
from witchtable.lab.actions import actions_for
from witchtable.lab.extra import missing_extra
from witchtable.lab.observation import HIGHEST, Observation
from witchtable.lab.position import Position

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as cause:
    raise missing_extra("PettingZoo", cause) from None

__all__ = ["env"]

_DEFAULTS = Options()


def env(
    *,
    towns: int = _DEFAULTS.towns,
    rituals: int = _DEFAULTS.rituals,
    render_mode: str | None = None,
) -> AECEnv:
    """The agents are `hunter_0` and `town_1` onwards. Rendering shows what a spectator knows."""
    opening = Position(COVENS.start({"towns": towns, "rituals": rituals}))
    return OrderEnforcingWrapper(_Covens(opening, render_mode))


class _Covens(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "witchtable_covens_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, opening: Position, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            modes = listed(self.metadata["render_modes"])
            raise BadOptions(f"There is no render mode {render_mode!r}: they are {modes}.")
        self.render_mode = render_mode
        self._opening = self._position = opening
        self._rng = random.Random()
        self._printed = 0
        options = opening.state.options
        self.possible_agents = ["hunter_0", *(f"town_{town}" for town in opening.state.towns)]
        self._actions = actions_for(options.spells).count
        self.action_spaces = {name: spaces.Discrete(self._actions) for name in self.possible_agents}
        shape = Observation(options).tensor.shape
        self.observation_spaces = {
            name: spaces.Dict(
                observation=spaces.Box(0, HIGHEST, shape, np.float32),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for name in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng.seed(operator.index(seed))
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._printed = 0
        self._go_on_from(self._opening)

    def step(self, action: SupportsIndex | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        try:
            number = operator.index(action)  # type: ignore[arg-type]
        except TypeError:
            raise MalformedMove(f"An action is a whole number, not {action!r}.") from None
        move = self._position.move(self._seat(self.agent_selection), number)
        self._go_on_from(self._position.after(move))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        position, seat = self._position, self._seat(agent)
        observation = Observation(position.state.options)
        observation.fill(position.view(seat), position.history(seat))
        mask = np.zeros(self._actions, np.int8)
        if seat == position.mover:
            mask[position.legal()] = 1
        return {"observation": observation.tensor, "action_mask": mask}

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        story = self._position.story(SPECTATOR)
        if self.render_mode == "ansi":
            return story
        print(story[self._printed :], end="")
        self._printed = len(story)
        return None

    def close(self) -> None:
        """Nothing is held open."""

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise NoSuchSeat(
                f"There is no agent {agent!r}: they are {listed(self.possible_agents)}."
            )
        return self.possible_agents.index(agent)

    def _go_on_from(self, position: Position) -> None:
        while chances := COVENS.chances(position.state):
            position = position.after(self._rng.choice(chances))
        self._position = position
        self.agent_selection = self.possible_agents[int(position.mover or 0)]
        self.terminations = dict.fromkeys(self.agents, position.mover is None)
        self.rewards = dict(zip(self.agents, position.returns(), strict=True))
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
