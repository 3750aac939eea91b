"""A game's policy: all that a table must settle and the rules do not, such as who may do what.

Each game's folder has a subclass named `TablePolicy`, in `table/policy.py`. The defaults here
make a game for people alone, whose dice the app throws.
"""

import random
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from msgspec import Struct

from witchtable.core import registry
from witchtable.core.errors import BadOptions, IllegalMove
from witchtable.core.game import Sight, rules_in, seat_name_in
from witchtable.core.notes import Note, Redo, Sit, Undo
from witchtable.core.rules import CHANCE, SPECTATOR, Entry, Event, Prompt, Viewer, maker_of
from witchtable.storage.rows import Summary
from witchtable.tables import growth
from witchtable.tables.actions import Action, NewTable
from witchtable.tables.background import Job
from witchtable.tables.errors import NotAllowed
from witchtable.tables.lesson_progress import Coaching, Progress
from witchtable.tables.lessons import lesson_named
from witchtable.tables.setup import Player
from witchtable.tables.table import Table

View = TypeVar("View")


class HistoryLine(Struct, frozen=True, gc=False, cache_hash=True):
    """An event as one viewer is told it, with its sentence."""

    place: int
    """Where in the record it happened."""
    event: Event
    text: str


class BotCharacter(Struct, frozen=True, gc=False):
    name: str
    manner: str | None
    """How it likes to play, in words that go on from its name."""


class Bots(Protocol):
    def level(self, typed: str | None) -> str:
        """The level of that name, or with None the usual one. Raises `BadOptions`."""

    def move(self, level: str, sight: Sight[Any], rng: random.Random) -> Job[Entry]: ...

    def random_move(self, sight: Sight[Any], rng: random.Random) -> Entry:
        """In place of a bot that has failed."""


