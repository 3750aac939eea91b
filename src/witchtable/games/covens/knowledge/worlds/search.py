"""Finding kinds for all the edges of a network.

Taken alone, the cards of one kind are a flow through it, and a flow is easy to find and to
divert. So each kind keeps one, and an edge is given to a kind only if that kind can take it while
the others go round. That looks ahead to all later events, and never rules out a true answer.
"""

import random
from collections import Counter
from collections.abc import Iterable

from witchtable.games.covens.knowledge.worlds.network import Network, misfit
from witchtable.games.covens.rules.cards import KINDS, Card

_PATIENCE = 10_000
"""Dead ends before a history is called false. Fifty tangled rounds meet about a hundred."""


class _Flow:
    """The edges that the cards of one kind take."""

    def __init__(
        self, network: Network, kind: Card, links: list[list[tuple[int, int, bool]]]
    ) -> None:
        self._network = network
        self.links = links
        """For each node: an edge, its other node, and whether it comes from there."""
        self.takes = [False] * len(network.starts)
        seen = zip(network.seen_in, network.seen_out, strict=True)
        spare = [entered[kind] - left[kind] for entered, left in seen]
        wanting = {node for node, count in enumerate(spare) if count < 0}
        nothing_fixed = [False] * len(self.takes)
        for node in range(len(spare)):
            for _ in range(spare[node]):
                if (end := self._push(node, wanting, nothing_fixed)) is None:
                    raise misfit()
                spare[end] += 1
                if not spare[end]:
                    wanting.remove(end)

    def open_edges(self) -> set[int]:
        """The edges that this kind could either take or leave: those that lie on a detour."""
        reach = [1 << node for node in range(len(self.links))]
        arcs = [self._detour(edge) for edge in range(len(self.takes))]
        before = None
        while before != reach:
            before = reach.copy()
            arcs.reverse()
            for onto, start in arcs:
                reach[start] |= reach[onto]
        detours = enumerate(map(self._detour, range(len(self.takes))))
        return {edge for edge, (start, end) in detours if reach[start] >> end & 1}

    def switch(self, edge: int, fixed: list[bool]) -> bool:
        """Take an edge or give it up, changing none that is fixed. False if there is no way."""
        start, end = self._detour(edge)
        if self._push(start, {end}, fixed) is None:
            return False
        self.takes[edge] = not self.takes[edge]
        return True

    def _detour(self, edge: int) -> tuple[int, int]:
        """From where to where a card must be sent to make up for switching this edge."""
        start, end = self._network.starts[edge], self._network.ends[edge]
        return (start, end) if self.takes[edge] else (end, start)

    def _push(self, start: int, goals: set[int], fixed: list[bool]) -> int | None:
        """Send one card to the nearest goal, along free edges and back along taken ones."""
        takes, links = self.takes, self.links
        came = {start: (0, start)}
        queue = [start]
        for node in queue:
            for edge, other, back in links[node]:
                if takes[edge] is back and not fixed[edge] and other not in came:
                    came[other] = edge, node
                    if other in goals:
                        at = other
                        while at != start:
                            edge, at = came[at]
                            takes[edge] = not takes[edge]
                        return other
                    queue.append(other)
        return None


class Search:
    def __init__(self, network: Network, copies: Counter[Card]) -> None:
        self._network, self._copies = network, copies
        edges = range(len(network.starts))
        links = self._links(edges)
        self._flows = {kind: _Flow(network, kind, links) for kind in KINDS}
        self.choices: list[list[Card]] = [[] for _ in edges]
        """For each edge, the kinds that nothing has ruled out."""
        for kind, flow in self._flows.items():
            open_edges = flow.open_edges()
            flow.links = self._links(sorted(open_edges))
            for edge in edges:
                if edge in open_edges or flow.takes[edge]:
                    self.choices[edge].append(kind)
        if not all(self.choices):
            raise misfit()
        self._first_takes = [flow.takes.copy() for flow in self._flows.values()]

    def find(self, rng: random.Random) -> list[Card]:
        """A kind for each edge. Every answer has a chance, but not an equal one."""
        for flow, takes in zip(self._flows.values(), self._first_takes, strict=True):
            flow.takes = takes.copy()
        wishes = [self._wish(choices, rng) for choices in self.choices]
        order = sorted(range(len(wishes)), key=lambda edge: len(self.choices[edge]) > 1)
        for _ in range(_PATIENCE):
            fixed = [False] * len(order)
            stuck = next((edge for edge in order if not self._fix(edge, wishes[edge], fixed)), None)
            if stuck is None:
                return [wish[0] for wish in wishes]
            # The edge that was left with nothing chooses first next time. The others wish for
            # what they had, so that what is solved in other rounds stays solved.
            order.remove(stuck)
            order.insert(0, stuck)
            for edge in (stuck, rng.choice(order)):
                rng.shuffle(wishes[edge])
        raise misfit()

    def _wish(self, choices: list[Card], rng: random.Random) -> list[Card]:
        """The kinds in a random order, the commoner ones likelier to come first."""
        if len(choices) == 1:
            return choices
        return sorted(choices, key=lambda kind: rng.expovariate(self._copies[kind]))

    def _fix(self, edge: int, wish: list[Card], fixed: list[bool]) -> bool:
        """Give the edge to the first kind that can have it, and put that one first in the wish."""
        fixed[edge] = True
        flows = self._flows
        for kind in wish:
            if flows[kind].takes[edge] or flows[kind].switch(edge, fixed):
                break
        else:
            return False
        rivals = [other for other in wish if other != kind and flows[other].takes[edge]]
        if needy := [other for other in rivals if not flows[other].switch(edge, fixed)]:
            if len(needy) > 1 or not flows[kind].switch(edge, fixed):
                return False
            kind = needy[0]
        wish.remove(kind)
        wish.insert(0, kind)
        return True

    def _links(self, edges: Iterable[int]) -> list[list[tuple[int, int, bool]]]:
        links: list[list[tuple[int, int, bool]]] = [[] for _ in self._network.seen_in]
        for edge in edges:
            start, end = self._network.starts[edge], self._network.ends[edge]
            links[start].append((edge, end, False))
            links[end].append((edge, start, True))
        return links
