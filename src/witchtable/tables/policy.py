"""A game's policy: all that a table must settle and the rules do not, such as who may do what.

Each game's folder has a subclass named `TablePolicy`, in `table/policy.py`. The defaults here
make a game for people alone, whose dice the app throws.
"""

import random
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from witchtable.core import registry
from witchtable.core.errors import IllegalMove
from witchtable.core.game import Game, Sight, rules_in, seat_name_in
from witchtable.core.merges import Merge, merge_by_going_on
from witchtable.core.notes import Redo, Sit, Undo
from witchtable.core.rules import CHANCE, SPECTATOR, Entry, Event, Prompt, Viewer, maker_of
from witchtable.core.words import sentence
from witchtable.storage.rows import Summary
from witchtable.tables import growth
from witchtable.tables.actions import Action, NewTable
from witchtable.tables.background import Job
from witchtable.tables.errors import NotAllowed
from witchtable.tables.keys import Visitor
from witchtable.tables.lessons import Coaching, progress_at
from witchtable.tables.setup import Player, Setup
from witchtable.tables.snapshot import BotCharacter, HistoryLine, SeatInfo, Snapshot
from witchtable.tables.table import Table

View = TypeVar("View")


class Bots(Protocol):
    """A game's bots. Only a game that has them can have a timer."""

    def level(self, typed: str | None) -> str:
        """The level of that name, or with None the usual one. Raises `BadOptions`."""

    def move(self, level: str, sight: Sight[Any], rng: random.Random) -> Job[Entry]:
        """The job of choosing a move."""

    def random_move(self, sight: Sight[Any], rng: random.Random) -> Entry:
        """A move to make in place of a bot that has failed."""

    def should_wait(self, table: Table[Any], move: Entry) -> bool:
        """Whether people are to move before a bot makes this move."""

    def play(self, table: Table[Any], move: Entry, failed_seat: int | None = None) -> None:
        """Makes a bot's move. If that seat's bot has failed, the table is told so first."""

    def seconds_to_show(self, event: Event) -> float:
        """How long bots pause for people to follow an event. Only what is public may affect it."""


class StandingOrders(Protocol):
    """The orders that players have left at a table, to be carried out while they are away."""

    def action_for(self, seat: int) -> Action | None:
        """What an awaited seat's order would do now."""

    def will_answer(self, seat: int) -> bool:
        """Whether an awaited seat's order will answer for it, now or once others have moved."""


class OwnSeats(NamedTuple):
    shown: tuple[int, ...]
    """The seats whose secrets a player may be told just now."""
    in_play: tuple[int, ...]
    """The seats that the player may act for just now."""


class Seats(NamedTuple):
    own: Sequence[int]
    others: Sequence[int]
    """Those that other people hold."""


