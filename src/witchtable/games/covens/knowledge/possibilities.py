"""What is certain and what is possible about the hidden cards, whatever the others' habits.

`Knowledge` is cheap enough for every page at every move. `DeepKnowledge` answers the same
questions at more cost, and always at least as tightly, so the two cannot contradict each other.
Either may allow something that closer thought would rule out, but neither rules out the truth.
"""

from functools import cache, cached_property
from itertools import accumulate

from witchtable.games.covens.knowledge import arrangements as listing
from witchtable.games.covens.knowledge.movements import Movement, Place
from witchtable.games.covens.knowledge.rounds import Round
from witchtable.games.covens.knowledge.tracker import Tracker, woods_left_for
from witchtable.games.covens.rules.cards import KINDS, Card, Cards, full_deck

_deck = cache(full_deck)


class Knowledge:
    """What one seat knows in a round that has had its Census. A `place` is a town or "woods"."""

    def __init__(self, round_: Round, rituals: int, woods: Cards = ()) -> None:
        """`rituals` is how many the deck has. `woods` spares the work of `woods_left_for`."""
        self.round, self._rituals = round_, rituals
        self._tracker = Tracker(round_, rituals, woods or woods_left_for(round_, rituals))

    def size(self, place: Place) -> int:
        return self._tracker.places[place].size

    def bounds(self, place: Place, kinds: Cards) -> tuple[int, int]:
        """The fewest and the most cards of these kinds that a place can hold."""
        return self._tracker.places[place].bounds(kinds)

    def certain(self, place: Place) -> Cards:
        """The cards that a place certainly holds, with their copies."""
        return tuple([kind for kind in KINDS for _ in range(self.bounds(place, (kind,))[0])])

    def possible(self, place: Place) -> Cards:
        """The kinds that the other cards of a place can be. It is empty if all are certain."""
        bounds = {kind: self.bounds(place, (kind,)) for kind in KINDS}
        return tuple([kind for kind, (least, most) in bounds.items() if least < most])

    def places_of(self, card: Card, seen_in: Place, since: int = 0) -> list[Place]:
        """Where a card can be now, which was in a place before `round.movements[since]`.

        A copy that the table names as leaving that place is taken to be another one.
        """
        reached = {seen_in}
        for at, movement in enumerate(self.round.movements[since:], since):
            before = set(reached)
            if movement.how == "swap":
                reached.discard("woods")
            for leg in movement.legs():
                found = leg.how == "take"
                if leg.source == seen_in and self._tracker.kinds_moved(at, found) == (card,):
                    continue
                if leg.source in before - {"deck"} and card in self.kinds_moved(at, found):
                    reached.add(leg.target)
        held: list[Place] = [*self.round.towns, "woods"]
        bounds = {place: self.bounds(place, (card,)) for place in held}
        places = [place for place in held if bounds[place][1]]
        if self._copies_in_play((card,)) > sum(least for least, _ in bounds.values()):
            places.append("deck")
        if card in self.round.revealed_now():
            places.append("revealed")
        return [place for place in places if place in reached]

    def kinds_moved(self, at: int, found: bool = False) -> Cards:
        """What the card of `round.movements[at]` can have been, or the one `found` in a swap."""
        return self._tracker.kinds_moved(at, found)

    def unaccounted(self) -> Cards:
        """The cards that were not shown, have not been seen since, and are not known to be held."""
        return self._tracker.unaccounted()

    def woods_at_census(self) -> Card | None:
        """The card that lay in the woods at the Census, if it can have been only one."""
        return self._tracker.woods_at_census()

    def _copies_in_play(self, kinds: Cards) -> int:
        deck, revealed = _deck(self._rituals), self.round.revealed_now()
        return sum(deck.count(kind) - revealed.count(kind) for kind in kinds)


class DeepKnowledge(Knowledge):
    """Knowledge that also lists every arrangement of the cards, for odds, hints and reviews."""

    def __init__(self, round_: Round, rituals: int) -> None:
        super().__init__(round_, rituals)
        self._bounds: dict[tuple[Place, Cards], tuple[int, int]] = {}

    def supposing(self, movement: Movement | None) -> "DeepKnowledge":
        """What would be known just after one more movement."""
        if movement is None:
            return self
        later = DeepKnowledge(self.round.with_movement(movement), self._rituals)
        now = self._after_each[-1]
        outcomes = frozenset(new for old in now for new in listing.moved(old, movement))
        later._after_each = [*self._after_each, outcomes]
        return later

    def bounds(self, place: Place, kinds: Cards) -> tuple[int, int]:
        if (place, kinds) not in self._bounds:
            copies = self._copies_in_play(kinds)
            self._bounds[place, kinds] = listing.bounds(self._after_each[-1], place, kinds, copies)
        least, most = self._bounds[place, kinds]
        tracked_least, tracked_most = super().bounds(place, kinds)
        return max(least, tracked_least), min(most, tracked_most)

    def kinds_moved(self, at: int, found: bool = False) -> Cards:
        kinds = super().kinds_moved(at, found)
        first = self.round.movements[at]
        if len(kinds) == 1 or first.target == "deck" or self.may_be_a_stranger(at, found):
            return kinds

        def fits(kind: Card) -> bool:
            guess = first._replace(found=kind) if found else first._replace(cards=(kind,))
            outcomes = (new for old in self._after_each[at] for new in listing.moved(old, guess))
            return any(new not in self._dead_ends[at + 1] for new in outcomes)

        return tuple(filter(fits, kinds))

    def may_be_a_stranger(self, at: int, found: bool = False) -> bool:
        """Whether that card came from a place that may have held one which the seat never saw."""
        source = "woods" if found else self.round.movements[at].source
        return listing.ANY in listing.kinds_in_place(self._after_each[at], source)

    @cached_property
    def _after_each(self) -> list[listing.Arrangements]:
        """The arrangements at the Census, and then after each movement."""
        first = listing.at_census(self.round)
        return list(accumulate(self.round.movements, listing.after_movement, initial=first))

    @cached_property
    def _dead_ends(self) -> list[listing.Arrangements]:
        return listing.dead_ends(self._after_each, self.round.movements)
