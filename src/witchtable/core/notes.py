"""The entries of a record that never reach the rules: notes and undos."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from witchtable.core.limits import LONGEST_NAME, LONGEST_PARAGRAPH, LONGEST_TIMER
from witchtable.core.rules import CHANCE, Entry, Event, maker_of
from witchtable.core.words import span

Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Paragraph = Annotated[str, Meta(max_length=LONGEST_PARAGRAPH)]


class Note(Entry, frozen=True):
    """Legal for any seat at any point. It changes nothing in the rules, and undo keeps it."""

    seat: int

    def as_event(self) -> Event:
        raise NotImplementedError


class Wrote(Event, frozen=True, tag="wrote"):
    seat: int
    text: str
    after: int | None = None
    topic: str = ""


class Write(Note, frozen=True, tag="write"):
    """A paragraph of the journal."""

    text: Paragraph
    after: Annotated[int, Meta(ge=0)] | None = None
    """For one that is put in later: the place in the record that it follows."""
    topic: Name = ""
    """What it was written in answer to, if anything. The game gives this its meaning."""

    def as_event(self) -> Event:
        return Wrote(self.seat, self.text, self.after, self.topic)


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


def undo_last_choice(seat: int, newest_first: Iterable[Entry]) -> Undo:
    """Takes back the last move that a seat chose, with the dice and cards that followed it."""
    makers = enumerate(map(maker_of, newest_first), 1)
    chosen = (count for count, maker in makers if maker != CHANCE)
    return Undo(seat, next(chosen, 1))
