"""Running atheris, which keeps the inputs that reach new code, and mutates those."""

import random
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import atheris

ROOT = Path(__file__).parents[2]

_LARGEST_INPUT = 16_000
_SECONDS_AN_INPUT = 5
_ODD_VALUES = [
    *(None, True, False, -1, 0, 1, 2, 5, 6, 7, 2**31, 2**63, 2**64, -(10**30), 1.0, 1e400),
    *("", " ", "\0", "\ud800", "\n", "İ", "x" * 201, [], [[]], [None, None], {}, {"do": []}),
]


def run(
    check: Callable[[bytes], None],
    seeds: Iterable[bytes],
    rewrite: Callable[[bytes, random.Random], bytes],
) -> None:
    """`rewrite` changes a file's values and keeps its syntax, as changing bytes seldom does."""
    folder, seconds = Path(sys.argv[1]), sys.argv[2]
    (corpus := folder / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        rng = random.Random(seed)
        if rng.random() < 0.7:
            try:
                return rewrite(data, rng)[:most]
            except (ValueError, TypeError, RecursionError):
                pass  # it has no syntax left to keep
        return bytes(atheris.Mutate(data, most))

    def checked(data: bytes) -> None:
        try:
            check(data)
        except Exception:  # atheris can itself fail, in reporting a message that is not Unicode
            (folder / "failed").write_bytes(data)
            raise

    flags = {
        "max_total_time": seconds,
        "max_len": _LARGEST_INPUT,
        "timeout": _SECONDS_AN_INPUT,
        "artifact_prefix": f"{folder}/",
        "print_final_stats": 1,
        "verbosity": 0,
    }
    arguments = [sys.argv[0], str(corpus), *(f"-{name}={value}" for name, value in flags.items())]
    atheris.Setup(arguments, checked, custom_mutator=mutate)
    atheris.Fuzz()


def disturb(document: Any, donor: Any, rng: random.Random) -> Any:
    """Drops or replaces one value, or puts in one from another document."""
    if not (places := _places(document)):
        raise ValueError("It has no values.")
    holder, key = rng.choice(places)
    others = _places(donor)
    alike = [it[at] for it, at in others if at == key or type(at) is type(key) is int]
    giver, given = rng.choice(others)
    match rng.randrange(5):
        case 0:
            del holder[key]
        case 1:
            holder[key] = rng.choice(_ODD_VALUES)
        case 2 if isinstance(holder, dict):
            holder[str(given)] = giver[given]
        case 3 if isinstance(holder, list):
            holder.insert(key, rng.choice(alike))
        case _:
            holder[key] = rng.choice(alike or _ODD_VALUES)
    return document


def _places(value: Any) -> list[tuple[Any, Any]]:
    if not isinstance(value, dict | list):
        return []
    keys = list(value) if isinstance(value, dict) else range(len(value))
    return [place for key in keys for place in ((value, key), *_places(value[key]))]
