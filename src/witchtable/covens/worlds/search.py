"""Finding kinds for all the legs of an itinerary.

Taken alone, the cards of one kind are a flow through it, and a flow is easy to find and to
divert. So each kind keeps one, and a leg is given to a kind only if that kind can take it while
the others go round. That looks ahead to all later events, and never rules out a true answer.
"""

import random
from collections import Counter
from collections.abc import Iterable

from witchtable.covens.cards import KINDS, Card
from witchtable.covens.worlds.itinerary import Itinerary, misfit

_PATIENCE = 10_000
"""Dead ends before a history is called false. Fifty tangled rounds meet about a hundred."""


class _Flow:
    """The legs that the cards of one kind take."""

    def __init__(
        self, itinerary: Itinerary, kind: Card, links: list[list[tuple[int, int, bool]]]
    ) -> None:
        self._itinerary = itinerary
        self.links = links
        """For each stop: a leg, its other stop, and whether it comes from there."""
        self.takes = [False] * len(itinerary.starts)
        seen = zip(itinerary.seen_in, itinerary.seen_out, strict=True)
        spare = [entered[kind] - left[kind] for entered, left in seen]
        wanting = {stop for stop, count in enumerate(spare) if count < 0}
        nothing_fixed = [False] * len(self.takes)
        for stop in range(len(spare)):
            for _ in range(spare[stop]):
                if (end := self._push(stop, wanting, nothing_fixed)) is None:
                    raise misfit()
                spare[end] += 1
                if not spare[end]:
                    wanting.remove(end)

    def open_legs(self) -> set[int]:
        """The legs that this kind could either take or leave: those that lie on a detour."""
        reach = [1 << stop for stop in range(len(self.links))]
        arcs = [self._detour(leg) for leg in range(len(self.takes))]
        before = None
        while before != reach:
            before = reach.copy()
            arcs.reverse()
            for onto, start in arcs:
                reach[start] |= reach[onto]
        detours = enumerate(map(self._detour, range(len(self.takes))))
        return {leg for leg, (start, end) in detours if reach[start] >> end & 1}

    def switch(self, leg: int, fixed: list[bool]) -> bool:
        """Take a leg or give it up, changing none that is fixed. False if there is no way."""
        start, end = self._detour(leg)
        if self._push(start, {end}, fixed) is None:
            return False
        self.takes[leg] = not self.takes[leg]
        return True

    def _detour(self, leg: int) -> tuple[int, int]:
        """From where to where a card must be sent to make up for switching this leg."""
        start, end = self._itinerary.starts[leg], self._itinerary.ends[leg]
        return (start, end) if self.takes[leg] else (end, start)

    def _push(self, start: int, goals: set[int], fixed: list[bool]) -> int | None:
        """Send one card to the nearest goal, along free legs and back along taken ones."""
        takes, links = self.takes, self.links
        came = {start: (0, start)}
        queue = [start]
        for stop in queue:
            for leg, other, back in links[stop]:
                if takes[leg] is back and not fixed[leg] and other not in came:
                    came[other] = leg, stop
                    if other in goals:
                        at = other
                        while at != start:
                            leg, at = came[at]
                            takes[leg] = not takes[leg]
                        return other
                    queue.append(other)
        return None


class Search:
    def __init__(self, itinerary: Itinerary, copies: Counter[Card]) -> None:
        self._itinerary, self._copies = itinerary, copies
        legs = range(len(itinerary.starts))
        links = self._links(legs)
        self._flows = {kind: _Flow(itinerary, kind, links) for kind in KINDS}
        self.choices: list[list[Card]] = [[] for _ in legs]
        """For each leg, the kinds that nothing has ruled out."""
        for kind, flow in self._flows.items():
            open_legs = flow.open_legs()
            flow.links = self._links(sorted(open_legs))
            for leg in legs:
                if leg in open_legs or flow.takes[leg]:
                    self.choices[leg].append(kind)
        if not all(self.choices):
            raise misfit()
        self._first_takes = [flow.takes.copy() for flow in self._flows.values()]

    def find(self, rng: random.Random) -> list[Card]:
        """A kind for each leg. Every answer has a chance, but not an equal one."""
        for flow, takes in zip(self._flows.values(), self._first_takes, strict=True):
            flow.takes = takes.copy()
        wishes = [self._wish(choices, rng) for choices in self.choices]
        order = sorted(range(len(wishes)), key=lambda leg: len(self.choices[leg]) > 1)
        for _ in range(_PATIENCE):
            fixed = [False] * len(order)
            stuck = next((leg for leg in order if not self._fix(leg, wishes[leg], fixed)), None)
            if stuck is None:
                return [wish[0] for wish in wishes]
            # The leg that was left with nothing chooses first next time. The others wish for
            # what they had, so that what is solved in other rounds stays solved.
            order.remove(stuck)
            order.insert(0, stuck)
            for leg in (stuck, rng.choice(order)):
                rng.shuffle(wishes[leg])
        raise misfit()

    def _wish(self, choices: list[Card], rng: random.Random) -> list[Card]:
        """The kinds in a random order, the commoner ones likelier to come first."""
        if len(choices) == 1:
            return choices
        return sorted(choices, key=lambda kind: rng.expovariate(self._copies[kind]))

    def _fix(self, leg: int, wish: list[Card], fixed: list[bool]) -> bool:
        """Give the leg to the first kind that can have it, and put that one first in the wish."""
        fixed[leg] = True
        flows = self._flows
        for kind in wish:
            if flows[kind].takes[leg] or flows[kind].switch(leg, fixed):
                break
        else:
            return False
        rivals = [other for other in wish if other != kind and flows[other].takes[leg]]
        if needy := [other for other in rivals if not flows[other].switch(leg, fixed)]:
            if len(needy) > 1 or not flows[kind].switch(leg, fixed):
                return False
            kind = needy[0]
        wish.remove(kind)
        wish.insert(0, kind)
        return True

    def _links(self, legs: Iterable[int]) -> list[list[tuple[int, int, bool]]]:
        links: list[list[tuple[int, int, bool]]] = [[] for _ in self._itinerary.seen_in]
        for leg in legs:
            start, end = self._itinerary.starts[leg], self._itinerary.ends[leg]
            links[start].append((leg, end, False))
            links[end].append((leg, start, True))
        return links
