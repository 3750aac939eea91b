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
            start = max(0, folded.index(words[0]) - _CONTEXT)
            end = start + 3 * _CONTEXT
            hits.append(
                Hit(place, scene, "…" * (start > 0) + text[start:end] + "…" * (end < len(text)))
            )
    return hits[::-1][:_MOST_HITS]


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    apart = unicodedata.normalize("NFD", text.casefold().replace("\u2019", "'"))
    return "".join(char for char in apart if not unicodedata.combining(char))
