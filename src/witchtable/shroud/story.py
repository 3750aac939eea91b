"""What holds for a whole story: its title, people, threads and scenes."""

from msgspec import Struct

from witchtable.shroud import events as e
from witchtable.shroud.journal import Timeline
from witchtable.shroud.notes import Closed, Introduced, LeftOut, Threaded, Titled
from witchtable.shroud.oracle import Code, Drawn


class SceneMark(Struct, frozen=True):
    place: int
    number: int
    cards: list[Drawn]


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


_OF_NOTE = frozenset(
    (
        Titled,
        LeftOut,
        Closed,
        Introduced,
        Threaded,
        e.SceneOpened,
        e.CardRead,
        e.VisionGained,
        e.CameTrue,
    )
)


def story_of(timeline: Timeline) -> Story:
    story = Story()
    seen_at: dict[Code, int] = {}
    for place, event in timeline:
        if type(event) not in _OF_NOTE:  # far quicker than the match, on a long story
            continue
        match event:
            case e.CardRead("where" | "why" | "who", card):
                story.scenes[-1].cards.append(card)
            case e.SceneOpened(number):
                story.scenes.append(SceneMark(place, number, []))
            case e.VisionGained(card=card):
                seen_at[card.card] = place
            case e.CameTrue(card=card, foreseen=True):
                story.came_true[seen_at.pop(card.card)] = place
            case Introduced() if event.name.strip():
                story.characters[place] = event
            case Threaded() if event.text.strip():
                story.threads[place] = event
            case Titled(text):
                story.title = text.strip()
            case LeftOut(themes):
                story.left_out = themes
            case Closed(closed):
                story.closed = closed
    return story
