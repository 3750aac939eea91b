"""What players keep about a story besides its prose. None of it touches the rules."""

from typing import Annotated

from msgspec import Meta

from witchtable.core.limits import LONGEST_BLURB, MOST_ALIASES
from witchtable.core.notes import Name, Note
from witchtable.core.rules import Event
from witchtable.games.shroud.rules.oracle import Code

Blurb = Annotated[str, Meta(max_length=LONGEST_BLURB)]
Aliases = Annotated[tuple[Name, ...], Meta(max_length=MOST_ALIASES)]
"""Other names by which the prose may call a subject, such as those that it used to have."""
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
    aliases: tuple[str, ...] = ()
    noted_by: int | None = None


class Character(Note, frozen=True, tag="character"):
    """Someone in the story. A bond is with the witch of this note's seat."""

    name: Name
    about: Blurb = ""
    card: Code | None = None
    bond: bool = False
    aliases: Aliases = ()
    noted_by: Annotated[int, Meta(ge=0)] | None = None
    """The seat whose character it is, if another witch has the bond."""

    def as_event(self) -> Event:
        return Introduced(
            self.seat, self.name, self.about, self.card, self.bond, self.aliases, self.noted_by
        )


class Located(Event, frozen=True, tag="located"):
    seat: int
    name: str
    about: str
    card: Code | None
    aliases: tuple[str, ...]


class Location(Note, frozen=True, tag="place"):
    """Somewhere in the story. In the code, a place is an index in the record."""

    name: Name
    about: Blurb = ""
    card: Code | None = None
    aliases: Aliases = ()

    def as_event(self) -> Event:
        return Located(self.seat, self.name, self.about, self.card, self.aliases)


class Threaded(Event, frozen=True, tag="threaded"):
    seat: int
    text: str
    resolved: bool
    card: Code | None = None
    aliases: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.text


class Thread(Note, frozen=True, tag="thread"):
    """A loose end."""

    text: Blurb
    resolved: bool = False
    card: Code | None = None
    aliases: Aliases = ()

    def as_event(self) -> Event:
        return Threaded(self.seat, self.text, self.resolved, self.card, self.aliases)


class SceneTitled(Event, frozen=True, tag="scene_titled"):
    text: str
    scene: int


class SceneTitle(Note, frozen=True, tag="scene_title"):
    """It goes by the scene's number, so it outlasts an undo and waits for that scene to open."""

    text: Name
    scene: Annotated[int, Meta(ge=1)] = 1

    def as_event(self) -> Event:
        return SceneTitled(self.text, self.scene)


Subject = Introduced | Located | Threaded
"""What has an entry of its own in the story's lists, and can be named in its prose."""

STORY_NOTES = (Title, LeaveOut, Close, Character, Location, Thread, SceneTitle)
