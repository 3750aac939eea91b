"""Which of a story's characters, places and threads each name in its prose means.

A paragraph's own links have the say. A name that they leave out goes by today's names.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from markdown_it.token import Token
from msgspec import Struct

from witchtable.games.shroud.journal.bare_names import Finder, as_written, short_name, straight
from witchtable.games.shroud.journal.folding import composed, folded
from witchtable.games.shroud.journal.prose import passages_of, spans_in
from witchtable.games.shroud.journal.spans import text_span, words_of
from witchtable.games.shroud.rules.notes import Introduced, Subject

Links = tuple[tuple[str, str], ...]
"""Names as they were typed, each with the `uid` of its entry."""

_MARKUP = re.compile(r"[*_~`\\]")
_NUMBER = re.compile(r"\S#([1-9][0-9]{0,5})$")


class Mention(NamedTuple):
    start: int
    """In the paragraph's `plain_text`."""
    typed: str
    """Its key in the paragraph's links."""
    place: int | None
    """That of its entry, unless it has none."""
    bracketed: str
    """The plain name, if it was in brackets."""


class _Named(Struct, frozen=True, gc=False):
    place: int
    uid: str
    name: str
    aliases: tuple[str, ...]
    is_person: bool


class Names:
    """A name counts before another name, and that before a short one. Then the first counts."""

    def __init__(self, entries: tuple[_Named, ...], merged: Links) -> None:
        self._entries = entries
        self._places = {each.uid: each.place for each in entries if each.uid}
        self._merged = dict(merged)
        whole = [(each.name, each.place) for each in entries]
        whole += [(alias, each.place) for each in entries for alias in each.aliases]
        people = [each for each in entries if each.is_person]
        self.spellings = (*whole, *_short_names(people))
        self._exact = {_tidy(name): place for name, place in reversed(self.spellings)}
        # Without brackets, the first word of "Keeper of Keys" would too often be just a word.
        short = _short_names(each for each in people if len(each.name.split()) == 2)
        in_full = {it: at for name, at in reversed(whole) for it in as_written(name)}
        self.bare = {it: at for name, at in reversed([*short]) for it in as_written(name)} | in_full
        self._shortened = self.bare.keys() - in_full.keys()

    # A change to one name makes several of these, most of which are asked very little.

    @cached_property
    def namesakes(self) -> frozenset[int]:
        """The entries that have the same name as another. Bao and Bảo are two names."""
        bearers: dict[str, list[int]] = {}
        for each in self._entries:
            bearers.setdefault(caseless(each.name), []).append(each.place)
        return frozenset(chain.from_iterable(each for each in bearers.values() if len(each) > 1))

    @cached_property
    def _folded(self) -> dict[str, int]:
        return {name_key(name): place for name, place in reversed(self.spellings)}

    @cached_property
    def _keys(self) -> dict[int, set[str]]:
        keys: dict[int, set[str]] = {}
        for name, place in self.spellings:
            keys.setdefault(place, set()).add(rough(name))
        return keys

    @cached_property
    def _bearers(self) -> dict[str, dict[int, None]]:
        bearers: dict[str, dict[int, None]] = {}
        for name, place in self.spellings:
            bearers.setdefault(caseless(name), {})[place] = None
        return bearers

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self.bare, self._shortened)

    def called(self, name: str) -> int | None:
        """The entry that a name in brackets means today. The closest spelling wins."""
        if (place := self._exact.get(_tidy(name))) is not None:
            return place
        return next(iter(self.bearers(name)), self._folded.get(name_key(name)))

    def bearers(self, name: str) -> list[int]:
        """All the entries that go by this name, in the order in which they count."""
        return list(self._bearers.get(caseless(name), ()))

    def bracketed(self, typed: str, name: str) -> int | None:
        """What `[[typed]]` means today, given its plain name. `[[Ash#2]]` is the second Ash."""
        if (place := self._exact.get(_tidy(typed))) is not None:
            return place
        number, bearers = _NUMBER.search(typed), self.bearers(name)
        if number and int(number[1]) <= len(bearers):
            return bearers[int(number[1]) - 1]
        return self.called(name)

    def place_of(self, uid: str) -> int | None:
        """Where a link leads, through any merges. Two copies' merges can form a circle."""
        passed = set()
        while uid not in self._places and uid in self._merged and uid not in passed:
            passed.add(uid)
            uid = self._merged[uid]
        return self._places.get(uid)

    def places_of(self, links: Links) -> dict[str, int]:
        """For each name that still leads to an entry, its place."""
        return {typed: at for typed, uid in links if (at := self.place_of(uid)) is not None}

    def linker(self, links: Links = ()) -> "Linker":
        return Linker(self, links)

    def mentions(self, text: str, links: Links = ()) -> tuple[Mention, ...]:
        return _mentions(text, self.linker(links))

    def mentions_of(self, places: Iterable[int], text: str, links: Links = ()) -> list[Mention]:
        """Those of these entries. Parsing is slow, so a text that can have none is spared it."""
        wanted = set(places)
        if wanted.isdisjoint(self.place_of(uid) for _, uid in links):
            words = rough(text)
            if not any(key in words for place in wanted for key in self._keys[place]):
                return []
        return [each for each in self.mentions(text, links) if each.place in wanted]

    def finder(self, typed: Iterable[str]) -> Finder:
        """For today's names and these former ones. `[[rose]]` does not make each rose a name."""
        former = {straight(it) for it in typed if as_written(it) and not it.islower()}
        former = {it for it in former if it not in self.bare}
        return Finder((*self.bare, *former), self._shortened | former) if former else self._finder


