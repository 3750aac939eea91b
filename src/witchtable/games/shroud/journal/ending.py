"""What became of each vision, thread and bond, for a story that has ended."""

from weakref import WeakKeyDictionary

from msgspec import Struct

from witchtable.games.shroud.journal import topics
from witchtable.games.shroud.journal.excerpts import words_at
from witchtable.games.shroud.journal.memory import Memory, Vision
from witchtable.games.shroud.journal.names import Names
from witchtable.games.shroud.journal.story import SceneMark, Story
from witchtable.games.shroud.rules.notes import Introduced, Threaded
from witchtable.games.shroud.rules.view import View


class Fulfilment(Struct, frozen=True):
    place: int
    scene: SceneMark | None
    words: str
    is_told: bool
    """Whether the words were written for it. Otherwise they are just what was written next."""


class Bond(Struct, frozen=True):
    place: int
    character: Introduced
    compulsions: int
    """How many fell on them."""
    last_words: str


class Ending(Struct, frozen=True):
    visions: tuple[tuple[Vision, Fulfilment | None], ...]
    threads: tuple[tuple[int, Threaded], ...]
    bonds: tuple[Bond, ...]


_latest: WeakKeyDictionary[Memory, tuple[int, Ending]] = WeakKeyDictionary()


def ending_of(story: Story, view: View, memory: Memory) -> Ending:
    """It may read the whole story, so it is kept while the epilogue is being typed."""
    if memory not in _latest or _latest[memory][0] != memory.edition():
        _latest[memory] = memory.edition(), _worked_out(story, view, memory)
    return _latest[memory][1]


def _worked_out(story: Story, view: View, memory: Memory) -> Ending:
    def fulfilment(seen: int, came: int) -> Fulfilment:
        told = memory.fulfilment(seen)
        words = told or memory.words_after(came, story)
        return Fulfilment(came, story.scene_at(came), words, bool(told))

    came_true = [
        (memory.vision(seen), fulfilment(seen, came))
        for seen, came in sorted(story.came_true.items())
    ]
    waiting = [each for it in view.witches for each in memory.waiting_visions(it.visions)]
    bonded = {place: each for place, each in story.characters.items() if each.bond}
    words = _last_words_about(set(bonded), memory, story.names)
    return Ending(
        (*came_true, *((vision, None) for vision in waiting)),
        tuple(story.threads.items()),
        tuple(
            Bond(place, each, memory.compulsions_on(each), words.get(place, ""))
            for place, each in bonded.items()
        ),
    )


def _last_words_about(wanted: set[int], memory: Memory, names: Names) -> dict[int, str]:
    """The epilogue is left out, so that nothing moves while it is being written."""
    words: dict[int, str] = {}
    for paragraph in memory.latest_paragraphs():
        if len(words) == len(wanted):
            break
        if paragraph.topic != topics.EPILOGUE:
            found = names.mentions_of(wanted.difference(words), paragraph.text, paragraph.links)
            starts = {each.place: each.start for each in found}
            for place in wanted.intersection(starts):
                words[place] = words_at(paragraph.text, starts[place])
    return words
