"""A game in play: a record so far, and the state that replaying it gives."""

import os
import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from witchtable.core import files
from witchtable.core.entries import entry_json, parse_entry
from witchtable.core.errors import IllegalMove, MalformedMove, NoSuchSeat
from witchtable.core.notes import Note, Redo, Undo, Versioned
from witchtable.core.records import record_json
from witchtable.core.revising import following
from witchtable.core.rules import CHANCE, SPECTATOR, Entry, Event, Prompt, Rules, Viewer, Waiting

View = TypeVar("View")

_SYSTEM_RANDOM = random.SystemRandom()
_BESIDE_THE_RULES = (Note, Undo, Redo)


class _Undone(NamedTuple):
    moves: list[tuple[int, Any]]
    events: list[Sequence[Event]]
    state: Any


class Sight(Struct, Generic[View], frozen=True):
    """All that a seat is ever told. Bots choose from this and nothing else."""

    view: View
    history: tuple[Event, ...]
    prompt: Prompt | None
    moves: Sequence[Entry]


class Game(Generic[View]):
    """Start one with `witchtable.new_game`, or open one with `witchtable.load`.

    Its holder sees everything, as a moderator does. To keep secrets, hand a player only what
    `view`, `history`, `story`, `prompt`, `moves` and `sight` give for that player's seat.
    """

    def __init__(self, rules: Rules[Any, View], options: Mapping[str, Any]) -> None:
        self._rules = rules
        self._state = rules.start(options)
        self._entries: list[Entry] = []
        self._events: list[Sequence[Event]] = []  # one item an entry; emptied by an undo
        self._in_effect: list[tuple[int, Any]] = []  # each rule move's place, and the state before
        self._undone: list[_Undone] = []
        self._revised: list[int] = []
        self._record_id: str | None = None
        self._undoable = Undo in rules.entry_types
        self._kinds = frozenset(rules.entry_types)
        self._histories: dict[Viewer, tuple[int, tuple[Event, ...]]] = {}

    def __repr__(self) -> str:
        return f"<{self._rules.title}: {self.status}>"

    @property
    def name(self) -> str:
        return self._rules.name

    @property
    def options(self) -> dict[str, Any]:
        return self._rules.options(self._state)

    @property
    def seats(self) -> range:
        return self._rules.seats(self._state)

    @property
    def waiting(self) -> Waiting:
        """The seats that may move, `("chance",)` before a die or draw, or `()` at the end."""
        return self._rules.waiting(self._state)

    @property
    def over(self) -> bool:
        return not self.waiting

    @property
    def status(self) -> str:
        """Where the game stands, in a short line that anyone may read."""
        return self._rules.status(self._state)

    @property
    def position(self) -> int:
        """How many entries the record holds."""
        return len(self._entries)

    def moves(self, seat: int | Literal["chance"]) -> Sequence[Entry]:
        """The legal moves. Those of chance are equally likely, so some may be listed twice."""
        if seat == CHANCE:
            return self._rules.chances(self._state)
        return self._rules.moves(self._state, self._seat(seat))

    def prompt(self, seat: int | Literal["chance"]) -> Prompt | None:
        """What is being asked and why, or None if the game is not waiting for this seat."""
        return self._rules.prompt(self._state, seat if seat == CHANCE else self._seat(seat))

    def view(self, seat: Viewer) -> View:
        """What a seat, or `"spectator"`, can see now."""
        return self._rules.view(self._state, self._viewer(seat))

    def history(self, seat: Viewer, since: int = 0) -> tuple[Event, ...]:
        """What a seat saw happen, from a `position` on. Once the game is over, everything."""
        viewer = self._viewer(seat)
        if self.over:
            return self.events(since)
        if since:
            return self._told(viewer, since)
        told_until, history = self._histories.get(viewer, (0, ()))
        history += self._told(viewer, told_until)
        self._histories[viewer] = (self.position, history)
        return history

    def story(self, seat: Viewer, since: int = 0) -> list[str]:
        """The same as `history`, in sentences."""
        return [self._rules.narrate(event, seat) for event in self.history(seat, since)]

    def sight(self, seat: Viewer) -> Sight[View]:
        """A seat's view, history, prompt and moves in one value."""
        if seat == SPECTATOR:
            return Sight(self.view(seat), self.history(seat), None, ())
        return Sight(self.view(seat), self.history(seat), self.prompt(seat), self.moves(seat))

    def summary(self) -> dict[str, Any]:
        """The game as `witchtable replay --json` prints it, with every secret open."""
        summary: dict[str, Any] = msgspec.json.decode(
            msgspec.json.encode(self._rules.summary(self._state))
        )
        return summary

    def play(self, move: Entry | Mapping[str, Any]) -> None:
        """Make one of `moves()`, or a move written as in a record. A refusal changes nothing."""
        entry = self._entry(move)
        events: Sequence[Event] = ()
        if isinstance(entry, _BESIDE_THE_RULES):
            if entry.seat not in self.seats:
                raise IllegalMove(f"This game has no seat {entry.seat}.")
            if isinstance(entry, Note):
                events = (entry.as_event(),)
            elif isinstance(entry, Undo):
                self._undo(entry.count)
            else:
                self._redo()
        else:
            before = self._state
            self._state, events = self._rules.apply(before, entry)
            if self._undoable:
                self._in_effect.append((len(self._entries), before))
                self._undone.clear()
        self._entries.append(entry)
        self._events.append(tuple(events))

    def foresee(self, move: Entry | Mapping[str, Any]) -> Sequence[Event]:
        """What a rule move would cause, up to the next decision, die or draw."""
        return self._rules.apply(self._state, self._entry(move))[1]

    def amend(self, place: int, note: Entry | Mapping[str, Any]) -> None:
        """Put a new version in a note's place, leaving no trace of the old."""
        new, old = self._entry(note), entry_at(self, place)
        if not isinstance(new, Note) or type(old) is not type(new) or new.seat not in self.seats:
            raise IllegalMove("Only a note can be changed, and only for another of its kind.")
        if isinstance(old, Versioned) and isinstance(new, Versioned) and old.uid and not new.uid:
            new = following(old, new)
        restore_note(self, place, new)

    def play_chance(self, rng: random.Random = _SYSTEM_RANDOM) -> None:
        """Throw dice and draw cards until a seat must move or the game is over."""
        while chances := self._rules.chances(self._state):
            self.play(rng.choice(chances))

    def entries(self, since: int = 0) -> Sequence[Entry]:
        """The record's moves, notes and undos, from a `position` on. They hold every secret."""
        return self._entries[since:]

    def events(self, since: int = 0) -> tuple[Event, ...]:
        """All that happened, from a `position` on, with every secret open."""
        return tuple([event for events in self._events[since:] for event in events])

    def timeline(self, since: int = 0, until: int | None = None) -> list[tuple[int, Event]]:
        """The same events, each with the place in the record of the entry that caused it."""
        caused = enumerate(self._events[since:until], since)
        return [(place, event) for place, events in caused for event in events]

    def rewound(self, position: int) -> "Game[View]":
        """A separate game, as this one stood after that many entries."""
        if not 0 <= position <= self.position:
            raise IndexError(f"This game's positions are 0 to {self.position}.")
        game = Game(self._rules, self.options)
        game._record_id = self._record_id
        for entry in self._entries[:position]:
            game.play(entry)
        return game

    def undoable(self) -> dict[int, Entry]:
        """The rule moves that an `undo` can take back, by their place, oldest first."""
        return {place: self._entries[place] for place, _ in self._in_effect}

    def redoable(self) -> Sequence[Entry]:
        """The rule moves that a `redo` would put back."""
        return [self._entries[place] for place, _ in self._undone[-1].moves] if self._undone else []

    def record(self) -> str:
        """The whole game as JSON text."""
        entries = map(entry_json, self._entries)
        return record_json(self.name, self._rules.version, self.options, entries, self._record_id)

    def save(self, path: str | os.PathLike[str]) -> None:
        files.write_text(path, self.record())

    def _entry(self, move: Entry | Mapping[str, Any]) -> Entry:
        if type(move) in self._kinds:
            return move  # type: ignore[return-value]
        if isinstance(move, Entry):
            raise MalformedMove(f"That is not a move of {self._rules.title}.")
        return parse_entry(self._rules, move)

    def _undo(self, count: int) -> None:
        if not 0 < count <= len(self._in_effect):
            many = "not that many moves" if self._in_effect else "no moves"
            raise IllegalMove(f"There are {many} to undo.")
        moves = self._in_effect[-count:]
        del self._in_effect[-count:]
        self._undone.append(_Undone(moves, [self._events[at] for at, _ in moves], self._state))
        self._state = moves[0][1]
        for place, _ in moves:
            self._events[place] = ()
        self._revise(moves[0][0])

    def _redo(self) -> None:
        if not self._undone:
            raise IllegalMove("There is nothing to redo.")
        moves, events, self._state = self._undone.pop()
        self._in_effect += moves
        for (place, _), caused in zip(moves, events, strict=True):
            self._events[place] = caused
        self._revise(moves[0][0])

    def _revise(self, place: int) -> None:
        self._revised.append(place)
        self._histories.clear()

    def _told(self, viewer: Viewer, since: int) -> tuple[Event, ...]:
        return tuple([event.told_to(viewer) for event in self.events(since)])

    def _viewer(self, viewer: Viewer) -> Viewer:
        return viewer if viewer == SPECTATOR else self._seat(viewer)

    def _seat(self, seat: int) -> int:
        if seat not in self.seats:
            last = self.seats[-1]
            seats = f"its seats are 0 to {last}" if last else "its only seat is 0"
            raise NoSuchSeat(f"This game has no seat {seat!r}: {seats}.")
        return seat


