"""A story as it reads: paragraphs, with what the dice and cards did set between them."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from witchtable.core.notes import Write, Wrote
from witchtable.core.rules import Event
from witchtable.games.shroud.journal.topics import NOTES
from witchtable.games.shroud.rules import events as e
from witchtable.games.shroud.rules.notes import (
    Closed,
    Introduced,
    LeftOut,
    Located,
    SceneTitled,
    Threaded,
    Titled,
)
from witchtable.games.shroud.rules.oracle import Drawn
from witchtable.games.shroud.rules.outcomes import as_read

Timeline = Iterable[tuple[int, Event]]
"""Events, each with the place in the record of the entry that caused it."""

# Each move asks these of a whole page, and a set answers many times sooner than `isinstance`.
NOTED = {Titled, LeftOut, Closed, Introduced, Located, Threaded, SceneTitled}
"""What holds for the whole story, and so is not in its journal."""
_OPENERS = {
    *(e.Created, e.Questioned, e.RollDeclared, e.SceneEnded),
    *(e.Healed, e.Corrected, e.WasRecast, e.Fired, e.FuelChanged),
}
_CALLED_FOR = {e.Rolled, e.FuelSet, e.VisionGained, e.Shuffled}
_WITH_A_CARD = {e.CardRead, e.CameTrue, e.VisionGained, e.Rolled}


class Paragraph(Struct, frozen=True):
    place: int
    seat: int
    text: str
    topic: str = ""
    links: tuple[tuple[str, str], ...] = ()
    other_wordings: tuple[str, ...] = ()


def paragraph_at(place: int, it: Wrote) -> Paragraph:
    return Paragraph(place, it.seat, it.text, it.topic, it.links, it.other_wordings)


class Moment(Struct):
    """One thing that a player did, such as a roll, with all that followed from it."""

    place: int
    events: list[tuple[int, Event]]

    @property
    def scene(self) -> int | None:
        """The number of the scene that it opens, if it opens one."""
        first = self.events[0][1]
        return first.scene if isinstance(first, e.SceneOpened) else None

    @property
    def cards(self) -> list[Drawn]:
        return [card for _, event in self.events if (card := card_of(event))]


Block = Paragraph | Moment


def card_of(event: Event) -> Drawn | None:
    """The card that an event turns up, lying the way that it is read."""
    if type(event) not in _WITH_A_CARD:
        return None
    match event:
        case e.CardRead(card=card) | e.CameTrue(card=card) | e.VisionGained(card=card):
            return card
        case e.Rolled(card=card, result=result):
            return as_read(card, result.outcome)
    return None


class Rank(NamedTuple):
    """What sorts places into the order in which they are read."""

    anchor: int
    order: tuple[int, ...]
    place: int


class Anchors(dict[int, Rank]):
    """For each paragraph that names the entry that it follows, where it is read.

    That entry keeps its place in the record even when it is undone, and so does the paragraph.
    """

    def add(self, place: int, paragraph: Write | Wrote) -> None:
        if paragraph.after is not None and paragraph.after < place:
            self[place] = Rank(self.rank(paragraph.after).anchor, paragraph.order, place)

    def rank(self, place: int) -> Rank:
        return self.get(place) or Rank(place, (), place)


def in_reading_order(timeline: Timeline) -> list[tuple[int, Event]]:
    told, anchors = list(timeline), Anchors()
    for place, event in told:
        if isinstance(event, Wrote):
            anchors.add(place, event)
    return sorted(told, key=lambda each: anchors.get(each[0]) or (each[0],))


def is_in_the_journal(event: Event) -> bool:
    if isinstance(event, Wrote):
        return bool(event.text.strip()) and event.topic not in NOTES
    return type(event) not in NOTED


def begins_a_block(event: Event) -> bool:
    """Whether a move that starts with this stands apart from whatever comes before it."""
    return isinstance(event, Wrote) or _opens_a_moment(event, by_a_new_move=True)


def journal_of(timeline: Timeline) -> list[Block]:
    return blocks_of(each for each in in_reading_order(timeline) if is_in_the_journal(each[1]))


def blocks_of(told: Timeline) -> list[Block]:
    """Groups a journal's events, which are in reading order already."""
    blocks: list[Block] = []
    moment: Moment | None = None
    for place, event in told:
        last = blocks[-1] if blocks else None
        # Dice, cards and drains stay with their move, whatever was written meanwhile.
        if moment and (_is_called_for(event) or place == moment.events[-1][0]):
            last = moment
        if isinstance(event, Wrote):
            blocks.append(paragraph_at(place, event))
        elif isinstance(last, Moment) and not _opens_a_moment(event, place != last.events[-1][0]):
            last.events.append((place, event))
        elif isinstance(event, e.SceneOpened) and isinstance(last, Moment) and last.place == place:
            last.events[:] = [(place, event)]  # a new scene says by itself that the old one ended
        else:
            blocks.append(moment := Moment(place, [(place, event)]))
    return blocks


def _is_called_for(event: Event) -> bool:
    if isinstance(event, e.CardRead):
        return event.purpose != "twist"
    if isinstance(event, e.PoolFell):
        return event.cause == "die"
    return type(event) in _CALLED_FOR


def _opens_a_moment(event: Event, by_a_new_move: bool) -> bool:
    if isinstance(event, e.SceneOpened):
        return True
    twist = isinstance(event, e.CardRead) and event.purpose == "twist"
    return by_a_new_move and (twist or type(event) in _OPENERS)
