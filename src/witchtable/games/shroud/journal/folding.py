"""Spelling that a search looks past: case, accents, and the several shapes of one character."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate

# Marks that a word can be typed without. Those of kana, and the vowels of Indian and Southeast
# Asian scripts, make a different word, and so are not here.
_OPTIONAL = re.compile(
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff"  # Latin, Greek and Cyrillic accents
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"  # Hebrew points
    "\u0640\u064b-\u065f\u0670"  # Arabic's stretching and short vowels
    "\u093c"  # Devanagari's nukta
    "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f]"  # invisible ones
)
_LOOK_ALIKES = {
    **dict.fromkeys("\u2018\u2019\u201a\u02bb\u02bc\u00b4\u2032\u05f3", "'"),
    **dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb\u05f4", '"'),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212\u05be", "-"),
    "æ": "ae",
    "œ": "oe",
    "þ": "th",
    "ð": "d",
    "й": "й",  # a letter in its own right, though Unicode builds it from another
}
# Unicode does not take apart a letter with a stroke, such as ł or ø, but its name does.
_LATIN_LETTER = re.compile(r"LATIN SMALL LETTER (?:DOTLESS )?([A-Z])(?: WITH .*)?")
# In short runs, because other threads wait for as long as one call takes.
_BEYOND_ASCII = re.compile("[^\0-\x7f].{0,1000}")


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def folded(text: str) -> str:
    """Each character of `composed` text is folded by itself, so a match can be traced back.

    >>> folded("Łucja, CAFÉ")
    'lucja, cafe'
    """
    if not text.isascii():
        text = _BEYOND_ASCII.sub(lambda run: "".join(map(_folded_character, run[0])), text)
    return text.lower()


def folded_ends(text: str) -> list[int]:
    """Where each character of a text ends once it is folded."""
    return list(accumulate(map(len, map(_folded_character, text))))


@lru_cache(maxsize=20_000)
def _folded_character(character: str) -> str:
    if plain := _LOOK_ALIKES.get(character.lower()):
        return plain
    apart = unicodedata.normalize("NFKD", character).casefold()
    return "".join(map(_plain_letter, composed(_OPTIONAL.sub("", apart))))


def _plain_letter(letter: str) -> str:
    latin = _LATIN_LETTER.fullmatch(unicodedata.name(letter, ""))
    return latin[1].lower() if latin else _LOOK_ALIKES.get(letter, letter)
