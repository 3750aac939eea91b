"""The bots as a table uses them: each move and hint is a job for a worker."""

import random
from functools import partial

from msgspec import Struct

from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.games.covens.advice.hints import Hint, hint
from witchtable.games.covens.advice.odds import TownOdds, odds_for
from witchtable.games.covens.bots.levels import (
    BOTS,
    DEFAULT_LEVEL,
    bot_name,
    in_character,
    load_bot,
    source_of,
)
from witchtable.games.covens.rules.view import View
from witchtable.tables.background import Job


class CovensBots:
    def level(self, typed: str | None) -> str:
        return DEFAULT_LEVEL if typed is None else bot_name(typed)

    def move(self, level: str, sight: Sight[View], rng: random.Random) -> Job[Entry]:
        """An operator's bots have their own queue, so one that hangs holds up none of ours."""
        source = source_of(level)
        think = partial(_think, source, sight, rng)
        return Job("bots" if source in BOTS else "own bots", think, _Loading(source))

    def random_move(self, sight: Sight[View], rng: random.Random) -> Entry:
        return load_bot("random")(sight, rng)


def hint_job(sight: Sight[View]) -> Job[Hint]:
    return Job("bots", partial(hint, sight), _Loading("cunning"))


def odds_job(sight: Sight[View]) -> Job[list[TownOdds]]:
    return Job("bots", partial(odds_for, sight), _Loading("cunning"))


class _Loading(Struct, frozen=True):
    source: str

    def __call__(self) -> None:
        load_bot(self.source)


def _think(source: str, sight: Sight[View], rng: random.Random) -> Entry:
    return (in_character if source == "cunning" else load_bot(source))(sight, rng)
