"""Finding words in a story: in its prose, its cards and rolls, its lists and its notes."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Literal

from msgspec import Struct

from witchtable.core.notes import Wrote
from witchtable.core.rules import Event
from witchtable.core.words import listed
from witchtable.games.shroud.journal.folding import composed, folded, folded_ends
from witchtable.games.shroud.journal.moments import Timeline, in_reading_order, is_in_the_journal
from witchtable.games.shroud.journal.prose import plain_text
from witchtable.games.shroud.journal.spans import BRACKETS
from witchtable.games.shroud.journal.topics import NOTES
from witchtable.games.shroud.rules.events import SceneOpened
from witchtable.games.shroud.rules.narration import narrate
from witchtable.games.shroud.rules.notes import Introduced, Located, SceneTitled, Subject, Threaded

Kind = Literal["passage", "character", "thread", "place", "note", "title"]
Span = tuple[int, int]

_MOST_HITS = 100
_CONTEXT = 60
_LISTED: dict[type[Event], Kind] = {
    Introduced: "character",
    Located: "place",
    Threaded: "thread",
    SceneTitled: "title",
}
_MARKUP = re.compile(r"[*_~`\\\[\]](?:(?<=\])\([^()]*\))?")  # with a link's address
_ENTITY = re.compile(r"&#?\w+;")
_UNSHOWN = re.compile(r"\[\[[^\[\]|]*\||#[^\[\]#]*\]\]")  # the parts of a name that are not read
_QUOTED = re.compile(r'"[^"]+"')
_TERM = re.compile(r"""["\u300c]([^"\u300d]*)["\u300d]?|(?<!\S)'(\S.*?)'(?!\S)|([^\s"]+)""")


class Hit(Struct, frozen=True):
    place: int
    scene: int
    snippet: str
    marks: list[Span]
    """Where each word that was sought starts and ends in the snippet, in code points."""
    kind: Kind


def search(timeline: Timeline, query: str) -> list[Hit]:
    """The latest passages that hold every word and quoted phrase, whatever case and accents."""
    query = folded(composed(query))
    terms = (" ".join("".join(groups).split()) for groups in _TERM.findall(query))
    words = list(filter(None, terms)) or query.split()
    return list(islice(_hits(timeline, words, _QUOTED.findall(query)), _MOST_HITS)) if words else []


def _hits(timeline: Timeline, words: list[str], quoted: list[str]) -> Iterator[Hit]:
    """What was quoted is marked with its quotation marks, where the story has them too."""
    told = in_reading_order(timeline)
    scene = max((event.scene for _, event in told if isinstance(event, SceneOpened)), default=0)
    fitting = cache(lambda event: list(_fitting(event, words)))  # the dice say much the same again
    for place, event in reversed(told):
        if kind := _kind_of(event):
            for text in fitting(event):
                snippet = _snippet(text, words[0])
                if isinstance(event, Introduced | Located) and snippet.startswith("…"):
                    snippet = f"{composed(event.name)}: {snippet}"
                number = event.scene if isinstance(event, SceneTitled) else scene
                yield Hit(place, number, snippet, _marks(snippet, words + quoted), kind)
        if isinstance(event, SceneOpened):
            scene = event.scene - 1


def _kind_of(event: Event) -> Kind | None:
    if isinstance(event, Wrote) and event.topic in NOTES:
        return "note"
    return "passage" if is_in_the_journal(event) else _LISTED.get(type(event))


def _fitting(event: Event, words: list[str]) -> Iterator[str]:
    """Each of its versions that holds the words, on one line.

    Prose is tried as it is read, and then as it was typed, which has the addresses of its links.
    """
    if not isinstance(event, Wrote):
        text = narrate(event)
        if isinstance(event, Subject) and event.aliases:
            text += f" Also called {listed(event.aliases)}."
        if _holds(folded(text := composed(text)), words):
            yield " ".join(text.split())
        return
    for prose in (event.text, *event.other_wordings):
        if _may_be_read_in(prose, words):
            readings = (plain_text(prose), BRACKETS.sub(_spelled_out, prose))
            lines = (" ".join(composed(each).split()) for each in readings)
            yield from islice((line for line in lines if _holds(folded(line), words)), 1)


def _spelled_out(link: re.Match[str]) -> str:
    return f"{link['shown']} ({link['typed']})" if link["shown"] else link["typed"]


def _may_be_read_in(prose: str, words: list[str]) -> bool:
    """Parsing is slow, and can bring a word to light only by dropping markup or reading `&…;`."""
    typed, bare = folded(composed(prose)), _MARKUP.sub("", " ".join(words)).split()
    if "|" in typed or "#" in typed:
        typed += f" {_UNSHOWN.sub('', typed)}"
    return _holds(f"{typed} {_MARKUP.sub('', typed)}", bare) or bool(_ENTITY.search(prose))


def _holds(text: str, words: list[str]) -> bool:
    return all(word in text for word in words)


def _snippet(text: str, word: str) -> str:
    """The text around a word in it, cut between words where there are any."""
    found, found_end = next(_spans(text, word))
    start = max(0, found - _CONTEXT)
    end = max(start + 3 * _CONTEXT, found_end + _CONTEXT)
    if start and (space := text.find(" ", start - 1, found)) >= 0:
        start = space + 1
    if end < len(text) and (space := text.rfind(" ", end - _CONTEXT, end + 1)) >= 0:
        end = space
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


def _marks(snippet: str, words: list[str]) -> list[Span]:
    marks: list[Span] = []
    for start, end in sorted(span for word in words for span in _spans(snippet, word)):
        if marks and start <= marks[-1][1]:
            marks[-1] = (marks[-1][0], max(end, marks[-1][1]))
        else:
            marks.append((start, end))
    return marks


def _spans(text: str, word: str) -> Iterator[Span]:
    """Where a folded word is in a text. No letter is parted from the marks that it carries."""
    ends = folded_ends(text)
    for found in re.finditer(re.escape(word), folded(text)):
        end = bisect_left(ends, found.end()) + 1
        while end < len(text) and unicodedata.category(text[end]).startswith("M"):
            end += 1
        yield bisect_right(ends, found.start()), end
