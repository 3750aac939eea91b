"""Finding words in a story: in its prose, its cards and rolls, its people and its threads."""

import unicodedata

from msgspec import Struct

from witchtable.shroud.events import SceneOpened
from witchtable.shroud.journal import Timeline
from witchtable.shroud.narration import narrate

_MOST_HITS = 100
_CONTEXT = 60


class Hit(Struct, frozen=True):
    place: int
    scene: int
    snippet: str


def search(timeline: Timeline, query: str) -> list[Hit]:
    """The latest passages that hold every word, whatever their case and accents."""
    words, hits, scene = _folded(query).split(), [], 0
    for place, event in timeline if words else ():
        scene = event.scene if isinstance(event, SceneOpened) else scene
        text = " ".join(unicodedata.normalize("NFC", narrate(event)).split())
        folded = _folded(text)
        if all(word in folded for word in words):
            hits.append(Hit(place, scene, _snippet(text, folded.index(words[0]))))
    return hits[::-1][:_MOST_HITS]


def _snippet(text: str, found: int) -> str:
    """The text around a place in it, cut between words where there are any."""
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