class Policy(Generic[View]):
    view_type: ClassVar[type]
    info_type: ClassVar[type | None] = None
    """The type of a snapshot's `info`. Like `view_type`, it is for the API's description."""
    setup_type: ClassVar[type[Setup]] = Setup
    noun: ClassVar[str] = "game"
    """What messages call one of these."""
    request_keys: ClassVar[tuple[str, ...]] = ()
    """Which of `actions.KEYS_OF_SOME_GAMES` a new table takes. `begin` reads them."""
    actions: ClassVar[tuple[type[Action], ...]] = ()
    """The game's own actions, which `act` carries out."""
    unsent_type: ClassVar[type[Action] | None] = None
    """The action that a browser keeps until it is saved. A file can include those that wait."""
    bots: ClassVar[Bots | None] = None
    is_private: ClassVar[bool] = False
    """Whether a table is closed to all but its players, unless they make a link for spectators."""
    expires: ClassVar[bool] = False
    """Whether a server may delete a table that nobody came back to finish."""

    def __init__(self, table: Table[View]) -> None:
        self.table = table
        self.rules = rules_in(table.game)
        self._public_seats: tuple[SeatInfo, ...] = ()
        self._described_at: object = None

    # Opening a table

    def begin(self, request: NewTable, opener: Visitor) -> None:
        """Sets up a new table. If this seats nobody, the opener gets the seat they asked for."""

    def close_lobby(self) -> None:
        """Fits the game to those who have come, when one of them asks to start."""

    def carry_into_rematch(self, new: Table[View]) -> None:
        """Gives a rematch whatever `Setup.for_rematch` does not, such as a change of roles."""

    @classmethod
    def restored(cls, setup: Setup, game: Game[View], player: Player) -> Setup:
        """The setup with which this player goes on from a file's record. Raises `BadFile`."""
        return setup

    @classmethod
    def merge(
        cls, here: Sequence[Entry], file: Sequence[Entry], seats: Seats, with_moves: bool
    ) -> Merge:
        """What a file's copy of the record would change. Another table may be taking its moves."""
        return merge_by_going_on(here, file, seats.others) if with_moves else Merge()

    def take(self, merge: Merge, player: Player) -> None:
        """Carries out a merge for the player who opened the file."""
        for place, note in merge.amended:
            self.table.amend(place, note)
        for entry in merge.added:
            self.table.play(entry)

    # Seats

    def seat_name(self, seat: int) -> str:
        return seat_name_in(self.table.game, seat)

    def character(self, seat: int) -> BotCharacter | None:
        """Who a seat's bot is, in a game whose bots have names."""
        return None

    def public_seats(self, here: frozenset[str]) -> tuple[SeatInfo, ...]:
        """The seats as a spectator is told them. Every visitor's snapshot starts from these."""
        if (now := (self.table.game.position, self.table.setup, here)) != self._described_at:
            self._public_seats, self._described_at = self._describe_seats(here), now
        return self._public_seats

    def _describe_seats(self, here: frozenset[str]) -> tuple[SeatInfo, ...]:
        setup, awaited, seats = self.table.setup, self.awaited(), []
        for seat in self.table.game.seats:
            holder, deadline = setup.player_in(seat), setup.hosting.deadlines.get(seat)
            present = holder is not None and holder.is_among(here)
            # With no timer, a deadline only keeps a bot from an absent player's seat.
            if present and setup.house_rules.timer is None:
                deadline = None
            info = SeatInfo(
                seat,
                sentence(self.seat_name(seat)),
                name=setup.name_in(seat),
                bot=setup.bots.get(seat),
                yours=False,
                present=present,
                awaited=seat in awaited,
                freeable=False,
                deadline=deadline.at if deadline else None,
                character=self.character(seat),
            )
            seats.append(info)
        return tuple(seats)

    def seats_in_order(self) -> Sequence[int]:
        """The seats, in the order that they are given to people who ask for any."""
        return self.table.game.seats

    def seats_of(self, player: Player, covered: bool = False) -> OwnSeats:
        """The seats open to a player now. `covered` is for a page that a browser may keep."""
        return OwnSeats(player.seats, player.seats)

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

    def has_accepted(self, receipt: str) -> bool:
        """Whether the move with this receipt has been taken already, so that this is a repeat."""
        return self.table.place_of(receipt) is not None

    def why_not(self, action: Action) -> str | None:
        """Why this table refuses one of the actions that tables usually allow."""
        return None

    def play(self, player: Player, entry: Entry, receipt: str) -> None:
        """Makes a person's move or note, for one of their own seats."""
        if maker_of(entry) == CHANCE or isinstance(entry, (Sit, Undo, Redo)):
            raise NotAllowed("That is done by the table, and never by a player's move.")
        self.check_room()
        self.table.play(entry, receipt)

    def act(self, player: Player, action: Action) -> int | None:
        """Carries out one of `actions`, or the game's own keys of a `Configure`.

        Returns the place of what it wrote, if that is of use.
        """
        raise NotAllowed("That cannot be done in this game.")

    def settle(self) -> None:
        """Does at once whatever needs neither a person nor a bot's thought."""
        while CHANCE in self.table.game.waiting:
            if (progress := progress_at(self.table)) and progress.next_move is not None:
                progress.play_until(self.table, progress.followed + 1)
            else:
                self.table.play_chance()

    def standing_orders(self) -> StandingOrders | None:
        """The standing orders at this table, if there are any."""
        return None

    def check_room(self, adding_entry: bool = True) -> None:
        if limit := growth.limit_reached(self.table, adding_entry):
            raise IllegalMove(
                f"This {self.noun} is full: the limit is {limit}. It can still be read and "
                "exported. Begin a new one to go on."
            )

    # What people are told

    def summary(self) -> Summary:
        setup, game = self.table.setup, self.table.game
        status = "Waiting for players" if setup.is_in_lobby else game.status
        return Summary(status, game.over, self.awaited())

    def view(self, viewer: Viewer) -> View:
        return self.table.game.view(viewer)

    def history(self, seats: Sequence[int], since: int) -> list[HistoryLine]:
        """What a person in these seats has seen, or with none, what a spectator has."""

        def line(place: int, event: Event, voice: Viewer) -> HistoryLine:
            return HistoryLine(place, event, self.rules.narrate(event, voice))

        return history_of(self.table.game, seats, since, line)

    def record_for(self, player: Player | None) -> str:
        """The record that a player may download, or with none, a spectator."""
        return self.table.game.record()

    def coaching(self, seats: Sequence[int], looks: int = 0) -> Coaching | None:
        """What a lesson's coach says. `looks` counts the prompts answered without a move."""
        progress = progress_at(self.table)
        if progress is None or (seat := progress.lesson.script.seat) not in seats:
            return None
        asked = seat in self.awaited() and seat not in self.table.setup.bots
        return progress.coaching(asked, looks)

    def complete(self, seen: Snapshot, player: Player | None, watched_from: int | None) -> Snapshot:
        """Adds the game's own parts to a snapshot. A live socket had got to `watched_from`."""
        return seen


def policy_for(game: str) -> type[Policy[Any]]:
    kind: type[Policy[Any]] = registry.module_of(game, "table.policy").TablePolicy
    return kind


def policy_at(table: Table[View]) -> Policy[View]:
    policy: Policy[View] = table.policy or policy_for(table.game.name)(table)
    table.policy = policy
    return policy


def ordered_action(table: Table[Any], seat: int) -> Action | None:
    """What an awaited seat's standing order would do now, if it has one."""
    return orders.action_for(seat) if (orders := policy_at(table).standing_orders()) else None


def is_left_to_order(table: Table[Any], seat: int) -> bool:
    """Whether a standing order will answer for an awaited seat, so that nobody need be asked."""
    return orders.will_answer(seat) if (orders := policy_at(table).standing_orders()) else False


def history_of(
    game: Game[Any],
    seats: Sequence[int],
    since: int,
    line: Callable[[int, Event, Viewer], HistoryLine],
) -> list[HistoryLine]:
    """The events as these seats saw them. `line` is given each, with its place and a voice."""
    voice: Viewer = seats[0] if len(seats) == 1 else SPECTATOR
    open_to_all = game.over or not rules_in(game).has_secrets
    history = []
    for place, event in game.timeline(since):
        told = event if open_to_all else _told_to_any(event, seats)
        history.append(line(place, told, voice))
    return history


def _told_to_any(event: Event, seats: Sequence[int]) -> Event:
    if len(seats) == 1:
        return event.told_to(seats[0])
    public = event.told_to(SPECTATOR)
    return next((told for seat in seats if (told := event.told_to(seat)) != public), public)
