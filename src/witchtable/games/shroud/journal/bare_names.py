"""Telling a name that has no brackets from a word that only looks like one."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from witchtable.core.limits import LONGEST_NAME
from witchtable.core.words import sentence

_TITLES = re.compile(
    "The|An?|Old|Young|Little|Big|Black|White|Red|Grey|Mad|Saint|Mrs?|Miss|Ms|Dr|Doctor|Sir|Lady"
    "|Lord|King|Queen|Captain|Master|Mother|Father|Sister|Brother|Aunt|Uncle|Granny|Widow|Madam"
    "|Mayor|Alderman|Judge|Reverend|Professor|Inspector|Constable"
)
# Words that have a capital at the start of a sentence whether or not they are somebody's name.
_EVERYDAY = re.compile(
    "One|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten|First|Second|Third|Last|Half|Many|No|Some"
    "|All|Every|Other|That|This|My|Our|His|Her|He|She|You|It|So|Do|Can|Soon|Just|Still|Never|Not"
    "|Long|Tall|Short|Small|Great|Good|Bad|Poor|Rich|Fat|Thin|Blind|Lame|Dead|Cold|Dark|Pale|Wild"
    "|Quiet|Silent|Slow|Quick|Sweet|Dear|Fair|True|Lucky|Happy|Merry|Crooked|Broken|Lost|New|High"
    "|Green|Blue|Brown|Yellow|Gray|Golden|Silver|Iron|Salt|Stone|Night|Day|Rain|Snow|Storm|Frost"
    "|Will|May|Mark|Bill|Rob|Pat|Sue|Don|Bob|Nick|Grant|Frank|Chase|Wade|Pierce|Drew|Art|Ash|Rose"
    "|Hope|Faith|Grace|Joy|Mercy|Patience|Charity|Honour|Chance|Dawn|Summer|Autumn|Winter|Spring"
)
_SENTENCE_START = re.compile(r"""(?:^|[.!?:\u2026\n\u2014]|(?<!\S)["'\u201c\u2018])\W*$""")
_SHOWS_A_PERSON = re.compile(
    r"'s\b| (?:said|says|asked|asks|replied|answered|whispered|nodded|smiled|laughed|shrugged)\b"
)
_SHOWS_A_WORD = re.compile(
    r" (?:I|you|he|she|it|we|they|me|him|us|them|the|an?|my|your|his|her|our|their|this|that|there"
    r"|not|of|(?:any|some|no|every)(?:one|body|thing))\b"
)
_RUNS_ON = re.compile(r"'t\b|-[A-Z]")  # Don't, Mary-Anne
_RUNS_IN = re.compile(r"(?<=\bO')|(?<=[a-z]-)(?=[A-Z])")  # O'Neil, Mary-Anne


class Finder:
    """Finds some names in text. Each must be whole and in its own case: a rose is not Rose."""

    def __init__(self, names: Iterable[str], shortened: Iterable[str] = ()) -> None:
        self._names, self._shortened = frozenset(names), frozenset(shortened)
        self._lengths: dict[str, list[int]] = {}
        for length, initial in sorted({(len(it), it[0]) for it in self._names}, reverse=True):
            self._lengths.setdefault(initial, []).append(length)
        initials = "".join(map(re.escape, self._lengths))
        # A name such as "the Mill" has an initial that is mostly met inside other words.
        self._starts = re.compile(f"[{initials}](?<![A-Za-z][a-z])" if initials else "(?!)")

    def found_in(self, text: str, start: int, stop: int) -> Iterator[tuple[int, int]]:
        """Where each begins and ends in this part of a text. The rest is its context."""
        for initial in self._starts.finditer(text, start, stop):
            if (at := initial.start()) < start or _is_joined(text, at) or _RUNS_IN.match(text, at):
                continue
            for length in self._lengths[initial[0]]:
                name = text[at : min(at + length, stop)]
                if name in self._names and self._is_a_name(text, at, name):
                    yield at, (start := at + len(name))
                    break

    def _is_a_name(self, text: str, at: int, name: str) -> bool:
        end = at + len(name)
        if _is_joined(text, end) or _RUNS_ON.match(text, end):
            return False
        if not (_EVERYDAY.fullmatch(name) and _SENTENCE_START.search(text, max(at - 20, 0), at)):
            return True
        if name in self._shortened:
            return bool(_SHOWS_A_PERSON.match(text, end))
        return not _SHOWS_A_WORD.match(text, end)


def straight(text: str) -> str:
    """With one shape of apostrophe, and the same length."""
    return text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


def short_name(name: str) -> str:
    """What a person is called for short, if anything.

    >>> short_name("Ilse Marrow"), short_name("Mother Grebe"), short_name("Piet de Vos")
    ('Ilse', 'Grebe', 'Piet')
    """
    words = name.split()
    if len(words) < 2 or not (words[0].istitle() and words[-1][0].isupper()):
        return ""
    return words[1] if _TITLES.fullmatch(words[0].rstrip(".")) else words[0].rstrip(",")


def as_written(name: str) -> set[str]:
    """The ways in which a name is written in a sentence.

    >>> sorted(as_written("The Mill")), sorted(as_written("ferryman")), as_written("I")
    (['The Mill', 'the Mill'], ['Ferryman', 'ferryman'], set())
    """
    name = " ".join(straight(name).split())
    if not name or len(name) > LONGEST_NAME or (len(name) == 1 and not _is_wide(name)):
        return set()
    return {name, sentence(name), f"t{name[1:]}" if name.startswith("The ") else name}


def _is_joined(text: str, at: int) -> bool:
    """Whether one word runs across this point. Chinese and Japanese show no ends of words."""
    pair = text[at - 1 : at + 1]
    if len(pair) < 2 or " " in pair or any(map(_is_wide, pair)):
        return False
    return all(unicodedata.category(each)[0] in "LMN" for each in pair)  # a vowel may be a mark


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) == "W"
