"""A witch's five traits, and the themes that a story can leave out of them.

The lists of traits are Katamoiran RPGs'; any other word will do as well.
"""

import re
from collections.abc import Iterable
from typing import Final

from msgspec import Struct

from witchtable.core.notes import Name


class Traits(Struct, frozen=True):
    specialty: Name
    fuel: Name
    poison: Name
    need: Name
    skill: Name


class TraitList(Struct, frozen=True):
    about: str
    words: tuple[str, ...]
    """For a die's 1 to 5. A 6 is the player's own word."""


TRAIT_LISTS: Final = {
    "specialty": TraitList(
        "what the magic bends best", ("dreams", "shapes", "luck", "emotion", "an element")
    ),
    "fuel": TraitList("what the magic feeds on", ("pain", "guilt", "sex", "theft", "art")),
    "poison": TraitList(
        "the vice that harms the witch and those nearby",
        ("violence", "sex", "excess", "greed", "selfishness"),
    ),
    "need": TraitList(
        "the human longing", ("love", "intimacy", "dominance", "survival", "absolution")
    ),
    "skill": TraitList(
        "the everyday talent", ("detective", "scholar", "fighter", "playboy", "builder")
    ),
}

NAMES: Final = (
    "Isaude Marrow",
    "Tobias Wren",
    "Nell Harrowgate",
    "Corvin Ashe",
    "Maren Quill",
    "Odile Thorne",
    "Jude Sallow",
    "Petra Vane",
    "Ansel Crake",
    "Ximena Roe",
    "Kasimir Dunn",
    "Ondine Pell",
)
"""Ours, for a witch who is rolled."""


THEMES: Final = {
    "sex": ("sex", "playboy", "desire", "seduce", "bed", "lover"),
    "violence": ("violence", "fighter", "blood", "wound", "hurt", "kill", "blow", "punish"),
    "self-harm": ("pain", "hurt", "punish", "wound"),
    "abuse": ("dominance", "punish", "obey", "seduce"),
    "addiction": ("excess", "habit", "crave"),
    "death": ("death", "dead", "die", "kill", "grave", "mourn"),
}
"""Each with the words that give it away. Any other theme stands for its own word."""


def fit_for(left_out: Iterable[str], texts: Iterable[str]) -> list[str]:
    """
    >>> fit_for(["Sex", "art"], ["sex", "playboy", "an artist", "a heart"])
    ['a heart']
    """
    themes = {theme.strip().casefold() for theme in left_out} - {""}
    words = [word for theme in themes for word in THEMES.get(theme, (theme,))]
    unwanted = re.compile("|".join(rf"\b{re.escape(word)}" for word in words), re.IGNORECASE)
    return [text for text in texts if not (words and unwanted.search(text))]


def trait_words(left_out: Iterable[str]) -> dict[str, list[str]]:
    themes = tuple(left_out)
    return {key: fit_for(themes, trait.words) for key, trait in TRAIT_LISTS.items()}
