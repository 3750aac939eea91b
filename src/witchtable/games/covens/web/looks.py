"""How cards, spells and options are shown. Templates have all this as `covens`."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from markupsafe import Markup
from msgspec.structs import replace

from witchtable.core.words import counted
from witchtable.games.covens.bots.levels import levels
from witchtable.games.covens.knowledge.round_wording import cards_sent
from witchtable.games.covens.puzzles.collection import calendar
from witchtable.games.covens.rules.cards import KINDS, SUITS, Card, Cards, card_name, cards_name
from witchtable.games.covens.rules.events import Nominated
from witchtable.games.covens.rules.seats import seat_name
from witchtable.games.covens.rules.spell_file import SpellFile, spell_file_text
from witchtable.games.covens.rules.spells import (
    LONGEST_SPELL_NAME,
    LONGEST_SPELL_TEXT,
    MOST_TIMES,
    PLAIN_ROUND,
    SWITCHES,
    Effects,
    Spell,
    tiles_of,
)
from witchtable.games.covens.rules.state import CAPTURES_TO_WIN, RITUALS_TO_WIN, Slot
from witchtable.games.covens.rules.talk import Proposed, Said
from witchtable.games.covens.sizes import FEWEST_RITUALS, FEWEST_TOWNS, MOST_RITUALS, MOST_TOWNS
from witchtable.games.covens.web.results import GENTLE, STRONG
from witchtable.tables import setup
from witchtable.tables.snapshot import HistoryLine

# What is imported only for the templates.
__all__ = [
    "CAPTURES_TO_WIN",
    "GENTLE",
    "LONGEST_SPELL_NAME",
    "LONGEST_SPELL_TEXT",
    "MOST_TIMES",
    "RITUALS_TO_WIN",
    "STRONG",
    "SUITS",
    "SWITCHES",
    "calendar",
    "card_name",
    "cards_name",
    "cards_sent",
    "levels",
    "seat_name",
]

T = TypeVar("T")

TOWN_COUNTS = range(FEWEST_TOWNS, MOST_TOWNS + 1)
RITUAL_COUNTS = range(FEWEST_RITUALS, MOST_RITUALS + 1)
PACES = tuple(setup.PACES)
TIMERS = (30, 60, 180, 3_600, 86_400, 259_200)
OUR_TILES = [replace(tile, curse=replace(tile.curse, text="")) for tile in tiles_of("house")]
"""For an owner to start from. Words of ours would be untrue once the effects were changed."""
_SAMPLE_TILE = replace(OUR_TILES[0], curse=Spell("Long Night", Effects(hunts=3, fog=True)))
SAMPLE_SPELL_FILE = spell_file_text(SpellFile((_SAMPLE_TILE,)))

_SPELL_ART = {spell.effects: spell.key for t in tiles_of("house") for spell in (t.charm, t.curse)}
_MOST_CARDS_SPREAD = 3
_LINE_CLASSES: dict[type, str] = {Nominated: "minor", Said: "said", Proposed: "said"}


def stacks(cards: Cards) -> list[tuple[Card, int]]:
    """A hand as it is laid out, witches first. Only the Townsfolk of a large hand are stacked.

    >>> stacks(("love", "love", "townsfolk", "townsfolk"))
    [('love', 1), ('love', 1), ('townsfolk', 2)]
    """
    folk = cards.count("townsfolk") if len(cards) > _MOST_CARDS_SPREAD else 0
    spread = (card for card in sorted(cards, key=KINDS.index) if not folk or card != "townsfolk")
    stack: list[tuple[Card, int]] = [("townsfolk", folk)] if folk else []
    return [*((card, 1) for card in spread), *stack]


def joined(values: Iterable[T], macro: Callable[[T], str]) -> Markup:
    """A `pure` macro's drawings. A template's own loop would cost more than all the drawing."""
    return Markup("".join(map(macro, values)))


def line_classes(history: Iterable[HistoryLine]) -> list[tuple[str, str | None]]:
    """Each line that has words, with the class that sets it apart."""
    return [(told.text, _LINE_CLASSES.get(type(told.event))) for told in history if told.text]


def spell_art(slot: Slot) -> str:
    return _SPELL_ART.get(slot.spell.effects, "curse" if slot.cursed else "charm")


def spell_line(spell: Spell) -> str:
    """What an active spell does, in few enough words for the table. Its name waits behind a tap.

    >>> spell_line(Spell("Long Night", Effects(hunts=3, fog=True)))
    'Spell cast: three hunts, new cards unseen'
    """
    changes = [
        counted(getattr(spell.effects, field), noun)
        for field, noun in (("arrivals", "Arrival"), ("travels", "Travel"), ("hunts", "hunt"))
        if getattr(spell.effects, field) != getattr(PLAIN_ROUND, field)
    ]
    changes += [switch.brief for name, switch in SWITCHES.items() if getattr(spell.effects, name)]
    return (
        f"{'House curse' if spell.is_house_curse else 'Spell cast'}: {', '.join(changes) or 'none'}"
    )
