"""What players keep about a story besides its prose. None of it touches the rules."""

from typing import Annotated

from msgspec import Meta

from witchtable.core.limits import LONGEST_BLURB
from witchtable.core.notes import Name, Note
from witchtable.core.rules import Event
from witchtable.shroud.oracle import Code

Blurb = Annotated[str, Meta(max_length=LONGEST_BLURB)]
Themes = Annotated[tuple[Name, ...], Meta(max_length=50)]


class Titled(Event, frozen=True, tag="titled"):
    text: str


class Title(Note, frozen=True, tag="title"):
    text: Name

    def as_event(self) -> Event:
        return Titled(self.text)


class LeftOut(Event, frozen=True, tag="left_out"):
    themes: tuple[str, ...]


class LeaveOut(Note, frozen=True, tag="leave_out"):
    """The themes that this story does without, from now on."""

    themes: Themes

    def as_event(self) -> Event:
        return LeftOut(self.themes)


class Closed(Event, frozen=True, tag="closed"):
    closed: bool


class Close(Note, frozen=True, tag="close"):
    """Ends the story, or takes it up again."""

    closed: bool

    def as_event(self) -> Event:
        return Closed(self.closed)


class Introduced(Event, frozen=True, tag="introduced"):
    seat: int
    name: str
    about: str
    card: Code | None
    bond: bool


class Character(Note, frozen=True, tag="character"):
    """Someone in the story. A bond is with the witch of this note's seat."""

    name: Name
    about: Blurb = ""
    card: Code | None = None
    bond: bool = False

    def as_event(self) -> Event:
        return Introduced(self.seat, self.name, self.about, self.card, self.bond)


class Threaded(Event, frozen=True, tag="threaded"):
    seat: int
    text: str
    resolved: bool


class Thread(Note, frozen=True, tag="thread"):
    """A loose end."""

    text: Blurb
    resolved: bool = False

    def as_event(self) -> Event:
        return Threaded(self.seat, self.text, self.resolved)


STORY_NOTES = (Title, LeaveOut, Close, Character, Thread)
