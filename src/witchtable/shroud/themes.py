"""Themes that a story leaves out vanish from the trait lists and from the suggested questions."""

import re
from collections.abc import Iterable
from typing import Final

from witchtable.shroud.traits import TRAIT_LISTS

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
