"""Tables for a program that waits for each thing in turn, as the terminal and the commands do."""

import random
import secrets
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from witchtable.core.game import Game
from witchtable.core.rules import Entry
from witchtable.storage.errors import NoSuchTable
from witchtable.storage.rows import Found
from witchtable.storage.sql_store import SqlStore
from witchtable.tables import actions as a
from witchtable.tables.acting import act
from witchtable.tables.errors import NotAllowed, StaleMove
from witchtable.tables.growth import check_size
from witchtable.tables.keys import Visitor
from witchtable.tables.lessons import taught_move
from witchtable.tables.policy import Policy, Seats, policy_at
from witchtable.tables.saved import Listing, SavedTable, changes_at, listing_of, terms_of
from witchtable.tables.seating import note_help
from witchtable.tables.setup import Player, Setup
from witchtable.tables.table import Table

View = TypeVar("View")


class Saves:
    """A database's games, as tables and not as rows."""

    def __init__(self, location: str | None = None) -> None:
        self.sql = SqlStore(location)

    def close(self) -> None:
        self.sql.close()

    def listings(self, key_hashes: Sequence[str] | None = None) -> list[Listing]:
        return list(map(listing_of, self.sql.rows(key_hashes)))

    def deleted_listings(self) -> list[Listing]:
        return list(map(listing_of, self.sql.rows(deleted=True)))

    def read(self, table_id: int) -> SavedTable:
        try:
            return SavedTable(self.sql.read(table_id))
        except NoSuchTable:
            if all(row.id != table_id for row in self.sql.rows(deleted=True)):
                raise
        raise NoSuchTable(f"Game {table_id} is deleted. Try `witchtable bring-back {table_id}`.")

    def find(self, code: str) -> Found | None:
        return self.sql.find(code)

    def save(self, tables: Sequence[Table[Any]]) -> list[bool]:
        """Saves tables. One that was changed elsewhere meanwhile gets False, and is not saved."""
        ids = self.sql.save(list(map(changes_at, tables)))
        for table, table_id in zip(tables, ids, strict=True):
            if table_id:
                table.mark_saved(table_id)
        return list(map(bool, ids))


class BotMove(NamedTuple):
    seat: int
    move: Entry
    has_failed: bool


class LocalTable(Generic[View]):
    """One person's table. They act as they would through a server, and each change is saved."""

    def __init__(self, saves: Saves, table_id: int) -> None:
        self.id = table_id
        self._saves = saves
        self._load()

    @property
    def game(self) -> Game[View]:
        return self._table.game

    @property
    def setup(self) -> Setup:
        return self._table.setup

    @property
    def player(self) -> Player:
        return self.setup.players[0]

    @property
    def policy(self) -> Policy[View]:
        return policy_at(self._table)

    def act(self, action: a.Action) -> None:
        """Carries out an action. After a `StaleMove` the table has caught up, so ask again."""
        self._change(lambda: self._act(action))

    def answer(self, kind: Callable[..., a.Answer], *more: object) -> None:
        self.act(kind(new_id(), self.policy.turn(self.player.seats[0]), *more))

    def play(self, move: Entry | dict[str, Any]) -> None:
        written = msgspec.to_builtins(move)
        self.act(a.Move(written, new_id(), self.policy.turn(written.get("seat", 0))))

    def take_in(self, file: Game[View]) -> bool:
        """Merges another copy of the game into this one, if all of it has a place here."""
        if terms_of(file) != terms_of(self.game):
            return False
        seats = Seats(self.player.seats, ())
        merge = self.policy.merge(self.game.entries(), file.entries(), seats, True)

        def take() -> None:
            self.policy.take(merge, self.player)
            check_size(self._table)
            if merge.added:
                self._table.setup = self.policy.restored(self.setup, self.game, self.player)

        if merge.takes_all:
            self._change(take)
        return merge.takes_all

    def rng(self, purpose: str) -> random.Random:
        return self._table.rng(purpose)

    def settle(self) -> None:
        """Throws the dice and draws the cards that a new or resumed game is waiting for."""
        self._change(lambda: None)

    def note_help(self, seat: int) -> None:
        self._change(lambda: note_help(self._table, seat))

    def next_bot_move(self) -> BotMove | None:
        """The move of the first awaited bot that need not wait for the player."""
        policy, levels = self.policy, self.setup.bots
        for seat in policy.awaited():
            if policy.bots and seat in levels:
                sight, rng = self.game.sight(seat), self.rng("bot")
                try:
                    job = policy.bots.move(levels[seat], sight, rng)
                    chosen = BotMove(seat, taught_move(self._table) or job.run(), has_failed=False)
                except Exception:
                    chosen = BotMove(seat, policy.bots.random_move(sight, rng), has_failed=True)
                if not policy.bots.should_wait(self._table, chosen.move):
                    return chosen
        return None

    def play_for_bot(self, chosen: BotMove) -> None:
        bots, failed_seat = self.policy.bots, chosen.seat if chosen.has_failed else None
        assert bots is not None
        self._change(lambda: bots.play(self._table, chosen.move, failed_seat))

    def _act(self, action: a.Action) -> None:
        act(self._table, Visitor(self.player.key_hashes[0]), action, frozenset())

    def _change(self, make: Callable[[], None]) -> None:
        try:
            self._take_over()
            make()
            self.policy.settle()
            saved = not self._table.changed or self._saves.save([self._table])[0]
        except BaseException:
            self._table.roll_back()
            raise
        if not saved:
            self._load()
            raise StaleMove(f"Game {self.id} has been played on somewhere else meanwhile.")

    def _take_over(self) -> None:
        """Clears what a browser may have left: a running timer, a stand-in, or a free seat."""
        self._table.update_hosting(deadlines={})
        self._act(a.TakeBack())
        for seat in self.game.seats:
            if not self.setup.player_in(seat) and seat not in self.setup.bots:
                self._act(a.HandToBot(seat) if self.policy.bots else a.TakeSeat(seat))

    def _load(self) -> None:
        table: Table[View] = self._saves.read(self.id).table()
        if len(table.setup.players) != 1 or table.setup.gathering:
            raise NotAllowed(f"Game {self.id} is shared with other people: play it in the browser.")
        self._table = table


def new_id() -> str:
    return secrets.token_urlsafe(8)
