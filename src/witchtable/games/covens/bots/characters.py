"""Who the bots at a table are. It follows from the first Census, so a record keeps it."""

import random
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, Literal

from msgspec import Struct

from witchtable.core.rules import Event
from witchtable.games.covens.rules.cards import Cards
from witchtable.games.covens.rules.events import HandsShown

Style = Literal["gathers", "spreads", "traps", "bluffs"]


class Character(Struct, frozen=True):
    name: str
    style: Style | None = None
    """How a `cunning` town leans. A Hunter has none."""


HUNTERS: Final = (Character("Silas"), Character("Prue"))
TOWNSPEOPLE: Final = (
    Character("Maud", "gathers"),
    Character("Osric", "gathers"),
    Character("Wren", "spreads"),
    Character("Tam", "spreads"),
    Character("Hob", "traps"),
    Character("Edda", "traps"),
    Character("Jory", "bluffs"),
    Character("Sib", "bluffs"),
)
MANNERS: Final[dict[Style, str]] = {
    "gathers": "gathers witches in one town",
    "spreads": "spreads spare witches out",
    "traps": "sets traps",
    "bluffs": "bluffs",
}


def characters_in(history: Iterable[Event]) -> tuple[Character, ...]:
    """By seat. There are none before the first Census."""
    first = next((event for event in history if isinstance(event, HandsShown)), None)
    return _drawn(first.hands) if first else ()


@lru_cache(maxsize=256)
def _drawn(hands: tuple[Cards, ...]) -> tuple[Character, ...]:
    rng = random.Random(repr(hands))
    return rng.choice(HUNTERS), *rng.sample(TOWNSPEOPLE, len(hands))
