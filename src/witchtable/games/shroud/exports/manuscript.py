"""What an export holds, whatever its format. Its text is still as the players typed it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from witchtable.core.game import Game
from witchtable.core.notes import Seated, Wrote
from witchtable.core.rules import SPECTATOR
from witchtable.core.words import listed
from witchtable.games.shroud.exports.escaping import flat
from witchtable.games.shroud.journal import topics
from witchtable.games.shroud.journal.moments import (
    Block,
    Moment,
    Paragraph,
    Timeline,
    in_reading_order,
    journal_of,
)
from witchtable.games.shroud.journal.names import Links, Names
from witchtable.games.shroud.journal.prose import count_words
from witchtable.games.shroud.journal.story import SceneMark, Story, story_of
from witchtable.games.shroud.rules import events as e
from witchtable.games.shroud.rules.engine import SHROUD
from witchtable.games.shroud.rules.narration import card_reading
from witchtable.games.shroud.rules.notes import Introduced, Located, Subject, Threaded, Title
from witchtable.games.shroud.rules.oracle import ORACLE, Card
from witchtable.games.shroud.rules.traits import Traits
from witchtable.games.shroud.rules.view import View

HEADINGS = {Introduced: "Characters", Located: "Places", Threaded: "Threads"}


class Portrait(Struct, frozen=True):
    name: str
    traits: Traits
    card: Card | None

    @property
    def facts(self) -> list[tuple[str, str]]:
        traits = [(key.title(), getattr(self.traits, key)) for key in Traits.__struct_fields__]
        return [*traits, ("Own card", self.card.name)] if self.card else traits


class Listing(Struct, frozen=True):
    heading: str
    """One of `HEADINGS`."""
    name: str
    about: str
    card: Card | None
    bond: str
    """The name of the witch who has one with them, if any."""
    aliases: tuple[str, ...]
    resolved: bool | None
    """None, unless it is a thread."""


class Prose(Struct, frozen=True):
    text: str
    by: str = ""
    """Named only where the pen passes from one witch to another."""
    label: str = ""
    """What it answers."""
    opens_epilogue: bool = False
    is_foreseen: bool = False
    links: Links = ()


class Play(Struct, frozen=True):
    """All that the cards and dice did between one paragraph or heading and the next."""

    moments: list[Moment]
    signed: bool
    """Whether there are several witches to tell apart."""


Part = SceneMark | Prose | Play


class Manuscript(Struct, frozen=True):
    title: str
    blocks: list[Part]
    mentioned: Names
    subjects: dict[int, Listing]
    credit: str = ""
    """The fiction by itself has neither this nor anything that follows."""
    witches: list[Portrait] = []
    came_true: dict[int, int] = {}
    closed: bool = False
    names: list[str] = []
    """The witches' names by seat, no two alike."""
    notes: dict[str, list[Prose]] = {}
    """Under their headings."""
    visions: list[str] = []
    """What became of each, once the story has ended."""

    @property
    def scenes(self) -> list[SceneMark]:
        return [block for block in self.blocks if isinstance(block, SceneMark)]

    @property
    def lists(self) -> dict[str, list[Listing]]:
        """By heading."""
        subjects = self.subjects.values() if self.credit else ()
        return {one: [it for it in subjects if it.heading == one] for one in HEADINGS.values()}

    @property
    def words(self) -> int:
        prose = (block for block in self.blocks if isinstance(block, Prose))
        return sum(count_words(each.text) for each in prose if each.label != topics.ANOTHER_VERSION)


def title_of(game: Game[View]) -> str:
    names = (sheet.name for sheet in game.view(SPECTATOR).witches if sheet.name)
    titles = (each.text.strip() for each in reversed(game.entries()) if type(each) is Title)
    return next(titles, "") or listed(names) or SHROUD.title


