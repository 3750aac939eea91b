"""The networks' first weights, and one step of improving them (PPO, with a bonus for mixing)."""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from tools.fitting.selfplay import Batch
from witchtable.games.covens.bots.cunning import networks
from witchtable.games.covens.bots.cunning.questions import COLUMNS, Habit

_WIDTH, _ROUND_END_WIDTH = 80, 48
_CLIP = 0.25

_OPTIMISER = optax.chain(optax.clip_by_global_norm(1.0), optax.scale_by_adam(b2=0.99))


class Schedule(NamedTuple):
    rate: float
    mixing: float
    """The chance of winning that a town gives up for each unit of entropy."""
    loyalty: float
    """The same, for doing as the plan says. It starts high, or the towns never learn to trust."""
    passes: int = 2
    """Over each iteration's games."""

    @classmethod
    def at(cls, left: float) -> "Schedule":
        """`left` falls from 1 to 0 as the fitting goes on."""
        rate = 1.3e-3 * min(1, 0.03 + 1.5 * left)
        return cls(rate, 0.003 + 0.003 * left, 0.008 + 0.06 * left**6)

    @classmethod
    def in_league(cls, left: float) -> "Schedule":
        return cls(7e-4 * min(1, 0.05 + 1.5 * left), 0.003, 0.006)

    @classmethod
    def in_response(cls, left: float) -> "Schedule":
        """Against a frozen opponent, mixing is only for exploring."""
        return cls(7e-4 * min(1, 0.1 + 1.5 * left), 0.004 * left, 0.0, passes=3)


def first_weights(towns: int, table: int, hand: int, round_end_table: int) -> dict[str, Any]:
    """Given how many numbers each input has."""
    wide, narrow = _WIDTH, _ROUND_END_WIDTH
    shapes = {
        "policy/out": (wide, COLUMNS, 0.02),
        "value/head": (wide, wide, 1),
        "value/out": (wide, 1, 0.1),
        "round_end/hand1": (hand, wide, 1),
        "round_end/hand2": (wide, narrow, 0.3),
        "round_end/table1": (round_end_table, wide, 1),
        "round_end/table2": (wide, narrow, 0.7),
        "round_end/head": (narrow, narrow, 1),
        "round_end/out": (narrow, len(Habit), 0.1),
    }
    for net in ("policy", "value"):
        shapes |= {f"{net}/towns": (towns, wide, 1), f"{net}/table": (table, wide, 0.7)}
        for block in range(networks.BLOCKS):
            shapes |= {f"{net}/{part}{block}": (wide, wide, 0.4) for part in ("own", "others")}
    noise, weights = np.random.default_rng(0), {}
    for name, (inputs, outputs, gain) in shapes.items():
        weights[name] = noise.normal(0, gain * (2 / inputs) ** 0.5, (inputs, outputs))
        weights[f"{name}+"] = np.zeros(outputs)
    return {name: values.astype(np.float32) for name, values in weights.items()}


def first_momentum(weights: networks.Weights) -> Any:
    return _OPTIMISER.init(weights)


@jax.jit
def improve(
    weights: networks.Weights, momentum: Any, moves: Batch, round_ends: Batch, schedule: Schedule
) -> tuple[Any, Any, Any]:
    slope, report = jax.grad(_loss, has_aux=True)(weights, moves, round_ends, schedule)
    steps, momentum = _OPTIMISER.update(slope, momentum)
    return (
        jax.tree.map(lambda now, step: now - schedule.rate * step, weights, steps),
        momentum,
        report,
    )


def _loss(
    weights: networks.Weights, moves: Batch, round_ends: Batch, schedule: Schedule
) -> tuple[Any, Any]:
    logits = networks.policy(weights, moves["towns"], moves["table"]).reshape(moves["legal"].shape)
    log_odds = jax.nn.log_softmax(jnp.where(moves["legal"], logits, -1e9))
    odds = jnp.exp(log_odds)
    chosen = (log_odds * jax.nn.one_hot(moves["chosen"], odds.shape[1]) * moves["legal"]).sum(1)
    ratio = jnp.exp(chosen - moves["log_odds"])
    gain = jnp.minimum(ratio * moves["gain"], ratio.clip(1 - _CLIP, 1 + _CLIP) * moves["gain"])
    entropy = -(odds * log_odds * moves["legal"]).sum(1)
    loyal = (odds * moves["loyalty"]).sum(1)
    reward = gain + schedule.mixing * entropy + schedule.loyalty * loyal

    rated = networks.value(weights, moves["all_towns"], moves["all_table"])
    summed = networks.round_end_hand(weights, round_ends["hands"]).sum(1)
    at_round_end = networks.round_end(
        weights, summed + networks.round_end_table(weights, round_ends["table"])
    )
    error = optax.sigmoid_binary_cross_entropy
    value_error = error(rated, moves["result"]).mean()
    round_end_error = error(
        (at_round_end * round_ends["habit"]).sum(1), round_ends["result"]
    ).mean()
    report = {
        "entropy": entropy.mean(),
        "loyalty": loyal.mean(),
        "drift": jnp.abs(ratio - 1).mean(),
        "value": value_error,
        "round_end": round_end_error,
        "towns win": moves["result"].mean(),
    }
    return value_error + round_end_error - reward.mean(), report