class Policy(Generic[View]):
    view_type: ClassVar[type]
    """For the API's description, like `info_type`."""
    info_type: ClassVar[type | None] = None
    noun: ClassVar[str] = "game"
    """What messages call one of these."""
    actions: ClassVar[tuple[type[Action], ...]] = ()
    """Its own, which `act` carries out."""
    bots: ClassVar[Bots | None] = None
    is_private: ClassVar[bool] = False
    """Closed to all but its players, unless they make a link for spectators."""
    offers_real_dice: ClassVar[bool] = False
    offers_sharing: ClassVar[bool] = False
    """Whether people can pass one device round, with a cover between their turns."""
    expires: ClassVar[bool] = False
    """Whether a server may delete one that nobody came back to finish."""

    def __init__(self, table: Table[View]) -> None:
        self.table = table
        self.rules = rules_in(table.game)

    # Opening and seating

    def begin(self, request: NewTable) -> None:
        """Sets up a new table, whose opener has just been seated."""
        if request.title or request.leave_out:
            raise BadOptions(f"{self.rules.title} has no title, and no themes to leave out.")

    def seat_name(self, seat: int) -> str:
        return seat_name_in(self.table.game, seat)

    def why_not_both(self, seat: int, other: int) -> str | None:
        """Why one person may not know what both of these seats know."""
        return None

    def why_not_free(self, asker: Player, seat: int) -> str | None:
        """Why a bot's seat, or that of someone who is away, cannot be freed during the game."""
        setup, holder = self.table.setup, self.table.setup.player_in(seat)
        if holder and not any(s in setup.bots or s in self.awaited() for s in holder.seats):
            return "Someone else's seat can be freed only while the table is waiting for it."
        # Whoever takes a seat sees its cards, so the people on its side have the say.
        others = [player for player in setup.players if player != holder]
        allies = [player for player in others if not self.why_not_both(player.seats[0], seat)]
        if allies and asker not in allies:
            return "Only someone on that side can free that seat."
        return None

    def seated_for_rematch(self, players: tuple[Player, ...]) -> tuple[Player, ...]:
        return players

    def winners(self) -> Sequence[int]:
        """The seats that have won a finished game, for the score of its rematches."""
        return ()

    # Playing

    def awaited(self) -> tuple[int, ...]:
        """The seats that the table is waiting for."""
        waiting = () if self.table.setup.gathering else self.table.game.waiting
        return tuple(seat for seat in waiting if isinstance(seat, int))

    def offer(self, seat: int) -> tuple[Prompt | None, Sequence[Entry]]:
        """What an awaited seat is asked, and its moves."""
        return self.table.game.prompt(seat), self.table.game.moves(seat)

    def turn(self, seat: int) -> int:
        """The number of the seat's prompt, which a move must quote to show that it is not stale."""
        return self.table.rule_moves

    def play(self, player: Player, entry: Entry, receipt: str) -> None:
        """A person's move or note, for one of their own seats."""
        if maker_of(entry) == CHANCE or isinstance(entry, (Sit, Undo, Redo)):
            raise NotAllowed("That is done by the table, and never by a player's move.")
        self.check_room()
        self.table.play(entry, receipt)

    def act(self, player: Player, action: Action) -> int | None:
        """Carries out one of `actions`. Returns the place of what it wrote, if that is of use."""
        raise NotImplementedError

    def settle(self) -> None:
        """Does at once whatever needs neither a person nor a bot's thought."""
        while CHANCE in self.table.game.waiting:
            if (progress := self.progress()) and progress.next_move is not None:
                progress.play_until(self.table, progress.followed + 1)
            else:
                self.table.play_chance()

    def check_room(self, adding_entry: bool = True) -> None:
        if limit := growth.limit_reached(self.table, adding_entry):
            raise IllegalMove(
                f"This {self.noun} is full: the limit is {limit}. It can still be read and "
                "exported. Begin a new one to go on."
            )

    def bot_should_wait(self, move: Entry) -> bool:
        return False

    def play_for_bot(self, move: Entry) -> None:
        self.table.play(move)

    def tell_of_failure(self, seat: int) -> None:
        """Lets the table know that a bot has failed, and that its next move is a random one."""

    def character(self, seat: int) -> BotCharacter | None:
        return None

    def ordered_action(self, seat: int) -> Action | None:
        """What an awaited seat's standing order would do now."""
        return None

    def is_left_to_order(self, seat: int) -> bool:
        """Whether an awaited seat's order will answer for it, now or once others have moved."""
        return self.ordered_action(seat) is not None

    # What people are told

    def summary(self) -> Summary:
        setup, game = self.table.setup, self.table.game
        status = "Waiting for players" if setup.gathering and not setup.uploaded else game.status
        return Summary(status, game.over, self.awaited())

    def view(self, viewer: Viewer) -> View:
        return self.table.game.view(viewer)

    def info(self, seats: Sequence[int]) -> Any:
        """An `info_type`, for the holder of these seats: whatever they need besides their views."""
        return None

    def offers_hints(self, seat: int) -> bool:
        return False

    def history(self, seats: Sequence[int], since: int) -> list[HistoryLine]:
        """What a person in these seats has seen; with none, what a spectator has."""
        voice: Viewer = seats[0] if len(seats) == 1 else SPECTATOR
        open_to_all = self.table.game.over or not self.rules.has_secrets
        history = []
        for place, event in self.table.game.timeline(since):
            told = event if open_to_all else _told_to_any(event, seats)
            history.append(HistoryLine(place, told, self.narrate(told, voice, place)))
        return history

    def narrate(self, event: Event, voice: Viewer, place: int) -> str:
        """The event's sentence, with the names of the people who held the seats at that place."""
        return self.rules.narrate(event, voice)

    def still_known(
        self, history: list[HistoryLine], watched_from: int | None
    ) -> list[HistoryLine]:
        """What people may look back on. `watched_from` is where a live socket had got to."""
        return history

    def seconds_to_show(self, event: Event) -> float:
        """How long people need to follow an event. It may depend only on what is public."""
        return 0

    # A shared device

    def is_played_in_the_open(self) -> bool:
        """Whether no seat's view or moves hold a secret just now, so that all may look on."""
        return False

    def is_worth_recalling(self, event: Event) -> bool:
        """In the recap for someone who has just been handed the device."""
        return True

    # Lessons

    def progress(self) -> Progress | None:
        """Through the lesson, if this table was opened as one."""
        if (name := self.table.setup.lesson) is None:
            return None
        return Progress(lesson_named(self.rules.name, name), self.moves_in_effect())

    def taught_move(self) -> Entry | None:
        """What comes next, whoever makes it, while the table is following a lesson."""
        return progress.next_move if (progress := self.progress()) else None

    def coaching(self, seats: Sequence[int]) -> Coaching | None:
        progress = self.progress()
        if progress is None or (seat := progress.lesson.script.seat) not in seats:
            return None
        asked = seat in self.awaited() and seat not in self.table.setup.bots
        return progress.coaching(asked, self.prompts_answered_without_a_move())

    def moves_in_effect(self) -> Sequence[Entry]:
        return [entry for entry in self.table.game.entries() if not isinstance(entry, Note)]

    def prompts_answered_without_a_move(self) -> int:
        """How many there have been. The record does not show them, and a lesson counts them."""
        return 0


def policy_for(game: str) -> type[Policy[Any]]:
    kind: type[Policy[Any]] = registry.module_of(game, "table.policy").TablePolicy
    return kind


def policy_at(table: Table[View]) -> Policy[View]:
    policy: Policy[View] = table.policy or policy_for(table.game.name)(table)
    table.policy = policy
    return policy


def _told_to_any(event: Event, seats: Sequence[int]) -> Event:
    if len(seats) == 1:
        return event.told_to(seats[0])
    public = event.told_to(SPECTATOR)
    return next((told for seat in seats if (told := event.told_to(seat)) != public), public)
