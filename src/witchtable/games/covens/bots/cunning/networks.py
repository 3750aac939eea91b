"""The small networks. They take NumPy's arrays, and JAX's while `make fit` fits them.

Each treats the towns alike, so one set of weights serves every size of table.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, Literal

import numpy as np

Weights = Mapping[str, Any]
Policy = Literal["policy", "earlier"]
"""The bots play by the first. The second is a copy from before the league stage of fitting."""

BLOCKS = 3


@cache
def fitted() -> Weights:
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def policy(weights: Weights, towns: Any, table: Any, net: Policy = "policy") -> Any:
    """How much it favours each cell of the grid, as logits."""
    return _layer(weights, f"{net}/out", _hidden_layers(weights, net, towns, table))


def value(weights: Weights, towns: Any, table: Any) -> Any:
    """The log-odds that the towns win, given every card."""
    pooled = _pooled(_hidden_layers(weights, "value", towns, table))
    return _layer(weights, "value/out", _relu(_layer(weights, "value/head", pooled)))[..., 0]


def round_end_hand(weights: Weights, hand: Any) -> Any:
    return _layer(weights, "round_end/hand2", _relu(_layer(weights, "round_end/hand1", hand)))


def round_end_table(weights: Weights, table: Any) -> Any:
    return _layer(weights, "round_end/table2", _relu(_layer(weights, "round_end/table1", table)))


def round_end(weights: Weights, summed: Any) -> Any:
    """The same log-odds at the end of a round, for each habit that the towns may have.

    It reads a sum of `round_end_hand` and `round_end_table`, so a search can look those up.
    """
    return _layer(weights, "round_end/out", _relu(_layer(weights, "round_end/head", _relu(summed))))


def _hidden_layers(weights: Weights, net: str, towns: Any, table: Any) -> Any:
    about_table = _layer(weights, f"{net}/table", table)[:, None]
    hidden = _relu(_layer(weights, f"{net}/towns", towns) + about_table)
    for block in range(BLOCKS):
        others = _layer(weights, f"{net}/others{block}", _pooled(hidden))[:, None]
        hidden = hidden + _relu(_layer(weights, f"{net}/own{block}", hidden) + others)
    return hidden


def _pooled(hidden: Any) -> Any:
    return hidden.sum(1) / 4


def _layer(weights: Weights, name: str, inputs: Any) -> Any:
    flat = inputs.reshape(-1, inputs.shape[-1]) @ weights[name] + weights[f"{name}+"]
    return flat.reshape(*inputs.shape[:-1], -1)


def _relu(inputs: Any) -> Any:
    return inputs.__array_namespace__().maximum(inputs, 0)