# For the layers above. As functions, these are no part of a `Game`'s public interface, and none
# of them costs more in a long record than in a short one.


def rules_in(game: Game[View]) -> Rules[Any, View]:
    """Those of the version that it was begun with."""
    return game._rules


def state_in(game: Game[Any]) -> Any:
    """It holds every secret."""
    return game._state


def record_id_in(game: Game[Any]) -> str | None:
    return game._record_id


def set_record_id(game: Game[Any], record_id: str | None) -> None:
    game._record_id = record_id


def seat_name_in(game: Game[Any], seat: int) -> str:
    return game._rules.seat_name(game._state, seat)


def entry_at(game: Game[Any], place: int) -> Entry | None:
    return game._entries[place] if 0 <= place < game.position else None


def events_at(game: Game[Any], place: int) -> Sequence[Event]:
    """What one entry caused, which is nothing if it has been undone."""
    return game._events[place]


def restore_note(game: Game[Any], place: int, note: Note) -> None:
    """Puts a note back exactly as it was, which `amend` would take for a new version."""
    game._entries[place], game._events[place] = note, (note.as_event(),)
    game._revise(place)


def latest_moves(game: Game[Any]) -> Iterator[tuple[int, Entry]]:
    """The same as `undoable`, but newest first."""
    return ((place, game._entries[place]) for place, _ in reversed(game._in_effect))


def revisions(game: Game[Any]) -> Sequence[int]:
    """For each undo, redo and amendment so far, the first place whose events it changed."""
    return game._revised
