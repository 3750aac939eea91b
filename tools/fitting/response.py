"""A best response: one side learns against the shipped bot, which stays as it is."""

import gc
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Final
from unittest import mock

import numpy as np
from msgspec import to_builtins
from msgspec.structs import replace

from tools.bench.luck import luck_of, towns_luck
from tools.fitting.episode import Asking, Episode
from tools.fitting.league import MOST_WORLDS, shared_out
from tools.fitting.selfplay import Batch, play_out
from tools.fitting.tables import Towns
from witchtable.core.intervals import mean_of
from witchtable.core.rules import Entry
from witchtable.games.covens.bots.cunning import beliefs, hunter, networks
from witchtable.games.covens.bots.cunning.features import Features, features
from witchtable.games.covens.bots.cunning.hand_codes import every_hand
from witchtable.games.covens.bots.cunning.movements import KIND, PUBLIC
from witchtable.games.covens.bots.cunning.planning import is_far_worse
from witchtable.games.covens.bots.cunning.prior import Prior
from witchtable.games.covens.bots.cunning.questions import Habit, NetworkQuery, Topic, plans
from witchtable.games.covens.bots.cunning.teams import Practised
from witchtable.games.covens.bots.levels import BOTS
from witchtable.games.covens.bots.simulation import Match, play_game
from witchtable.games.covens.rules.options import Options
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.state import Side
from witchtable.games.covens.rules.talk import Propose

KNOWING: Final = Prior((Practised("policy", error_rate=1e-6),), (1,), histories=400)
"""Exactly how `cunning` towns play."""

_GAMES_IN_STEP = 14  # the Hunter's cache of beliefs must hold its deals too
_MEASURING_SEED = 20  # plus the size; no fitting uses these
# The critic cannot see what the Hunter believes, so a move must be judged by the hunts after it.
_TRUST = np.array([0.88, 0.88])
_CLUES = 3  # that `with_clues` adds to each town's row


class _Response(Episode):
    def __init__(self, size: int, towns: Towns, seed: str) -> None:
        """It draws the same cards as `play_game` does, until the moves differ."""
        super().__init__(Options(size), towns, True, random.Random(f"{seed}/bots"))
        self._chance = random.Random(f"{seed}/chance")

    def _make(self, move: Entry) -> None:
        self.luck[self._decisions] += luck_of(move, self.game, self._log)
        super()._make(move)


class TownsResponse(_Response):
    """The towns choose a plan in silence, and then a false one to say aloud."""

    def __init__(self, size: int, seed: str) -> None:
        super().__init__(size, Towns(Habit.CUNNING), seed)

    def _plan(self) -> Asking[None]:
        log, options = self._log, plans(self._log)
        plan = yield from self._ask(NetworkQuery(log, PUBLIC, Topic.PLAN), options)
        self._log = replace(log, plan=plan)
        if lies := {
            cell: each
            for cell, each in options.items()
            if each.suit != plan.suit and each.gatherer != plan.gatherer
        }:
            question = NetworkQuery(replace(log, said=plan), PUBLIC, Topic.PLAN)
            lie = yield from self._ask(question, lies)
            self._make(Propose(1, "gather", lie.suit, lie.gatherer))
            if not is_far_worse(log, lie):  # or the Hunter takes no notice
                self._log = replace(self._log, said=lie)

    def _hunters_own(self, topic: Topic) -> Entry:
        return BOTS["cunning"](self.game.sight(HUNTER), self._rng)


class UnheardResponse(TownsResponse):
    """It plays just the same, but keeps its false plan to itself."""

    def _make(self, move: Entry) -> None:
        if not isinstance(move, Propose):
            super()._make(move)


class HunterResponse(_Response):
    """The Hunter knows the towns' policy, and learns its deals and the values in its search."""

    def __init__(self, size: int, seed: str) -> None:
        super().__init__(size, Towns(Habit.CUNNING, BOTS["cunning"]), seed)

    def _hunters_own(self, topic: Topic) -> Entry | None:
        if topic == Topic.DEAL:
            return None
        return hunter.choose(self.game.sight(HUNTER), self._rng, KNOWING)


_KINDS: Final = {"towns": TownsResponse, "hunter": HunterResponse}


