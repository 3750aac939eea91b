"""Many practice games in step, so that the networks see their decisions in batches."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from tools.fitting.episode import Episode
from tools.fitting.tables import some_options, some_towns
from witchtable.games.covens.bots.cunning import networks
from witchtable.games.covens.bots.cunning.features import Features, features
from witchtable.games.covens.bots.cunning.inference import chance
from witchtable.games.covens.bots.cunning.loyalty import loyalty
from witchtable.games.covens.bots.cunning.movements import ALL_SEEING, REVEALED, WILD, WOODS
from witchtable.games.covens.bots.cunning.questions import COLUMNS, Habit, NetworkQuery, Topic
from witchtable.games.covens.bots.cunning.round_end import hand_inputs, table_facts, table_inputs
from witchtable.games.covens.bots.cunning.round_log import RoundLog, first_round_log
from witchtable.games.covens.bots.cunning.tallies import Array, RoundLogs, towards_covens
from witchtable.games.covens.rules.cards import COVEN_SIZE, KINDS
from witchtable.games.covens.rules.options import Options
from witchtable.games.covens.rules.seats import HUNTER

Batch = dict[str, Array]
Reading = Callable[[Sequence[NetworkQuery]], Features]

_TRAVELLING = (Topic.TRAVEL, Topic.ANSWER, Topic.MORE)
# How far a result is trusted over the next estimate: TD(λ)'s λ, for moves and for values.
_TRUST = np.array([0.65, 0.85])


def self_play(
    weights: networks.Weights, towns: int, games: int, seed: str, searching: bool = False
) -> tuple[Batch, Batch]:
    rng = random.Random(seed)
    noise = np.random.default_rng(rng.getrandbits(64))
    episodes = [
        Episode(some_options(towns, rng), some_towns(rng), searching, rng) for _ in range(games)
    ]
    return play_out(weights, episodes, noise)


def play_out(
    weights: networks.Weights,
    episodes: Sequence[Episode],
    noise: np.random.Generator,
    trust: Array = _TRUST,
    read: Reading = features,
) -> tuple[Batch, Batch]:
    """The decisions of those games with their results, and the ends of their rounds."""
    running = [episode.play() for episode in episodes]
    asked = {game: first for game, play in enumerate(running) if (first := next(play, None))}
    parts: dict[str, list[Array]] = defaultdict(list)
    positions: list[NetworkQuery] = []
    while asked:
        questions, cells = zip(*asked.values(), strict=True)
        step, answers = _decide(weights, questions, read(questions), cells, noise)
        for name, rows in (step | {"game": np.array(list(asked))}).items():
            parts[name].append(rows)
        for game, question, answer in zip(list(asked), questions, answers, strict=True):
            positions.append(NetworkQuery(question.log, ALL_SEEING, habit=episodes[game].habit))
            try:
                asked[game] = running[game].send(answer)
            except StopIteration:
                del asked[game]
    batch = {name: np.concatenate(rows) for name, rows in parts.items()}
    batch["all_towns"], batch["all_table"], *_ = read(positions)
    rated = chance(networks.value(weights, batch["all_towns"], batch["all_table"]))
    returns, by_game = _returns(episodes, batch.pop("game"), rated, trust)
    batch["gain"] = (returns[:, 0] - rated) * np.where(batch["hunter"], -1, 1)
    batch["result"] = returns[:, 1].clip(0, 1)  # less luck, it may stray, and then `value` diverges
    return batch, _round_ends(episodes, by_game, noise)


def input_sizes() -> tuple[int, int, int, int]:
    """How many numbers the networks read: of a town and of the table, in a round and at its end."""
    log, cards = first_round_log(Options()), np.zeros(len(KINDS), np.float32)
    towns, table, _ = features([NetworkQuery(log, ALL_SEEING)])
    hand, at_round_end = hand_inputs(cards), table_inputs(cards, cards, table_facts(log))
    return towns.shape[-1], table.shape[-1], len(hand), len(at_round_end)


def _decide(
    weights: networks.Weights,
    questions: Sequence[NetworkQuery],
    seen: Features,
    cells: Sequence[list[int]],
    noise: np.random.Generator,
) -> tuple[Batch, list[int]]:
    count, towns = seen.towns.shape[:2]
    legal = np.zeros((count, towns * COLUMNS), bool)
    loyal = np.zeros(legal.shape, np.float32)
    for row, (log, viewer, topic, *_) in enumerate(questions):
        legal[row, cells[row]] = True
        if topic in _TRAVELLING and log.plan:
            loyal[row] = loyalty(log, log.plan, viewer)
        elif topic == Topic.PLAN:
            loyal[row] = _plain_sense(log)
    real = (np.arange(towns)[:, None] * COLUMNS + seen.columns[:, None]).reshape(count, -1)
    legal, loyal = (np.take_along_axis(each, real, 1) for each in (legal, loyal))
    logits = networks.policy(weights, seen.towns, seen.table).reshape(count, -1)
    logits = np.where(legal, logits, -np.inf)
    chosen, rows = (logits + noise.gumbel(size=logits.shape)).argmax(1), np.arange(count)
    step = {
        "towns": seen.towns,
        "table": seen.table,
        "legal": legal,
        "loyalty": loyal,
        "chosen": chosen,
        "log_odds": logits[rows, chosen] - np.logaddexp.reduce(logits, 1),
        "hunter": np.array([question.viewer == HUNTER for question in questions]),
    }
    return step, real[rows, chosen].tolist()


def _plain_sense(log: RoundLog) -> Array:
    """Favours the plans that a person would think of: the more witches towards it, the better."""
    gathered = towards_covens(np.array(log.shown))
    promise = 0.6 * np.minimum(gathered.sum(0), COVEN_SIZE) + 0.5 * gathered
    return np.pad(promise - promise.max(), ((0, 0), (0, COLUMNS - WILD))).ravel()


def _returns(
    episodes: Sequence[Episode], games: Array, rated: Array, trust: Array
) -> tuple[Array, list[list[float]]]:
    """For each decision; and for each game, one before each decision and then its result."""
    later = np.array([[float(each.game.view(HUNTER).winner == "towns")] * 2 for each in episodes])
    by_game = [[result] for result in later[:, 0]]
    returns = np.empty((len(games), 2), np.float32)
    decisions = np.bincount(games)
    for row in reversed(range(len(games))):
        game = games[row]
        later[game] -= episodes[game].luck[decisions[game]]
        decisions[game] -= 1
        returns[row] = later[game]
        later[game] = trust * later[game] + (1 - trust) * rated[row]
        by_game[game].append(later[game, 1])
    return returns, [each[::-1] for each in by_game]


def _round_ends(
    episodes: Sequence[Episode], results: list[list[float]], noise: np.random.Generator
) -> Batch:
    rows = [
        (round_end.log, episode.habit, by_decision[round_end.decisions])
        for episode, by_decision in zip(episodes, results, strict=True)
        for round_end in episode.round_ends
    ]
    logs, habits, result = zip(*rows, strict=True)
    places = RoundLogs(logs).tally(np.full((1, len(logs)), ALL_SEEING))[0][0]
    suits = noise.random((len(logs), 1, WILD)).argsort(-1)  # shuffled, since none is special
    places[..., :WILD] = np.take_along_axis(places[..., :WILD], suits, -1)
    hands, facts = np.rint(places[:, logs[0].towns]), np.array(list(map(table_facts, logs)))
    batch = {
        "hands": hand_inputs(hands),
        "table": table_inputs(np.rint(places[:, REVEALED]), places[:, WOODS], facts),
        "habit": np.array(habits)[:, None] == np.arange(len(Habit)),
        "result": np.array(result, np.float32).clip(0, 1),
    }
    undecided = towards_covens(hands).max((1, 2)) < COVEN_SIZE
    return {name: values[undecided] for name, values in batch.items()}
