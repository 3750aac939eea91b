"""Finding words in a story: in its prose, its cards and rolls, its people and its threads."""

import unicodedata

from msgspec import Struct

from witchtable.core.notes import Wrote
from witchtable.core.rules import Event
from witchtable.shroud.events import SceneOpened
from witchtable.shroud.journal import Timeline
from witchtable.shroud.narration import narrate
from witchtable.shroud.prose import prose_words

_MOST_HITS = 100
_CONTEXT = 60


class Hit(Struct, frozen=True):
    place: int
    scene: int
    snippet: str


def search(timeline: Timeline, query: str) -> list[Hit]:
    """The latest passages that hold every word, whatever their case and accents."""
    words, found, scene = _folded(query).split(), [], 0
    for place, event in timeline if words else ():
        scene = event.scene if isinstance(event, SceneOpened) else scene
        folded = _folded(narrate(event))
        if all(word in folded for word in words):
            found.append((place, scene, event))
    return [
        Hit(place, scene, _snippet(_as_read(event, words[0]), words[0]))
        for place, scene, event in found[::-1][:_MOST_HITS]
    ]


def _as_read(event: Event, word: str) -> str:
    """Prose is shown without its Markdown, unless that is where the word was found."""
    text = narrate(event)
    if isinstance(event, Wrote) and word in _folded(plain := prose_words(text)):
        text = plain
    return " ".join(unicodedata.normalize("NFC", text).split())


def _snippet(text: str, word: str) -> str:
    """The text around a word in it, cut between words where there are any."""
    found = _folded(text).index(word)
    start = max(0, found - _CONTEXT)
    end = start + 3 * _CONTEXT
    if start and (space := text.find(" ", start - 1, found)) >= 0:
        start = space + 1
    if end < len(text) and (space := text.rfind(" ", end - _CONTEXT, end + 1)) >= 0:
        end = space
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    apart = unicodedata.normalize("NFD", text.casefold().replace("\u2019", "'"))
    return "".join(char for char in apart if not unicodedata.combining(char))