def with_clues(questions: Sequence[NetworkQuery]) -> Features:
    """The usual features, and the log's `said`: the lie, or the truth while a lie is chosen."""
    seen = features(questions)
    clues = np.zeros((*seen.towns.shape[:2], _CLUES), np.float32)
    for row, (log, *_) in zip(clues, questions, strict=True):
        if log.said:
            row[:, 0] = 1
            row[:, 1] = [hand[KIND[log.said.suit]] for hand in log.shown]
            row[log.said.gatherer - 1, 2] = 1
    return seen._replace(towns=np.concatenate([seen.towns, clues], -1))


def first_weights() -> networks.Weights:
    """The shipped ones, which as yet make nothing of the clues."""
    shipped, widened = networks.fitted(), ("policy/towns", "value/towns")
    return {**shipped, **{name: np.pad(shipped[name], ((0, _CLUES), (0, 0))) for name in widened}}


def practice(
    side: Side, weights: networks.Weights, sizes: Sequence[int], games: int, seed: str
) -> list[tuple[Batch, ...]]:
    return shared_out(partial(_practised, side, weights, seed), sizes, games // _GAMES_IN_STEP)


def _practised(
    side: Side, weights: networks.Weights, seed: str, size: int, part: int
) -> tuple[Batch, Batch]:
    gc.set_threshold(200_000)  # as in the league
    with mock.patch.object(beliefs, "MOST_WORLDS", MOST_WORLDS):
        return _played(_KINDS[side], weights, f"{seed}/{size}", size, _numbers(part))[1]


def print_gains(side: Side, weights: networks.Weights, sizes: Sequence[int], games: int) -> None:
    batches = shared_out(partial(_measured, side, weights), sizes, games // _GAMES_IN_STEP)
    rows = {f"{size} towns": each for size, (each,) in zip(sizes, batches[::-1], strict=True)}
    rows["All"] = {name: np.concatenate([b[name] for (b,) in batches]) for name in batches[0][0]}
    for title, won in rows.items():
        usual = won.pop("cunning")
        print(f"{title}: `cunning` wins {usual.mean():.1%} as the {side}")
        for name, each in won.items():
            gain = mean_of((100 * (each - usual)).tolist())
            print(f"  {name}: {gain.mean:+.1f} points ({gain.low:.1f} to {gain.high:.1f})")


def results(side: Side, weights: networks.Weights, size: int, numbers: range) -> Batch:
    """That side's wins less its luck: as `cunning`, and as the response, untrained and trained."""
    match = Match(to_builtins(Options(size)), "cunning", "cunning", _MEASURING_SEED + size)
    usual = (play_game(match, number) for number in numbers)
    games = {"cunning": [(game, towns_luck(game)) for game in usual]}
    tried = {"untrained": (_KINDS[side], first_weights()), "trained": (_KINDS[side], weights)}
    if side == "towns":
        tried["trained, but unheard"] = (UnheardResponse, weights)
    for name, (kind, learned) in tried.items():
        # So sharp that it always makes its favourite move, since a frozen opponent cannot adapt.
        sharp = {out: learned[out] * 1e4 for out in ("policy/out", "policy/out+")}
        episodes, _ = _played(kind, {**learned, **sharp}, str(match.seed), size, numbers)
        games[name] = [(each.game, sum(each.luck.values())) for each in episodes]
    sign = 1 if side == "towns" else -1
    return {
        name: np.array([(game.view(HUNTER).winner == side) - sign * luck for game, luck in played])
        for name, played in games.items()
    }


def _measured(side: Side, weights: networks.Weights, size: int, part: int) -> tuple[Batch]:
    return (results(side, weights, size, _numbers(part)),)


def _numbers(part: int) -> range:
    return range(part * _GAMES_IN_STEP, (part + 1) * _GAMES_IN_STEP)


def _played(
    kind: Callable[[int, str], Episode],
    weights: networks.Weights,
    seed: str,
    size: int,
    numbers: range,
) -> tuple[Sequence[Episode], tuple[Batch, Batch]]:
    episodes = [kind(size, f"{seed}/{number}") for number in numbers]
    noise = np.random.default_rng(random.Random(f"{seed}/{numbers}").getrandbits(64))
    with _searching_by(weights if kind is HunterResponse else networks.fitted()):
        return episodes, play_out(weights, episodes, noise, _TRUST, with_clues)


@contextmanager
def _searching_by(weights: networks.Weights) -> Iterator[None]:
    """Lends the Hunter's search their `round_end` network, which silent towns never ask."""
    lent = {name: values for name, values in weights.items() if name.startswith("round_end/")}
    try:
        every_hand.cache_clear()
        with mock.patch.object(networks, "fitted", return_value={**networks.fitted(), **lent}):
            yield
    finally:
        every_hand.cache_clear()
