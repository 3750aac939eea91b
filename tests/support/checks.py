"""Checks that hold for any game."""

import copy
import re
from collections import Counter
from contextlib import contextmanager

import msgspec
import pytest

import witchtable
from witchtable.core.catalogue import rules_of


@contextmanager
def refused(words, error=witchtable.IllegalMove):
    """The block must raise an error whose message holds these words."""
    with pytest.raises(error, match=re.escape(words)):
        yield


def sight_of(game, viewer):
    """All that a viewer is told, as data and in words."""
    return msgspec.json.encode(game.sight(viewer)), game.story(viewer)


def viewers_of(game):
    return [*game.seats, "spectator"]


def moves_as_data(game):
    """Every move on offer, to any seat or to chance, as a record would hold it."""
    moves = [move for actor in (*game.seats, "chance") for move in game.moves(actor)]
    return msgspec.json.decode(msgspec.json.encode(moves))


def check_accepts_only(game, legal, illegal):
    before = game.record(), game.summary(), sight_of(game, 0)
    for move in legal:
        _forked(game).play(move)
    for move in illegal:
        try:
            game.play(move)
        except witchtable.IllegalMove:
            continue
        pytest.fail(f"{move} was accepted, but not offered")
    assert (game.record(), game.summary(), sight_of(game, 0)) == before


def check_replays(game):
    replayed = witchtable.loads(game.record())
    assert replayed.record() == game.record()
    assert replayed.summary() == game.summary()
    assert moves_as_data(replayed) == moves_as_data(game)
    for viewer in viewers_of(game):
        assert sight_of(replayed, viewer) == sight_of(game, viewer)


def check_prompts(game):
    """Those who are awaited have moves and a prompt, and nobody else has either."""
    rulings = {ruling.name for ruling in rules_of(game.name).rulings}
    for actor in (*game.seats, "chance"):
        prompt = game.prompt(actor)
        assert (prompt is not None) == bool(game.moves(actor)) == (actor in game.waiting)
        if prompt:
            assert prompt.question.endswith("?")
            assert is_sentence(prompt.why)
            assert set(prompt.rulings) <= rulings


def is_sentence(text):
    """It has a capital and a full stop, and no trace of a value that was not put into words."""
    return bool(re.fullmatch(r"[A-Z][^{}\[\]_]*[.!?]", text)) and "None" not in text


def check_fits(outcomes, weights):
    """Pearson's test, at a level that a fair source fails about once in a thousand seeds."""
    counts = Counter(outcomes)
    assert set(counts) == set(weights)
    scale = counts.total() / sum(weights.values())
    chi_square = sum((counts[key] - scale * n) ** 2 / (scale * n) for key, n in weights.items())
    degrees = len(weights) - 1
    spread = 2 / (9 * degrees)
    limit = degrees * (1 - spread + 3.09 * spread**0.5) ** 3  # Wilson and Hilferty's estimate
    assert chi_square < limit


def _forked(game):
    """A game to try a move on. States are frozen, so only its lists and dicts need copying."""
    fork = copy.copy(game)
    for name, value in vars(game).items():
        if isinstance(value, list | dict):
            setattr(fork, name, value.copy())
    return fork
