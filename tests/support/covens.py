"""Covens moves in a short notation, and games that start in the middle.

A move is its seat, its `do` and then its values, as in "1 give love to 2". Chance has no seat,
and "draw love ritual" is two draws. Cards are words with spaces between, and "folk" is short
for "townsfolk".
"""

from collections import Counter

import msgspec
from msgspec.structs import replace

from witchtable import Game
from witchtable.games.covens.rules.census import Census
from witchtable.games.covens.rules.engine import Covens
from witchtable.games.covens.rules.rounds import AfterCensus
from witchtable.games.covens.rules.spells import combined
from witchtable.games.covens.rules.state import Slot

KEYS = {
    "draw": ("card",),
    "reveal": ("card",),
    "cast": ("spell",),
    "nominate": ("first",),
    "deal": ("card", "to"),
    "give": ("card", "to"),
    "ask": ("town",),
    "answer": ("card",),
    "more": ("card",),
    "done": (),
    "swap": ("card",),
    "hunt": ("town",),
    "rehome": ("to",),
}


def all_cards(rituals=2):
    return Counter(love=3, nature=3, crystal=3, wild=1, fake=1, townsfolk=13, ritual=rituals)


def play(game, *moves):
    for move in moves:
        first, *words = [_long(word) for word in move.split() if word != "to"]
        if first.isdigit():
            do, *values = [int(word) if word.isdigit() else word for word in words]
            game.play({"do": do, "seat": int(first), **dict(zip(KEYS[do], values, strict=True))})
        else:
            for card in words:
                game.play({"do": first, "card": card})
    return game


def offered(game, seat):
    """A seat's moves in the notation, less the seat."""
    return {_written(msgspec.to_builtins(move)) for move in game.moves(seat)}


def chances(game):
    return _short(sorted(move.card for move in game.moves("chance")))


def hands(game):
    return [_short(hand) for hand in game.summary()["hands"]]


def facts(game, *keys):
    summary = game.summary()
    return tuple(summary[key] for key in keys)


def end_census(game, first=1):
    return play(game, *(f"{town} nominate {first}" for town in game.waiting))


def swap_townsfolk(game, *towns):
    """With a Townsfolk in the woods, this is a way to travel that changes nothing."""
    return play(game, *(f"{town} swap folk" for town in towns))


def tile(name, icons=("love", "nature"), **effects):
    """A tile with the same spell on both sides."""
    spell = {"name": name, "effects": effects}
    return {"icons": list(icons), "charm": spell, "curse": spell}


def staged(
    phase,
    hands,
    *,
    deck=None,
    woods="folk",
    captured="",
    revealed_rituals=0,
    round=1,  # noqa: A002
    hat=1,
    face_up="",
    active="",
    **options,
):
    """A game as a phase begins. Unless `deck` is given, it holds all the other cards.

    `face_up` names curses that lie in the pool, and `active` spells that have been cast.
    """
    state = Covens().start({"towns": len(hands), **options})
    if deck is None:
        placed = _cards(" ".join([*hands, woods, captured, *["ritual"] * revealed_rituals]))
        deck = " ".join((all_cards(state.options.rituals) - Counter(placed)).elements())
    slots = tuple(_slot(slot.tile, face_up.split(), active.split()) for slot in state.slots)
    state = replace(
        state,
        agenda=(Census(), AfterCensus()),
        hands=tuple(map(_cards, hands)),
        deck=(_cards(deck),) if deck else (),
        woods=_long(woods),
        captured=_cards(captured),
        rituals=revealed_rituals,
        round=round,
        slots=slots,
        effects=combined(slot.spell for slot in slots if slot.active),
    )
    if phase != "census":
        state = AfterCensus().run(replace(state, agenda=(AfterCensus(),), hat=hat), [])
        while state.agenda[0].phase != phase:
            state = state.then()
    while state.agenda and (after := state.agenda[0].run(state, [])) is not None:
        state = after
    return Game(_Staged(state), {})


class _Staged(Covens):
    def __init__(self, state):
        self._first_state = state

    def start(self, options):
        return self._first_state


def _slot(tile, face_up, active):
    cursed = tile.curse.key in face_up + active
    return Slot(tile, cursed, active=(tile.curse if cursed else tile.charm).key in active)


def _written(move):
    values = (f"to {move[key]}" if key == "to" else str(move[key]) for key in KEYS[move["do"]])
    return _short([move["do"], *values])


def _cards(text):
    return tuple(sorted(map(_long, text.split())))


def _long(word):
    return "townsfolk" if word == "folk" else word


def _short(words):
    return " ".join(words).replace("townsfolk", "folk")