class Linker(Struct, frozen=True):
    """A pass that marks each name in a paragraph's spans, unless it is in a link or in code."""

    names: Names
    links: Links

    def __call__(self, spans: list[Token]) -> list[Token]:
        def opening(typed: str, today: int | None, name: str = "") -> Token:
            place = self.names.place_of(ties[typed]) if typed in ties else today
            return Token("name_open", "a", 1, meta={"typed": typed, "name": name, "place": place})

        text, (ties, finder) = straight(words_of(spans)), _prepared(self)
        linked: list[Token] = []
        depth = end = 0
        for span in spans:
            start, end = end, end + _length(span)
            if span.type == "name_open" and not depth:
                typed, name = span.meta["typed"], span.meta["name"]
                span = opening(typed, self.names.bracketed(typed, name), name)
            depth += span.nesting if span.tag == "a" else 0
            if span.type != "text" or depth:
                linked.append(span)
                continue
            done = 0
            for first, last in finder.found_in(text, start, end):
                typed = span.content[first - start : last - start]
                linked += (
                    text_span(span.content[done : first - start]),
                    opening(typed, self.names.bare.get(straight(typed))),
                    text_span(typed),
                    Token("name_close", "a", -1),
                )
                done = last - start
            linked.append(text_span(span.content[done:]) if done else span)
        return [span for span in linked if span.content or span.type != "text"]


def names_of(subjects: Mapping[int, Subject], merged: Mapping[str, str]) -> Names:
    """While no name changes it is the same object, so what was drawn with it is kept."""
    entries = (
        _Named(place, each.uid, each.name, each.aliases, isinstance(each, Introduced))
        for place, each in subjects.items()
    )
    return _names(tuple(entries), tuple(merged.items()))


_names = lru_cache(maxsize=64)(Names)


def name_key(name: str) -> str:
    """The same for two spellings of one name."""
    return " ".join(folded(composed(name)).split())


def caseless(name: str) -> str:
    """The same for one spelling of a name, whatever its capitals."""
    return _tidy(name).casefold()


def rough(text: str) -> str:
    """A form of a text that holds the same form of each name in it, and needs no parsing."""
    return name_key(_MARKUP.sub("", text))


@lru_cache(maxsize=16)
def _prepared(linker: Linker) -> tuple[dict[str, str], Finder]:
    ties = dict(linker.links)
    return ties, linker.names.finder(ties)


@lru_cache(maxsize=2_048)
def _mentions(text: str, linker: Linker) -> tuple[Mention, ...]:
    found, start = [], 0
    for span in spans_in(passages_of(text, linker, keeping_names=True)):
        if span.type == "name_open" and "place" in span.meta:
            found.append(Mention(start, span.meta["typed"], span.meta["place"], span.meta["name"]))
        start += _length(span)
    return tuple(found)


def _length(span: Token) -> int:
    return 1 if span.tag == "br" else len(span.content)


def _tidy(name: str) -> str:
    return " ".join(straight(composed(name)).split())


def _short_names(people: Iterable[_Named]) -> Iterator[tuple[str, int]]:
    """Ilse Marrow is also Ilse, and Mother Grebe is also Grebe, unless someone else is too."""
    bearers: dict[str, list[int]] = {}
    for each in people:
        bearers.setdefault(short_name(each.name), []).append(each.place)
    return ((name, places[0]) for name, places in bearers.items() if name and len(places) == 1)
