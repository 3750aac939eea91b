"""Importing this registers Curses & Covens with OpenSpiel, as `witchtable_covens`."""

import random
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import msgspec

from witchtable.core.errors import IllegalMove, NoSuchSeat
from witchtable.core.rules import CHANCE, SPECTATOR, Entry, Viewer
from witchtable.games.covens.knowledge.worlds.sampling import Sampler
from witchtable.games.covens.rules.cards import KINDS, card_name, full_deck
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.options import Options
from witchtable.games.covens.rules.state import LAST_ROUND
from witchtable.games.covens.sizes import FEWEST_TOWNS, MOST_TOWNS
from witchtable.lab.actions import actions_for
from witchtable.lab.extra import missing_extra
from witchtable.lab.observation import Observation, observation_text
from witchtable.lab.position import Position

try:
    import pyspiel
except ModuleNotFoundError as cause:
    raise missing_extra("OpenSpiel", cause) from None

__all__: list[str] = []

_DEFAULTS = {"towns": Options().towns, "rituals": Options().rituals}
_PSEUDO_PLAYERS: Mapping[object, int] = {
    CHANCE: int(pyspiel.PlayerId.CHANCE),
    None: int(pyspiel.PlayerId.TERMINAL),
}
_TYPE = pyspiel.GameType(
    short_name="witchtable_covens",
    long_name=COVENS.title,
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.GENERAL_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MOST_TOWNS + 1,
    min_num_players=FEWEST_TOWNS + 1,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)

# A search resamples one history many times over.
_worlds = lru_cache(maxsize=8)(Sampler)


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: Mapping[str, int] | None = None) -> None:
        params = {**_DEFAULTS, **(params or {})}
        self._opening = Position(COVENS.start(params))
        options = self._opening.state.options
        info = pyspiel.GameInfo(
            num_distinct_actions=actions_for(options.spells).count,
            max_chance_outcomes=len(KINDS),
            num_players=options.towns + 1,
            min_utility=-1.0,
            max_utility=1.0,
            # A loose bound: each seat travels twice a round, and hands over the whole deck.
            max_game_length=LAST_ROUND * (options.towns + 1) * 2 * len(full_deck(options.rituals)),
        )
        super().__init__(_TYPE, info, params)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Game, (self.get_parameters(),)

    def new_initial_state(self) -> "_State":
        return _State(self, self._opening)

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "_Observer":
        if isinstance(kind, dict):  # OpenSpiel leaves out the kind when it wants the default
            kind, params = None, kind
        if params:
            raise ValueError(f"This game's observations take no parameters, but got {params}.")
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ValueError("This game can be observed only as one seat or as a spectator.")
        return _Observer(self._opening.state.options, kind)


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game, position: Position) -> None:
        super().__init__(game)
        self._position = position

    def __str__(self) -> str:
        """Every secret is open here, as in OpenSpiel's own games."""
        state = self._position.state
        return msgspec.json.encode(COVENS.summary(state) | {"deck": state.deck}).decode()

    def current_player(self) -> int:
        mover = self._position.mover
        return mover if isinstance(mover, int) else _PSEUDO_PLAYERS[mover]

    def is_terminal(self) -> bool:
        return self._position.mover is None

    def returns(self) -> list[float]:
        return self._position.returns()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        copies, number = self._chances(), actions_for(self._position.state.options.spells).number
        total = copies.total()
        return sorted([(number(move), count / total) for move, count in copies.items()])

    def resample_from_infostate(self, player_id: int, sampler: Callable[[], float]) -> "_State":
        """A game that this player cannot tell from the true one, with a history of its own."""
        if not 0 <= player_id < self.num_players():
            raise NoSuchSeat(f"This game has no seat {player_id}.")
        options = self._position.state.options
        worlds = _worlds(options, player_id, self._position.history(player_id))
        state: _State = self.get_game().new_initial_state()
        number = actions_for(options.spells).number
        for move in worlds.sample(random.Random(sampler())).entries:
            state.apply_action(number(move))
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return self._position.legal()

    def _apply_action(self, action: int) -> None:
        position = self._position
        if position.mover is None:
            raise IllegalMove("The game is already over.")
        move = self._chance(action) if position.mover == CHANCE else None
        self._position = position.after(move or position.move(int(position.mover), action))

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return card_name(KINDS[action])
        fields = msgspec.to_builtins(self._position.move(player, action))
        return " ".join(str(value) for key, value in fields.items() if key != "seat")

    def _chances(self) -> Counter[Entry]:
        return Counter(COVENS.chances(self._position.state))

    def _chance(self, action: int) -> Entry:
        if not 0 <= action < len(KINDS):
            raise IllegalMove(f"Chance has no outcome {action}: they are 0 to {len(KINDS) - 1}.")
        return msgspec.structs.replace(COVENS.chances(self._position.state)[0], card=KINDS[action])


class _Observer:
    """OpenSpiel reads `tensor` and `dict`. A whole history comes as a string only."""

    def __init__(self, options: Options, kind: Any) -> None:
        self._public = kind.private_info == pyspiel.PrivateInfoType.NONE
        self._observation = None if kind.perfect_recall else Observation(options)
        self.tensor = self._observation.tensor if self._observation else None
        self.dict = self._observation.parts if self._observation else {}

    def set_from(self, state: _State, player: int) -> None:
        if self._observation:
            position, viewer = state._position, self._viewer(player)
            self._observation.fill(position.view(viewer), position.history(viewer))

    def string_from(self, state: _State, player: int) -> str:
        position, viewer = state._position, self._viewer(player)
        if self._observation:
            return observation_text(position.view(viewer), position.history(viewer))
        return f"Seat: {viewer}.\n{position.story(viewer)}"

    def _viewer(self, player: int) -> Viewer:
        return SPECTATOR if self._public else player


pyspiel.register_game(_TYPE, _Game)
