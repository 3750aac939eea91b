"""Any bytes are refused as a `BadFile`, or give spells that a game can be played and saved with."""

import json
import random

import atheris

from tools.fuzz import guided

with atheris.instrument_imports(include=["witchtable", "tomllib"]):
    import tomllib

    import witchtable
    from witchtable.games.covens.rules.spell_file import parse_spells

EXAMPLE = (guided.ROOT / "examples" / "spells.toml").read_text("utf-8")
MOVES_PLAYED = 60


def check(data: bytes) -> None:
    try:
        tiles = parse_spells(data)
    except witchtable.BadFile as refusal:
        str(refusal).encode()  # it must be fit to send
        return
    game, rng = witchtable.new_game("covens", towns=3, spells=tiles), random.Random(data)
    while game.waiting and game.position < MOVES_PLAYED:
        game.play(rng.choice(game.moves(game.waiting[0])))
    game.story(0)
    assert witchtable.loads(game.record()).summary() == game.summary()


def rewrite(data: bytes, rng: random.Random) -> bytes:
    spells = guided.disturb(tomllib.loads(data.decode()), tomllib.loads(EXAMPLE), rng)
    return "\n".join(_pairs(spells)).encode()


def _pairs(table: dict[str, object]) -> list[str]:
    return [f"{json.dumps(key)} = {_toml(value)}" for key, value in table.items()]


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(_pairs(value))}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return "1979-05-27" if value is None else json.dumps(value).replace("Infinity", "inf")


if __name__ == "__main__":
    guided.run(check, [EXAMPLE.encode(), EXAMPLE.encode("utf-16")], rewrite)
