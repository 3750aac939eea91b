"""Reading a real card, or the three dice that stand in for one, as a person types it."""

import re
from collections.abc import Sequence

from witchtable.core.errors import MalformedMove
from witchtable.core.rules import Entry
from witchtable.core.shapes import quoted
from witchtable.games.shroud.rules.moves import Die, DrawCard
from witchtable.games.shroud.rules.oracle import ORACLE, Code, Drawn, card_from_dice

_SUIT_SIGNS = str.maketrans("♣♦♥♠", "cdhs")
_SIDES = {"r": True, "rev": True, "reversed": True, "u": False, "up": False, "upright": False}


def _spellings() -> dict[str, Code]:
    spellings = {}
    for card in ORACLE.values():
        suit, rank = card.code[0], card.code[1:]
        of_suit = (f"{rank} of {card.suit}", f"{rank} {card.suit}", card.face.replace(" of", ""))
        for spelling in (card.code, rank + suit, card.name, card.face, *of_suit):
            spellings[spelling.lower().replace(" ", "")] = card.code
    return spellings


_SPELLINGS = _spellings()


def read_card(typed: str) -> Drawn:
    """
    >>> {read_card(typed).title for typed in ("d10 r", "10D reversed", "serpent, rev", "3 2 5")}
    {'Serpent reversed'}
    >>> read_card("the Jack of Spades").title
    'Moon'
    """
    words = re.findall(r"\w+", typed.lower().translate(_SUIT_SIGNS))
    joined = "".join(words).removeprefix("the")
    if re.fullmatch(r"[1-6]{3}", joined):
        return card_from_dice(*map(int, joined))
    for side, is_reversed in {"": False, **_SIDES}.items():
        if joined.endswith(side) and (code := _SPELLINGS.get(joined.removesuffix(side))):
            return Drawn(code, is_reversed)
    raise MalformedMove(
        f"{quoted(typed)} is not one of the 36 cards (6 to Ace). Type a card like D10 or Serpent, "
        "with r after it if it is reversed, or three dice like 3 2 5."
    )


def read_chance(typed: str, chances: Sequence[Entry]) -> Entry:
    """A die or a card, whichever is awaited."""
    if isinstance(chances[0], DrawCard):
        drawn = read_card(typed)
        return DrawCard(drawn.card, drawn.reversed)
    if typed.strip() not in tuple("123456"):
        raise MalformedMove("Type what the die shows, from 1 to 6.")
    return Die(int(typed))
