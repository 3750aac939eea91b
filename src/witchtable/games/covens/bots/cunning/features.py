"""What the networks read: a row of numbers for each town, and one for the table.

Suits are renamed so that the plan's comes first, which lets one set of weights serve for all three.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from witchtable.games.covens.bots.cunning.movements import (
    ALL_SEEING,
    DECK,
    FAKE,
    IN_TRANSIT,
    KIND,
    PUBLIC,
    REVEALED,
    RITUAL,
    WOODS,
)
from witchtable.games.covens.bots.cunning.questions import COLUMNS, Habit, NetworkQuery, Topic
from witchtable.games.covens.bots.cunning.round_log import changes
from witchtable.games.covens.bots.cunning.tallies import (
    Array,
    RoundLogs,
    shares,
    total,
    towards_covens,
)
from witchtable.games.covens.rules.cards import COVEN_SIZE, KINDS, SUITS
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.spells import PLAIN_ROUND
from witchtable.games.covens.rules.state import CAPTURES_TO_WIN

SCALE = np.array([0.3 if kind == "townsfolk" else 1 for kind in KINDS], np.float32)
_NO_TILE = changes(PLAIN_ROUND) * 2


class Features(NamedTuple):
    towns: Array
    table: Array
    columns: Array
    """For each column of the networks' grid, the real one."""


def features(questions: Sequence[NetworkQuery]) -> Features:
    logs = RoundLogs([question.log for question in questions])
    seats, rows = np.arange(1, logs.towns + 1), np.arange(len(questions))
    facts = np.array(list(map(_facts, questions)), np.float32)
    viewer, topic, habit, suit, gatherer, hat, giver, taker, hunted = facts[:, :9].T.astype(int)
    turns_left, asked = np.split(facts[:, 9 : 9 + 2 * logs.towns], 2, axis=1)

    # Beside one's own tally stands the opponent's, as far as one can know it.
    real, most = logs.tally(np.stack([viewer, np.where(viewer == ALL_SEEING, HUNTER, PUBLIC)]))
    columns = _columns(logs.shown, suit)
    renaming = (columns[:, None, :-1] == np.arange(len(KINDS))[:, None]).astype(np.float32)
    expected, most = real @ renaming, most @ renaming
    own, theirs = _hand_features(expected[:, :, seats], most[:, :, seats])
    sizes, traffic = np.rint(total(expected[0])[..., 0]), logs.traffic()
    among = traffic[:, seats][:, :, seats]
    marks = [seats == each[:, None] for each in (viewer, gatherer, giver, taker, hunted)]
    each_town = [
        *marks,
        *(sizes[:, seats] == size for size in range(3)),
        sizes[:, seats] / 6,
        1 / np.maximum(sizes[:, seats], 1),
        (hat[:, None] > 0) * ((seats - hat[:, None]) % logs.towns + 1) / logs.towns,
        turns_left / 2,
        turns_left > 0,
        *(np.minimum(count, 4) / 2 for count in (asked, among.sum(1), among.sum(2))),
        np.minimum(traffic[:, WOODS, seats], 2),
        np.minimum(traffic[rows, :, gatherer][:, seats], 2),
        np.minimum(traffic[rows, gatherer][:, seats], 2),
    ]
    shown = logs.shown @ renaming * SCALE
    score = np.rint(expected[0, :, REVEALED, : FAKE + 1].sum(-1))
    table = [
        (own * marks[0][..., None]).sum(1),
        shares(expected[0, :, DECK]) * 3,
        *expected[:, :, WOODS],
        expected[0, :, IN_TRANSIT],
        expected[0, :, REVEALED],
        score[:, None] > np.arange(CAPTURES_TO_WIN - 1),
        np.minimum(sizes[:, DECK, None] / [16, logs.towns], 1),
        np.broadcast_to(logs.towns == np.arange(3, 6), (len(rows), 3)),
        np.stack([hat > 0, gatherer > 0, turns_left.any(1)], -1),
        topic[:, None] == np.arange(len(Topic)),
        habit[:, None] == np.arange(len(Habit)),
        np.clip(facts[:, 9 + 2 * logs.towns :], -3, 3),
    ]
    return Features(
        np.concatenate([own, theirs, shown, np.stack(each_town, -1)], -1, dtype=np.float32),
        np.concatenate(table, -1, dtype=np.float32),
        columns,
    )


def _facts(question: NetworkQuery) -> tuple[int, ...]:
    log, viewer, topic, habit, tile = question
    plan, effects = log.plan, log.spells.effects
    return (
        viewer,
        -1 if topic is None else topic,
        habit,
        *((KIND[plan.suit], plan.gatherer) if plan else (-1, 0)),
        log.hat,
        *log.handing,
        log.last_hunted,
        *[min(4, effects.travels - log.travellers.count(town)) for town in log.towns],
        *map(log.askers.count, log.towns),
        effects.arrivals - log.arrivals,
        log.hunts_left,
        log.hunts_left > 1,
        *log.spells.active,
        *log.spells.pool,
        *log.spells.next_pool,
        *(changes(tile.spell.effects) + changes(tile.turned().spell.effects) if tile else _NO_TILE),
    )


def _columns(shown: Array, suit: Array) -> Array:
    held = shown[:, :, : len(SUITS)]
    promise = held.sum(1) + held.max(1) / 4 + 100 * (np.arange(len(SUITS)) == suit[:, None])
    columns = np.tile(np.arange(COLUMNS), (len(suit), 1))
    columns[:, : len(SUITS)] = np.argsort(-promise, axis=1, kind="stable")
    return columns


def _hand_features(expected: Array, most: Array) -> Array:
    counts = (expected, towards_covens(expected), towards_covens(most))
    expected, gathered, at_most = (np.moveaxis(each, -1, 0).copy() for each in counts)
    odds = expected / np.maximum(expected.sum(0), 1)
    witch = odds[:FAKE].sum(0, keepdims=True)
    coven = np.clip(gathered - (COVEN_SIZE - 1), 0, 1)
    parts = [
        expected * SCALE[:, None, None, None],
        np.clip(gathered - 1, 0, 1),
        coven,
        np.clip(at_most - 1, 0, 2) / 2,
        witch,
        odds[FAKE : RITUAL + 1] * 2,
        coven.max(0) * (1 - witch) * 2,
    ]
    return np.moveaxis(np.concatenate(parts), 0, -1)
