"""Turning one choice of kinds for a network into another, until each is as common as it should be.

If every unseen card is picked blindly, an answer is as likely as the number of ways in which single
cards could have made it: the product, over nodes and kinds, of the factorial of how many pass.

One step changes an edge's kind, which leaves a node with one card wrong. Another edge of that node
is changed to put it right, and so on until the fault has gone round a loop. Each edge is picked by
the ways that result, so a finished loop is never refused (the "directed loop" method).
"""

import random
from collections.abc import Sequence

from witchtable.games.covens.knowledge.worlds.network import Network
from witchtable.games.covens.rules.cards import Card


class Mixer:
    """Edge `n` has the tips `2n` and `2n + 1`. Node `n` has the sides `2n` (out) and `2n + 1`."""

    def __init__(self, network: Network, choices: Sequence[Sequence[Card]]) -> None:
        self._choices = [each for each in choices for _ in range(2)]
        nodes = zip(network.starts, network.ends, strict=True)
        self._side = [side for start, end in nodes for side in (2 * start, 2 * end + 1)]
        seen = zip(network.seen_out, network.seen_in, strict=True)
        self._seen = [dict(cards) for sides in seen for cards in sides]
        self._tips: list[list[int]] = [[] for _ in self._seen]
        for tip, side in enumerate(self._side):
            self._tips[side].append(tip)

    def mixed(self, kinds: list[Card], edges: Sequence[int], rng: random.Random) -> list[Card]:
        """Take a step from each of these edges."""
        held = [kind for kind in kinds for _ in range(2)]
        for edge in edges:
            tip = 2 * edge + (rng.random() < 0.5)
            # It may stay as it is, or else two answers would just take turns.
            if (kind := rng.choice(self._choices[tip])) != held[tip]:
                self._loop(held, tip, kind, rng)
        return held[::2]

    def _loop(self, held: list[Card], tip: int, new: Card, rng: random.Random) -> None:
        choices, tips, sides, seen = self._choices, self._tips, self._side, self._seen
        first_edge = tip >> 1
        while True:
            old, held[tip] = held[tip], new
            side = sides[tip]
            # Either a card on this side changes back, or one across the node changes likewise.
            beside = [each for each in tips[side] if held[each] == new and old in choices[each]]
            across = []
            olds, news = seen[side ^ 1].get(old, 0), seen[side ^ 1].get(new, 0)
            for each in tips[side ^ 1]:
                if held[each] == old:
                    olds += 1
                    if new in choices[each]:
                        across.append(each)
                elif held[each] == new:
                    news += 1
            weight = (news + 1) / olds if across else 0
            # Turning back gets nowhere, so it is left to a Metropolis refusal of another way.
            beside.remove(tip)
            onward = len(beside) + weight * len(across)
            pick = rng.random() * onward
            if pick < len(beside):
                tip, new = beside[int(pick)], old
            elif across and rng.random() * (onward + 1 - weight) < onward:
                tip = across[int(rng.random() * len(across))]
            else:
                new = old
            held[tip] = new
            if tip >> 1 == first_edge:
                return
            tip ^= 1
