"""The bots at a table: when they move, and the jobs in which a worker finds moves and hints."""

import random
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from witchtable.core.game import Sight
from witchtable.core.rules import SPECTATOR, Entry, Event
from witchtable.games.covens.bots.levels import (
    BOTS,
    DEFAULT_LEVEL,
    bot_name,
    in_character,
    load_bot,
    source_of,
)
from witchtable.games.covens.bots.phrases import FAILED
from witchtable.games.covens.rules.moves import Nominate
from witchtable.games.covens.rules.names import Names
from witchtable.games.covens.rules.seats import HUNTER, same_side
from witchtable.games.covens.rules.talk import Say
from witchtable.games.covens.rules.view import View
from witchtable.games.covens.table import look, orders
from witchtable.games.covens.table.pacing import seconds_to_show
from witchtable.games.covens.table.setup import CovensSetup, setup_of
from witchtable.tables.background import Job
from witchtable.tables.lessons import taught_move
from witchtable.tables.policy import policy_at
from witchtable.tables.table import Table

if TYPE_CHECKING:  # a device imports advice only once someone asks for it
    from witchtable.games.covens.advice.hints import Hint
    from witchtable.games.covens.advice.odds import TownOdds


class CovensBots:
    def level(self, typed: str | None) -> str:
        return DEFAULT_LEVEL if typed is None else bot_name(typed)

    def move(self, level: str, sight: Sight[View], rng: random.Random) -> Job[Entry]:
        """The job of choosing a move.

        An operator's bots have their own queue, so one that hangs holds up none of ours.
        """
        source = source_of(level)
        think = partial(_think, source, sight, rng)
        is_light = source in ("random", "steady")
        return Job("bots" if source in BOTS else "own bots", think, _Loading(source), is_light)

    def random_move(self, sight: Sight[View], rng: random.Random) -> Entry:
        return load_bot("random")(sight, rng)

    def should_wait(self, table: Table[View], move: Entry) -> bool:
        """Whether people are to move before a bot makes this move.

        Bot towns nominate after the people, so as to follow them, unless a person follows a bot.
        While someone holds a shared device, bots only answer them, so that all see the rest.
        """
        if (sharing := setup_of(table).sharing) and sharing.holder:
            return table.game.view(SPECTATOR).handing_to not in sharing.holders_seats
        if taught := taught_move(table):
            return getattr(taught, "seat", None) not in table.setup.bots
        if not isinstance(move, Nominate):
            return False
        towns = [seat for seat in policy_at(table).awaited() if seat != HUNTER]
        if orders.last_followed(table, move.seat) in towns:
            return True
        bots = [seat for seat in towns if seat in table.setup.bots]
        people = (seat for seat in towns if seat not in bots)
        return any(orders.last_followed(table, seat) not in bots for seat in people)

    def play(self, table: Table[View], move: Entry, failed_seat: int | None = None) -> None:
        if failed_seat is not None:
            table.play(Say(failed_seat, FAILED))
        move = taught_move(table) or orders.obeyed(table, move)
        look.play_or_hold(table, move, None)
        orders.use_up(table, move)

    def seconds_to_show(self, event: Event) -> float:
        return seconds_to_show(event)


def offers_hints(table: Table[View], seat: int) -> bool:
    """Whether a seat may have hints: only in a card game against bots, where nobody is cheated."""
    if not isinstance(setup := table.setup, CovensSetup):
        return False
    if setup.sharing and seat not in setup.sharing.seats_shown:
        return False  # a hint's reason may rest on a secret
    rivals = [other for other in table.game.seats if not same_side(seat, other)]
    return not any(map(setup.player_in, rivals)) and taught_move(table) is None


def hint_job(sight: Sight[View], names: Names) -> "Job[Hint]":
    from witchtable.games.covens.advice.hints import hint

    return Job("bots", partial(hint, sight, names), _Loading("cunning"))


def odds_job(sight: Sight[View]) -> "Job[list[TownOdds]]":
    from witchtable.games.covens.advice.odds import odds_for

    return Job("bots", partial(odds_for, sight), _Loading("cunning"))


class _Loading(Struct, frozen=True):
    source: str

    def __call__(self) -> None:
        load_bot(self.source)


def _think(source: str, sight: Sight[View], rng: random.Random) -> Entry:
    return (in_character if source == "cunning" else load_bot(source))(sight, rng)
