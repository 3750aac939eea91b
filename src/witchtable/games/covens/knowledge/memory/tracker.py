"""One round's cards, followed from the Census on.

It draws only conclusions that hold however the others play. When something is learned of a card
that moved unseen, that movement is filled in and the round is followed again.
"""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from witchtable.games.covens.knowledge.memory.holding import Holding, Seen
from witchtable.games.covens.knowledge.movements import Movement, Place
from witchtable.games.covens.rules.cards import KINDS, Card, Cards


class Leg(Struct):
    """One card on its way. It is one of `kinds`."""

    how: str
    source: Place
    target: Place
    kinds: Cards
    arrow: int = 0

    @property
    def card(self) -> Card | None:
        return self.kinds[0] if len(self.kinds) == 1 else None


class Tracker:
    def __init__(self, shown: Sequence[Cards], in_play: Counter[Card], woods: Cards) -> None:
        """`in_play` is every card that did not lie before the Hunter at the Census."""
        self.shown, self._in_play = shown, in_play
        self.legs = [Leg("hide", "deck", "woods", woods)]
        self.arrows = 0
        self._steps = [range(1)]
        """The legs that were travelled together: two in a swap, and otherwise one."""
        self._touched: set[Place] = set()
        self._follow_afresh()

    def follow(self, moved: Movement) -> set[Place]:
        """Gives the places of which something new is known."""
        self.arrows += moved.how in ("give", "answer", "swap")
        arrow = self.arrows if moved.how in ("give", "answer", "more", "swap") else 0
        cards = (
            [(moved.source, moved.target, None)] if moved.how == "bury" else moved.card_by_card()
        )
        first = len(self.legs)
        for source, target, card in cards:
            self.legs.append(Leg(moved.how, source, target, (card,) if card else KINDS, arrow))
        self._steps.append(range(first, len(self.legs)))
        self._touched = {moved.source, moved.target}
        if self._take_step(self._steps[-1]):
            return self._touched
        self._follow_afresh()
        return set(self.places)

    def unaccounted(self) -> Cards:
        """Those that have been neither shown, nor seen since, nor worked out to be in the woods."""
        return tuple([kind for kind in KINDS for _ in range(self._in_play[kind] - self._met[kind])])

    def woods_at_census(self, shown: Sequence[Cards]) -> Cards:
        """What the next Census leaves for the woods to hold, by counting who came and went."""
        found = Counter(self._out)
        for town, hand in enumerate(shown, 1):
            found.update(hand if self.places[town].size else ())  # an empty hand has drawn anew
        missing, strangers = self._entered - found, found - self._entered
        kinds = set(missing)
        if len(self._unknown) > strangers.total() and (self._buried_unseen or not missing):
            kinds.update(kind for at in self._unknown for kind in self.legs[at].kinds)
        return tuple([kind for kind in self.places["woods"].kinds if kind in kinds])

    def _follow_afresh(self) -> None:
        while True:
            self.places: dict[Place, Holding] = {"woods": Holding()}
            for town, hand in enumerate(self.shown, 1):
                self.places[town] = Holding()
                for card in sorted(hand, key=KINDS.index):
                    self.places[town].put(Seen((card,)))
            self._entered = Counter(card for hand in self.shown for card in hand)
            self._met, self._out = Counter(self._entered), Counter[Card]()
            self._unknown: list[int] = []
            """The legs by which a card came into the round unseen."""
            self._buried_unseen = False
            if all(map(self._take_step, self._steps)):
                return

    def _take_step(self, step: range) -> bool:
        """False if it taught something about an earlier leg."""
        if not all(map(self._lift, step)):
            return False
        for at in step:
            leg = self.legs[at]
            if leg.target in self.places:
                self.places[leg.target].put(Seen(leg.kinds, True, leg.arrow), at)
            if leg.card:
                self._out[leg.card] += (leg.how == "reveal") - (leg.how == "rehome")
        for card in filter(None, (self.legs[at].card for at in step)):
            self._count(card)
        return True

    def _count(self, card: Card) -> None:
        """A copy that has been placed cannot be anywhere else."""
        placed = self._out[card] + sum(place.least[card] for place in self.places.values())
        self._met[card] = max(self._met[card], self._entered[card], placed)
        perhaps = sum(card in self.legs[at].kinds for at in self._unknown)
        spare = min(self._in_play[card], self._entered[card] + perhaps) - placed
        self._touched.update(name for name, each in self.places.items() if each.limit(card, spare))

    def _lift(self, at: int) -> bool:
        leg = self.legs[at]
        if leg.source not in self.places:
            return leg.how == "rehome" or self._enter(at)
        source = self.places[leg.source]
        if leg.how == "bury":
            self._out.update(source.sure)
            self._buried_unseen |= len(source.sure) < source.size
            source.empty()
            return True
        leg.kinds = tuple([kind for kind in leg.kinds if source.most[kind]])
        if leg.card and (origin := source.only_origin_of(leg.card)) is not None:
            self.legs[origin].kinds = leg.kinds
            return False
        source.take(leg.kinds, leg.arrow)
        return True

    def _enter(self, at: int) -> bool:
        leg = self.legs[at]
        leg.kinds = tuple([kind for kind in leg.kinds if self._entered[kind] < self._in_play[kind]])
        if (card := leg.card) is None:
            self._unknown.append(at)
            return True
        self._entered[card] += 1
        if self._entered[card] < self._in_play[card]:
            return True
        doubted = [self.legs[each] for each in self._unknown if card in self.legs[each].kinds]
        for earlier in doubted:  # this was the last of its kind
            earlier.kinds = tuple([kind for kind in earlier.kinds if kind != card])
        return not doubted
