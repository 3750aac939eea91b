"""Seeded random games, with every option in use."""

import random

import witchtable

SUITS = ("love", "nature", "crystal")


def random_covens(seed):
    """Yields the same game before its first move and after each one, to the end."""
    rng = random.Random(seed)
    spells = rng.choice(["house", "house", "charms", _random_tiles(rng)])
    game = witchtable.new_game(
        "covens", towns=rng.randint(3, 5), rituals=rng.randint(2, 4), spells=spells
    )
    # More than fifty rounds can hold, so that a game without an end fails instead of hanging.
    return _played(game, rng, most_moves=100_000)


def random_shroud(seed, moves=150):
    """Yields the same story before its first move and after each one."""
    rng = random.Random(seed)
    game = witchtable.new_game(
        "shroud",
        witches=rng.choice([1, 1, 2, 3, 4, 5, 6]),
        personal_suit=rng.choice(["rolls", "every_draw"]),
        swap=rng.choice(["current", "lasting"]),
        injury=rng.choice(["matched", "new_die"]),
        reshuffle=rng.choice(["visions", "scene"]),
    )
    return _played(game, rng, moves)


def finished(positions):
    *_, game = positions
    return game


def _played(game, rng, most_moves):
    yield game
    while not game.over and game.position < most_moves:
        game.play(_random_move(game, rng))
        yield game


def _random_move(game, rng):
    moves = game.moves(rng.choice(game.waiting))
    if rng.random() < 0.5:  # or else the kinds with many variants would crowd out the rest
        kind = rng.choice(list(dict.fromkeys(map(type, moves))))
        moves = [move for move in moves if type(move) is kind]
    return rng.choice(moves)


def _random_tiles(rng):
    return [
        {
            "icons": rng.choices(SUITS, k=2),
            "charm": {"name": f"charm {number}", "effects": _random_effects(rng)},
            "curse": {"name": f"curse {number}", "effects": _random_effects(rng)},
        }
        for number in range(rng.randint(1, 4))
    ]


def _random_effects(rng):
    counts = {key: rng.randint(0, 4) for key in ("arrivals", "travels", "hunts")}
    effects = counts | {"passage": True, "fog": True, "ward": True}
    return {key: value for key, value in effects.items() if rng.random() < 0.4}
