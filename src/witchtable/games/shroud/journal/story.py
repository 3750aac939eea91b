"""What holds for a whole story: its title, people, places, threads and scenes."""

from bisect import bisect_right
from copy import copy
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple, replace

from witchtable.core.game import Game, entry_at, revisions
from witchtable.core.notes import Write
from witchtable.games.shroud.journal.moments import NOTED, Timeline
from witchtable.games.shroud.journal.names import Names, names_of
from witchtable.games.shroud.rules import events as e
from witchtable.games.shroud.rules.notes import (
    Closed,
    Introduced,
    LeftOut,
    Located,
    SceneTitled,
    Subject,
    SubjectNoted,
    Threaded,
    Titled,
)
from witchtable.games.shroud.rules.oracle import Code, Drawn


class SceneMark(Struct, frozen=True):
    place: int
    number: int
    cards: list[Drawn]
    title: str = ""

    @property
    def heading(self) -> str:
        return f"Scene {self.number}{self.title and ': '}{self.title}"


class Story(Struct):
    """Everything is keyed by its place in the record."""

    title: str = ""
    left_out: tuple[str, ...] = ()
    closed: bool = False
    characters: dict[int, Introduced] = {}
    threads: dict[int, Threaded] = {}
    scenes: list[SceneMark] = []
    came_true: dict[int, int] = {}
    """For each vision that has come true, where it did."""
    places: dict[int, Located] = {}
    scene_titles: dict[int, SceneTitled] = {}
    merged: dict[str, str] = {}
    """For each entry that was merged into another, that one. These go by `uid`."""

    @property
    def subjects(self) -> dict[int, Subject]:
        return {**self.characters, **self.places, **self.threads}

    @property
    def names(self) -> Names:
        return names_of(self.subjects, self.merged)

    def scene_at(self, place: int) -> SceneMark | None:
        """The last to have opened by then."""
        opened = bisect_right(self.scenes, place, key=lambda scene: scene.place)
        return self.scenes[opened - 1] if opened else None


_OF_NOTE = {*NOTED, e.SceneOpened, e.CardRead, e.VisionGained, e.CameTrue}
_UNSETTLED = 200
"""How many of the latest entries are read again each time, since an undo may well reach them."""


class _Reading(NamedTuple):
    story: Story
    visions: dict[Code, int]
    """Where each vision that has yet to come true was gained."""
    titles: dict[int, str]
    """By the scene's number. It may have been undone, and have yet to open again."""


class StoryReader:
    """Follows one game, so that a move costs the same in a long story as in a short one."""

    def __init__(self, game: Game[Any]) -> None:
        self._game = game
        self._settled, self._settled_until = _Reading(Story(), {}, {}), 0
        self._revisions_seen = 0

    def story(self) -> Story:
        game, revised = self._game, revisions(self._game)[self._revisions_seen :]
        self._revisions_seen += len(revised)
        settled = (entry_at(game, place) for place in revised if place < self._settled_until)
        if not all(isinstance(entry, Write) for entry in settled):
            self._settled, self._settled_until = _Reading(Story(), {}, {}), 0
        if (until := game.position - _UNSETTLED) > self._settled_until + _UNSETTLED:
            self._settled = _read_on(self._settled, game.timeline(self._settled_until, until))
            self._settled_until = until
        return _read_on(self._settled, game.timeline(self._settled_until)).story


def story_of(timeline: Timeline) -> Story:
    return _read_on(_Reading(Story(), {}, {}), timeline).story


def _read_on(before: _Reading, timeline: Timeline) -> _Reading:
    story = Story(*map(copy, astuple(before.story)))
    visions, titles = dict(before.visions), dict(before.titles)
    for place, event in timeline:
        if type(event) not in _OF_NOTE:  # far quicker than the match, on a long story
            continue
        match event:
            case e.CardRead("where" | "why" | "who", card):
                story.scenes[-1] = replace(story.scenes[-1], cards=[*story.scenes[-1].cards, card])
            case e.SceneOpened(number):
                story.scenes.append(SceneMark(place, number, [], titles.get(number, "")))
            case SceneTitled(text, number) if text.strip():
                story.scene_titles[place], titles[number] = event, text.strip()
                if number <= len(story.scenes):
                    story.scenes[number - 1] = replace(story.scenes[number - 1], title=text.strip())
            case e.VisionGained(card=card):
                visions[card.card] = place
            case e.CameTrue(card=card, foreseen=True):
                story.came_true[visions.pop(card.card)] = place
            case Introduced() if event.name.strip():
                story.characters[place] = event
            case Located() if event.name.strip():
                story.places[place] = event
            case Threaded() if event.text.strip():
                story.threads[place] = event
            case SubjectNoted(uid=uid, merged_into=kept) if kept:
                story.merged[uid] = kept
            case Titled(text):
                story.title = text.strip()
            case LeftOut(themes):
                story.left_out = themes
            case Closed(closed):
                story.closed = closed
    return _Reading(story, visions, titles)
