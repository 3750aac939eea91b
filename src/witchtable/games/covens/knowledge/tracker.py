"""The cheap engine: bounds on each hand, followed through a round's movements.

It draws only conclusions that hold however the others play. When something is learned of a card
that moved unseen, that movement is filled in and the round is followed again.
"""

from collections import Counter
from functools import lru_cache

from witchtable.games.covens.knowledge.hand_bounds import HandBounds
from witchtable.games.covens.knowledge.movements import Movement, Place
from witchtable.games.covens.knowledge.rounds import Round
from witchtable.games.covens.rules.cards import KINDS, Card, Cards, full_deck


class Tracker:
    def __init__(self, round_: Round, rituals: int, woods: Cards) -> None:
        """`woods` is what the card there can have been at the Census."""
        self._shown = round_.shown
        self._in_play = Counter(full_deck(rituals)) - Counter(round_.revealed)
        self._legs = [Movement("hide", "deck", "woods", (None,))]
        self._kinds = [woods]
        """What the card on each leg can have been."""
        self._steps = [range(1)]
        """The legs of each movement, after the one that stands for the woods at the Census."""
        for legs in map(Movement.legs, round_.movements):
            self._steps.append(range(len(self._legs), len(self._legs) + len(legs)))
            self._legs += legs
            self._kinds += [KINDS if leg.target == "deck" else _kinds_of(leg.card) for leg in legs]
        while not self._follow():
            pass

    def kinds_moved(self, at: int, found: bool) -> Cards:
        return self._kinds[self._steps[at + 1][found]]

    def woods_at_census(self) -> Card | None:
        return self._card(0)

    def unaccounted(self) -> Cards:
        return tuple([kind for kind in KINDS for _ in range(self._in_play[kind] - self._met[kind])])

    def _card(self, at: int) -> Card | None:
        kinds = self._kinds[at]
        return kinds[0] if len(kinds) == 1 else None

    def woods_at_next_census(self, shown: tuple[Cards, ...]) -> Cards:
        """What the next Census leaves for the woods to hold, by counting who came and went."""
        found = Counter(self._out)
        for town, hand in enumerate(shown, 1):
            found.update(hand if self.places[town].size else ())  # an empty hand has drawn anew
        missing, strangers = self._entered - found, found - self._entered
        kinds = set(missing)
        if len(self._unknown) > strangers.total() and (self._buried_unseen or not missing):
            kinds.update(kind for at in self._unknown for kind in self._kinds[at])
        return tuple([kind for kind in KINDS if kind in kinds and self.places["woods"].most[kind]])

    def _follow(self) -> bool:
        """From the Census on. False if it learned something, and so must begin again."""
        self.places: dict[Place, HandBounds] = {"woods": HandBounds()}
        for town, hand in enumerate(self._shown, 1):
            self.places[town] = HandBounds()
            for card in hand:
                self.places[town].put((card,))
        self._entered = Counter(card for hand in self._shown for card in hand)
        self._met, self._out = Counter(self._entered), Counter[Card]()
        self._unknown: list[int] = []
        """The legs by which a card came into the round unseen."""
        self._buried_unseen = False
        return all(map(self._take_step, self._steps))

    def _take_step(self, step: range) -> bool:
        """Moves the cards of one movement. False if it taught something about an earlier one."""
        if not all(map(self._lift, step)):
            return False
        for at in step:
            leg = self._legs[at]
            if leg.target in self.places:
                self.places[leg.target].put(self._kinds[at], at)
            if card := self._card(at):
                self._out[card] += (leg.how == "reveal") - (leg.how == "rehome")
        for card in filter(None, map(self._card, step)):
            self._count(card)
        return True

    def _count(self, card: Card) -> None:
        """Tightens every place's bounds, since a copy that is placed cannot be elsewhere."""
        placed = self._out[card] + sum(place.least[card] for place in self.places.values())
        self._met[card] = max(self._met[card], self._entered[card], placed)
        perhaps = sum(card in self._kinds[at] for at in self._unknown)
        spare = min(self._in_play[card], self._entered[card] + perhaps) - placed
        for place in self.places.values():
            place.limit(card, spare)

    def _lift(self, at: int) -> bool:
        leg = self._legs[at]
        if leg.source not in self.places:
            return leg.source == "revealed" or self._enter(at)
        source = self.places[leg.source]
        if leg.how == "bury":
            self._out.update(source.sure)
            self._buried_unseen |= len(source.sure) < source.size
            self.places[leg.source] = HandBounds()
            return True
        kinds = self._kinds[at] = tuple([kind for kind in self._kinds[at] if source.most[kind]])
        if len(kinds) == 1 and (origin := source.only_origin_of(kinds[0])) is not None:
            self._kinds[origin] = kinds
            return False
        source.take(kinds)
        return True

    def _enter(self, at: int) -> bool:
        left = [kind for kind in self._kinds[at] if self._entered[kind] < self._in_play[kind]]
        self._kinds[at] = tuple(left)
        if (card := self._card(at)) is None:
            self._unknown.append(at)
            return True
        self._entered[card] += 1
        if self._entered[card] < self._in_play[card]:
            return True
        doubted = [each for each in self._unknown if card in self._kinds[each]]
        for earlier in doubted:  # this was the last of its kind
            self._kinds[earlier] = tuple([kind for kind in self._kinds[earlier] if kind != card])
        return not doubted


def woods_left_for(round_: Round, rituals: int) -> Cards:
    """What the card in the woods can have been at a round's Census."""
    if round_.previous and round_.previous.shown:
        return _left_after(round_.previous, round_.shown, rituals)
    return _kinds_of(round_.woods_at_census())


@lru_cache(maxsize=256)  # or each round would follow all the earlier ones again
def _left_after(round_: Round, shown: tuple[Cards, ...], rituals: int) -> Cards:
    return Tracker(round_, rituals, woods_left_for(round_, rituals)).woods_at_next_census(shown)


def _kinds_of(card: Card | None) -> Cards:
    return (card,) if card else KINDS
