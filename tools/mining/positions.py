"""A position that may make a puzzle, and a puzzle that was found in it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from tools.mining.arrangements import Arrangement, Truth, arrangements
from tools.mining.reasoning import Backwards, Proof
from tools.mining.travel import Travel
from witchtable.core.rules import Entry
from witchtable.games.covens.puzzles.claims import PuzzleFault
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.engine import COVENS


class Position:
    def __init__(self, seen: Travel, entries: Sequence[Entry], is_variation: bool = False) -> None:
        self.seen, self.view, self.entries = seen, seen.view, entries
        self.is_variation = is_variation

    @cached_property
    def reasoner(self) -> Backwards:
        return Backwards(self.seen)

    def arrangements(self, with_woods: bool = False) -> list[Arrangement]:
        return arrangements(self.seen, self._truth(), with_woods)

    def _truth(self) -> Truth:
        state = census = COVENS.start({"towns": len(self.view.towns)})
        arrivals: list[e.Arrived] = []
        for entry in self.entries:
            state, events = COVENS.apply(state, entry)
            if any(isinstance(event, e.HandsShown) for event in events):
                census, arrivals = state, []
            arrivals += [event for event in events if isinstance(event, e.Arrived)]
        arrived = tuple(tuple(a.card for a in arrivals if a.town == town) for town in state.towns)
        return Truth(census.woods, census.deck[0] if census.deck else (), arrived)


class Find(NamedTuple):
    about: str
    answers: dict[str, PuzzleFault | None]
    proof: Proof


Wanted = Callable[[Proof], bool]
"""Asked before the arrangements are listed, since that is the costly part."""
