"""The entries of a record that never reach the rules: notes and undos."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, ClassVar, Self

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from witchtable.core.limits import (
    LONGEST_NAME,
    LONGEST_PARAGRAPH,
    LONGEST_TIMER,
    MOST_MERGED_VERSIONS,
)
from witchtable.core.rules import CHANCE, Entry, Event, maker_of
from witchtable.core.versions import History, check_times
from witchtable.core.words import span

Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Paragraph = Annotated[str, Meta(max_length=LONGEST_PARAGRAPH)]
Uid = Annotated[str, Meta(max_length=64)]


class Note(Entry, frozen=True):
    """Legal for any seat at any point. It changes nothing in the rules, and undo keeps it."""

    seat: int

    def as_event(self) -> Event:
        raise NotImplementedError


class Rival(Struct, frozen=True):
    """Another version of one of a note's texts. Neither was written in sight of the other."""

    key: str
    text: str
    history: History


class Versioned(Note, frozen=True, kw_only=True):
    """A note that can be changed where it stands. `revising.py` changes and merges these."""

    texts: ClassVar[tuple[str, ...]] = ()
    """The keys of which rival versions are all kept. A note whose first is empty is deleted."""
    lists: ClassVar[Mapping[str, int]] = {}
    """The keys of which rival versions are put together, each with the most items it can hold."""
    choices: ClassVar[tuple[str, ...]] = ()
    """The keys of which the later version counts."""
    bookkeeping: ClassVar[tuple[str, ...]] = ("uid", "versions", "rivals")

    uid: Uid = ""
    versions: dict[str, History] = field(default_factory=dict)
    """The history of each key that has been changed."""
    rivals: Annotated[tuple[Rival, ...], Meta(max_length=MOST_MERGED_VERSIONS - 1)] = ()

    def __post_init__(self) -> None:
        if self.versions or self.rivals:
            check_times((*self.versions.values(), *(each.history for each in self.rivals)))
        for rival in self.rivals:  # any of which may come to take its key's place
            if rival.key not in self.texts:
                raise ValueError("a rival's key must be one of the note's texts")
            msgspec.convert(rival.text, _type_of(type(self), rival.key))

    @classmethod
    def versioned_keys(cls) -> tuple[str, ...]:
        return (*cls.texts, *cls.lists, *cls.choices)

    @property
    def is_blank(self) -> bool:
        return bool(self.texts) and not getattr(self, self.texts[0]).strip()

    @property
    def writer(self) -> int:
        """The seat whose note it is."""
        return self.seat

    @property
    def is_contested(self) -> bool:
        return any(map(self.other_wordings, self.texts))

    def other_wordings(self, key: str) -> tuple[str, ...]:
        """The rival texts that the writer has yet to choose among. An empty one is a deletion."""
        if not self.rivals:
            return ()
        texts = dict.fromkeys(each.text for each in self.rivals if each.key == key)
        return tuple(text for text in texts if text != getattr(self, key))

    def completed_from(self, one: Self, other: Self) -> Self:
        """This merge of two copies, with whatever they hold besides their versioned keys."""
        return self


@cache
def _type_of(kind: type[Struct], key: str) -> object:
    return next(each.type for each in msgspec.structs.fields(kind) if each.name == key)


class Wrote(Event, frozen=True, tag="wrote"):
    seat: int
    text: str
    after: int | None = None
    topic: str = ""
    order: tuple[int, ...] = ()
    links: tuple[tuple[str, str], ...] = ()
    other_wordings: tuple[str, ...] = ()


class Write(Versioned, frozen=True, tag="write"):
    """A paragraph of the journal."""

    texts = ("text",)
    bookkeeping = (*Versioned.bookkeeping, "after", "order", "links")

    text: Paragraph
    after: Annotated[int, Meta(ge=-1)] | None = None
    """The place in the record that it follows, if it may not be read where it stands."""
    topic: Name = ""
    """What it was written in answer to, if anything. The game gives this its meaning."""
    order: Annotated[tuple[int, ...], Meta(max_length=2)] = ()
    """What sorts the paragraphs that follow one place, in the same way in every copy."""
    links: dict[str, Uid] = field(default_factory=dict)
    """For each name in the text, as it was typed, the `uid` of the entry that it means."""

    def as_event(self) -> Wrote:
        links, others = tuple(self.links.items()), self.other_wordings("text")
        return Wrote(self.seat, self.text, self.after, self.topic, self.order, links, others)

    def completed_from(self, one: Self, other: Self) -> Self:
        # Where they disagree, the copy whose words are shown has the say.
        copies = sorted(
            (one, other), key=lambda it: (it.text == self.text, sorted(it.links.items()))
        )
        texts = (self.text, *self.other_wordings("text"))
        links = copies[0].links | copies[1].links
        return replace(self, links={a: b for a, b in links.items() if any(a in it for it in texts)})


class Seated(Event, frozen=True, tag="seated"):
    seat: int
    name: str | None
    bot: bool

    def told(self, seat_name: str) -> str:
        if self.name is None:
            return f"The seat of {seat_name} is given up, and its old key no longer works."
        who = f"A {self.name} bot" if self.bot else self.name or "A person"
        return f"{who} plays {seat_name}."


class Sit(Note, frozen=True, tag="sit"):
    """Who plays a seat from now on: a person, a bot of that level, or with no name, nobody."""

    name: Name | None
    bot: bool = False

    def as_event(self) -> Event:
        return Seated(self.seat, self.name, self.bot)


class TimerSet(Event, frozen=True, tag="timer_set"):
    seat: int
    seconds: int | None

    def told(self, who: str) -> str:
        if self.seconds is None:
            return f"{who} switched the timer off."
        return f"{who} set the timer to {span(self.seconds)} a move."


class SetTimer(Note, frozen=True, tag="timer"):
    """The player in this seat changed the table's timer, or with no `seconds` switched it off."""

    seconds: Annotated[int, Meta(ge=1, le=LONGEST_TIMER)] | None

    def as_event(self) -> TimerSet:
        return TimerSet(self.seat, self.seconds)


class Undo(Entry, frozen=True, tag="undo"):
    """Takes back the last `count` rule moves that still stand, dice and draws included."""

    seat: int
    count: Annotated[int, Meta(ge=1)]


class Redo(Entry, frozen=True, tag="redo"):
    """Puts back what the last undo took, if no rule move has been made since."""

    seat: int
    elsewhere: tuple[tuple[Uid, Annotated[int, Meta(ge=1)]], ...] = ()
    """After a merge: how often moves have been made and undone, counting the other copy too."""


def undo_last_choice(seat: int, newest_first: Iterable[Entry]) -> Undo:
    """Takes back the last move that a seat chose, with the dice and cards that followed it."""
    makers = enumerate(map(maker_of, newest_first), 1)
    chosen = (count for count, maker in makers if maker != CHANCE)
    return Undo(seat, next(chosen, 1))
