"""The questions of an aftermath: drains, omens and compulsions."""

from collections.abc import Sequence

from witchtable.core.rules import Entry, Prompt
from witchtable.games.shroud.journal.memory import Vision
from witchtable.games.shroud.rules.guide import FEEDINGS, POOL_MEANINGS
from witchtable.games.shroud.rules.moves import Act, Drain, Fulfil, Omen, Trigger
from witchtable.games.shroud.rules.narration import card_reading
from witchtable.games.shroud.rules.view import WitchView
from witchtable.games.shroud.rules.witch import Pool
from witchtable.terminal.asking import Asker

_TELLING: dict[Pool, str] = {
    "poison": "Poison wins, and falls on someone at hand with a bond. Does it bring Fuel?",
    "need": "Need wins, and falls on someone at hand with a bond. Does it bring Fuel?",
    "witchery": "Witchery serves the present wish, at any cost to others. Does it bring Fuel?",
}


def decide(
    ask: Asker, prompt: Prompt, witch: WitchView, moves: Sequence[Entry], visions: Sequence[Vision]
) -> Entry:
    if picks := [move for move in moves if isinstance(move, Drain | Trigger)]:
        return ask.choose(prompt.question, [(_pool(move.pool, witch), move) for move in picks])
    if omens := [move for move in moves if isinstance(move, Omen)]:
        return _omen(ask, witch, omens)
    if len(set(map(_firing, moves))) > 1:
        moves = ask.narrow(prompt.question, moves, _firing)
    if acts := [move for move in moves if isinstance(move, Act)]:
        return ask.choose(_TELLING[acts[0].pool], [(str(FEEDINGS[act.feed]), act) for act in acts])
    return _fulfil(ask, witch, [move for move in moves if isinstance(move, Fulfil)], visions)


def _firing(move: Entry) -> str:
    pool = move.pool if isinstance(move, Act) else "prophecy"
    return f"{pool.title()}: {POOL_MEANINGS[pool]}"


def _pool(pool: Pool, witch: WitchView) -> str:
    assert witch.pools is not None
    assert witch.starting is not None
    return f"{pool.title()} ({witch.pools[pool]} of {witch.starting[pool]})"


def _omen(ask: Asker, witch: WitchView, omens: Sequence[Omen]) -> Omen:
    question = "Which two pools does the omen trigger?"
    omens = ask.narrow(question, omens, lambda omen: " and ".join(map(str.title, omen.trigger)))
    return ask.choose("Which pool is reset?", [(_pool(omen.reset, witch), omen) for omen in omens])


def _fulfil(
    ask: Asker, witch: WitchView, moves: Sequence[Fulfil], visions: Sequence[Vision]
) -> Fulfil:
    assert witch.pools is not None
    assert witch.starting is not None
    if len(witch.visions) > 1:
        choices = [
            (card_reading(each.drawn) + f": {each.words}" * each.is_told, each.drawn.card)
            for each in visions
        ]
        card = ask.choose("Which vision comes true?", choices)
        moves = [move for move in moves if move.vision == card]
    pools = witch.pools.with_value("prophecy", witch.starting.prophecy)

    def label(move: Fulfil) -> str:
        if move.swap is None:
            return "Leave them as they are"
        return "Swap " + " and ".join(f"{pool.title()} ({pools[pool]})" for pool in move.swap)

    question = "Prophecy is reset, and a vision comes true. Do two pools swap values?"
    return ask.choose(question, [(label(move), move) for move in moves])
