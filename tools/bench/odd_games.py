"""Games of unusual shapes, for the benchmark `features`."""

import random
from collections.abc import Sequence

import witchtable
from tools.bench.story import WORDS
from witchtable.games.covens.rules.moves import Reveal
from witchtable.games.shroud.rules.moves import Roll

_SYLLABLES = ("ba", "del", "fi", "gor", "hu", "ka", "lin", "mo", "nes", "ra", "sil", "tu", "ven")
_FOREIGN = (
    "ведьма шла через тёмный лес мельнице 魔女は 暗い森を 歩いた。 μάγισσα δάσος ساحرة الغابة"
)
_DRESSED = ("*{}*", '"{},"', "{}'s", "{} --", "**{}**")


def _story(
    paragraphs: int,
    words: int = 50,
    characters: int = 20,
    rolls: int = 1,
    a_scene: int = 10,
    undos: int = 0,
    vocabulary: Sequence[str] = WORDS,
) -> witchtable.Game:
    """It begins with its characters. `rolls` are for a paragraph, and `undos` for a roll."""
    game, rng = witchtable.new_game("shroud"), random.Random(2)
    names = [
        " ".join("".join(rng.choices(_SYLLABLES, k=3)).title() for _ in range(2))
        for _ in range(characters)
    ]
    for uid, name in enumerate(names):
        about = " ".join(rng.choices(vocabulary, k=8))
        game.play({"do": "character", "seat": 0, "name": name, "about": about, "uid": f"c{uid}"})

    def rest() -> None:
        game.play_chance(rng)
        while game.prompt(0).kind != "rest" or game.view(0).witches[0].injuries:
            moves = game.moves(0)
            game.play(moves[-1] if game.prompt(0).kind == "rest" else rng.choice(moves))
            game.play_chance(rng)

    rest()
    for number in range(paragraphs):
        if number % a_scene == 0:
            game.play({"do": "scene", "seat": 0})
            rest()
        text, links = rng.choices(vocabulary, k=words), {}
        for at in rng.sample(range(words), words // 25):
            text[at] = rng.choice(_DRESSED).format(text[at])
        for at in rng.sample(range(words), 1 + words // 60):
            who = rng.randrange(characters)
            text[at], links[names[who]] = rng.choice(("{}", "[[{}]]")).format(names[who]), f"c{who}"
        written = {"text": " ".join(text), "links": links, "uid": f"p{number}"}
        game.play({"do": "write", "seat": 0, **written})
        for _ in range(rolls):
            roll = rng.choice([move for move in game.moves(0) if isinstance(move, Roll)])
            for _ in range(undos):
                game.play(roll)
                game.play({"do": "undo", "seat": 0, "count": 1})
            game.play(roll)
            rest()
    return game


def stories() -> dict[str, witchtable.Game]:
    return {
        "short": _story(20, characters=5),
        "long": _story(2_000),
        "crowd": _story(1_000, words=60, characters=2_000, rolls=0),
        "one block": _story(1, words=16_000),
        "scenes": _story(3_000, words=3, rolls=0, a_scene=1),
        "foreign": _story(1_000, words=100, rolls=0, vocabulary=_FOREIGN.split()),
        "undos": _story(100, undos=100),
    }


def _cards(rounds: int, remarks: int) -> witchtable.Game:
    """Random play, which steps back whenever the game ends too soon. `remarks` are for a round."""
    game, rng = witchtable.new_game("covens", towns=5), random.Random(2)
    talked = 0
    while not game.over or game.view(0).round < rounds:
        if game.over:
            game = game.rewound(max(game.position - rng.randrange(60), 0))
            continue
        if (view := game.view(0)).phase == "census" and view.round > talked:
            talked = view.round
            for _ in range(remarks):
                text = " ".join(rng.choices(WORDS, k=12))
                game.play({"do": "say", "seat": rng.randint(1, 5), "text": text})
        moves = game.moves(game.waiting[0])
        misses = [it for it in moves if isinstance(it, Reveal) and it.card == "townsfolk"]
        game.play(rng.choice(misses if misses and view.round < rounds else moves))
    return game


def card_games() -> dict[str, witchtable.Game]:
    return {
        "short": _cards(3, remarks=0),
        "50 rounds": _cards(50, remarks=0),
        "talk": _cards(4, remarks=110),
    }
