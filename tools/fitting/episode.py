"""One practice game on the real rules, which stops at each decision to ask the policy."""

import random
from collections import defaultdict
from collections.abc import Generator, Mapping
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from tools.fitting.tables import Towns
from witchtable.core.game import Game
from witchtable.core.rules import CHANCE, Entry
from witchtable.games.covens.bots.cunning import hunter
from witchtable.games.covens.bots.cunning.movements import PUBLIC
from witchtable.games.covens.bots.cunning.planning import own_plan
from witchtable.games.covens.bots.cunning.questions import (
    NetworkQuery,
    Topic,
    castings,
    cell_of,
    hats,
    plans,
)
from witchtable.games.covens.bots.cunning.round_log import RoundLog, first_round_log
from witchtable.games.covens.rules import moves as m
from witchtable.games.covens.rules.dealing import deals_in_order
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.events import RoundBegan
from witchtable.games.covens.rules.options import Options
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.talk import Propose

T = TypeVar("T")
Asking = Generator[tuple[NetworkQuery, list[int]], int, T]
"""Yields a question and its legal cells, and is sent the one chosen."""

_TOPICS: dict[type, Topic] = {
    m.Deal: Topic.DEAL,
    m.Hunt: Topic.HUNT,
    m.Rehome: Topic.REHOME,
    m.Answer: Topic.ANSWER,
    m.More: Topic.MORE,
}
_ODD_PLANS = 0.08  # people propose all sorts


class EndedRound(NamedTuple):
    log: RoundLog
    decisions: int
    """How many came before it."""


class Episode:
    def __init__(self, options: Options, towns: Towns, searching: bool, rng: random.Random) -> None:
        """A `searching` Hunter is the real one. The other is the policy, which is much quicker."""
        self.habit, self._bot = towns
        self._searching = searching
        self.round_ends: list[EndedRound] = []
        self.luck: dict[int, float] = defaultdict(float)
        """The towns' luck, by the decisions before it, if this kind of game counts it."""
        self.game = Game(COVENS, msgspec.to_builtins(options))
        self._log, self._rng, self._chance = first_round_log(options), rng, rng
        self._decisions = 0

    def play(self) -> Asking[None]:
        game = self.game
        while waiting := game.waiting:
            seat = waiting[0]
            if seat == CHANCE:
                self._make(self._chance.choice(game.moves(seat)))
            elif self._log.plan is None:
                yield from self._plan()
            elif seat != HUNTER and self._bot:
                self._make(self._bot(game.sight(seat), self._rng))
            elif not self._log.hat:
                yield from self._census()
            else:
                self._make((yield from self._move(seat)))

    def _plan(self) -> Asking[None]:
        if self._bot:
            self._log = replace(self._log, plan=own_plan(self._log))
            return
        options = plans(self._log)
        if self._rng.random() < _ODD_PLANS:
            plan = self._rng.choice(list(options.values()))
        else:
            plan = yield from self._ask(NetworkQuery(self._log, PUBLIC, Topic.PLAN), options)
        self._log = replace(self._log, plan=plan)
        # The Hunter hears it, or an odd plan would seem good only for being unexpected.
        self._make(Propose(1, "gather", plan.suit, plan.gatherer))

    def _census(self) -> Asking[None]:
        offers = (move for town in self._log.towns for move in self.game.moves(town))
        casts = {move.spell: move for move in offers if isinstance(move, m.Cast)}
        for slot in self._log.spells.slots:
            question = NetworkQuery(self._log, PUBLIC, Topic.CAST, tile=slot)
            if slot.spell.key in casts and (yield from self._ask(question, castings(self._log))):
                self._make(casts[slot.spell.key])
        first = yield from self._ask(NetworkQuery(self._log, PUBLIC, Topic.HAT), hats(self._log))
        for town in self._log.towns:
            self._make(m.Nominate(town, first))

    def _move(self, seat: int) -> Asking[Entry]:
        moves = self.game.moves(seat)
        topic = _TOPICS.get(type(moves[0]), Topic.TRAVEL)
        question = NetworkQuery(self._log, seat, topic, self.habit)
        if seat == HUNTER and (move := self._hunters_own(topic)):
            self._decisions += 1
            yield question, [cell_of(move)]  # so that `value` learns this position too
            return move
        if topic == Topic.DEAL:
            moves = deals_in_order(self.game.sight(seat))
        options = {cell_of(move, self._log.handing[1]): move for move in moves}
        return (yield from self._ask(question, options))

    def _hunters_own(self, topic: Topic) -> Entry | None:
        """The Hunter's move, unless it is left to the policy that is being fitted."""
        if self._searching and topic != Topic.DEAL:
            return hunter.choose(self.game.sight(HUNTER), self._rng)
        return None

    def _ask(self, question: NetworkQuery, options: Mapping[int, Any]) -> Asking[Any]:
        if len(options) == 1:
            return next(iter(options.values()))
        self._decisions += 1
        return options[(yield question, list(options))]

    def _make(self, move: Entry) -> None:
        position = self.game.position
        self.game.play(move)
        for event in self.game.events(position):
            if isinstance(event, RoundBegan) and event.round > 1:
                self.round_ends.append(EndedRound(self._log, self._decisions))
            self._log = self._log.after(event)
