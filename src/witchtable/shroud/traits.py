"""A witch's five traits. The lists are Katamoiran RPGs'; any other word will do as well."""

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