def manuscript_of(game: Game[View], *, fiction_only: bool) -> Manuscript:
    timeline = [each for each in game.timeline() if not isinstance(each[1], Seated)]
    story, sheets = story_of(timeline), game.view(SPECTATOR).witches
    names = distinct(sheet.name or f"Witch {sheet.seat + 1}" for sheet in sheets)
    witches = [
        Portrait(names[sheet.seat], sheet.traits, sheet.own_card and ORACLE[sheet.own_card])
        for sheet in sheets
        if sheet.traits
    ]
    title = title_of(game)
    bylines = names if len(names) > 1 and not fiction_only else []
    blocks = _blocks(journal_of(timeline), story.scenes, bylines, labelled=not fiction_only)

    def listing(one: Subject) -> Listing:
        is_bond = isinstance(one, Introduced) and one.bond and not fiction_only
        about, resolved = ("", one.resolved) if isinstance(one, Threaded) else (one.about, None)
        card, bond = one.card and ORACLE[one.card], names[one.seat] if is_bond else ""
        return Listing(HEADINGS[type(one)], one.name, about, card, bond, one.aliases, resolved)

    subjects = {place: listing(each) for place, each in story.subjects.items()}
    if fiction_only:
        prose: list[Part] = [each for each in blocks if not isinstance(each, Play)]
        return Manuscript(title, prose, story.names, subjects)
    return Manuscript(
        title,
        blocks,
        story.names,
        subjects,
        f"A story of {SHROUD.title}. {SHROUD.credit}",
        witches,
        story.came_true,
        story.closed,
        names,
        _notes(timeline, bylines),
        _visions(timeline, story) if story.closed else [],
    )


def distinct(names: Iterable[str]) -> list[str]:
    """
    >>> distinct(["Tom", "Nell", "tom", "Tom #2"])
    ['Tom', 'Nell', 'tom #2', 'Tom #2 #2']
    """
    uses: dict[str, int] = {}
    return [numbered(flat(name), " #", uses) for name in names]


def numbered(name: str, sign: str, uses: dict[str, int]) -> str:
    """The name, with a number if it is among the `uses` in any capitals. It is added to them."""
    label, key = name, name.casefold()
    while label.casefold() in uses:
        uses[key] += 1
        label = f"{name}{sign}{uses[key]}"
    uses[label.casefold()] = 1
    return label


def _notes(timeline: Timeline, bylines: list[str]) -> dict[str, list[Prose]]:
    noted = [each for each in timeline if isinstance(each[1], Wrote) and each[1].topic]
    notes: dict[str, list[Prose]] = {heading: [] for heading in topics.NOTES.values()}
    for _, note in in_reading_order(noted):
        if isinstance(note, Wrote) and note.topic in topics.NOTES and note.text.strip():
            by = bylines[note.seat] if bylines else ""
            notes[topics.NOTES[note.topic]] += _wordings(note, by)
    return {heading: paragraphs for heading, paragraphs in notes.items() if paragraphs}


def _wordings(
    paragraph: Paragraph | Wrote, by: str, label: str = "", opens_epilogue: bool = False
) -> Iterator[Prose]:
    """A paragraph, and then each version of it that its writer has yet to choose or discard."""
    is_foreseen, links = topics.is_vision(paragraph.topic), paragraph.links
    yield Prose(paragraph.text, by, label, opens_epilogue, is_foreseen, links)
    for other in filter(str.strip, paragraph.other_wordings):
        yield Prose(other, "", topics.ANOTHER_VERSION, False, is_foreseen, links)


def _visions(timeline: Timeline, story: Story) -> list[str]:
    def fate(seen: int) -> str:
        if seen not in story.came_true:
            return "never came true"
        scene = story.scene_at(story.came_true[seen])
        return f"came true in scene {scene.number}" if scene else "came true at the beginning"

    return [
        f"{card_reading(event.card)} {fate(place)}."
        for place, event in timeline
        if isinstance(event, e.VisionGained)
    ]


def _blocks(
    journal: list[Block], scenes: list[SceneMark], bylines: list[str], labelled: bool
) -> list[Part]:
    blocks: list[Part] = []
    writer, in_epilogue = None, False
    for block in journal:
        if isinstance(block, Paragraph):
            by = bylines[block.seat] if bylines and block.seat != writer else ""
            label = topics.label_of(block.topic) if labelled else ""
            is_epilogue = block.topic == topics.EPILOGUE
            opens_epilogue = is_epilogue and not in_epilogue
            blocks += _wordings(block, by, label, opens_epilogue)
            writer, in_epilogue = block.seat, is_epilogue
            continue
        if block.scene is not None:
            blocks.append(scenes[block.scene - 1])
        if events := [each for each in block.events if not isinstance(each[1], e.SceneOpened)]:
            if blocks and isinstance(last := blocks[-1], Play):
                last.moments.append(Moment(block.place, events))
            else:
                blocks.append(Play([Moment(block.place, events)], signed=bool(bylines)))
    return blocks
