"""How cards, spells and options are shown. Templates have all this as `covens`."""

from collections import Counter

from witchtable.covens.cards import KINDS, Card, Cards, card_name, cards_name
from witchtable.covens.narration import ENDINGS
from witchtable.covens.sizes import FEWEST_RITUALS, FEWEST_TOWNS, MOST_RITUALS, MOST_TOWNS
from witchtable.covens.spells import tiles_of
from witchtable.covens.state import CAPTURES_TO_WIN, RITUALS_TO_WIN, Slot

__all__ = [
    "CAPTURES_TO_WIN",
    "ENDINGS",
    "RITUALS_TO_WIN",
    "card_name",
    "cards_name",
    "spell_art",
    "stacks",
]

TOWN_COUNTS = range(FEWEST_TOWNS, MOST_TOWNS + 1)
RITUAL_COUNTS = range(FEWEST_RITUALS, MOST_RITUALS + 1)
TIMERS = (30, 60, 180, 3_600, 86_400, 259_200)

_SPELL_ART = {spell.effects: spell.key for t in tiles_of("house") for spell in (t.charm, t.curse)}
_MOST_CARDS_FANNED = 5


def stacks(cards: Cards) -> list[tuple[Card, int]]:
    """A big hand is stacked by kind, so that it still fits a phone."""
    copies = Counter(cards)
    if len(cards) <= _MOST_CARDS_FANNED:
        return [(card, 1) for card in sorted(cards, key=KINDS.index)]
    return [(card, copies[card]) for card in KINDS if card in copies]


def spell_art(slot: Slot) -> str:
    return _SPELL_ART.get(slot.spell.effects, "curse" if slot.cursed else "charm")
