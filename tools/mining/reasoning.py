"""Deductions as a player makes them, each with the claims that lead to it.

They are sound, but not complete: a position that they cannot explain is no puzzle. A proof's grade
is that of its hardest step.

1. Following cards from move to move.
2. Seeing that the order of two moves matters, or that a town had no choice in what it passed.
3. Working back from a card that was seen to one that was not.
"""

from typing import NamedTuple

from tools.mining.groups import ALONE, DANGERS, Group
from tools.mining.travel import FIRST_WOODS, HUNT, Travel, as_seen
from witchtable.games.covens.knowledge.movements import Movement
from witchtable.games.covens.puzzles import claims as c
from witchtable.games.covens.rules.cards import KINDS, Card, Cards


class Step(NamedTuple):
    claim: c.PuzzleStep
    grade: int = 1


Proof = tuple[Step, ...]


class Bound(NamedTuple):
    cards: int
    proof: Proof


def grade_of(proof: Proof) -> int:
    return max((step.grade for step in proof), default=1)


def effort_of(proof: Proof) -> tuple[int, int]:
    return grade_of(proof), len(set(proof))


class Forwards:
    """Bounds on what each place holds before the leg numbered `until`, or by default now."""

    def __init__(self, seen: Travel) -> None:
        self.seen = seen
        self._settled: dict[tuple[Group, int, bool], Proof | None] = {}

    def at_most(self, group: Group, place: int, until: int | None = None) -> Bound:
        count, proof = self._most_at_first(group, place)
        for at, leg in enumerate(self.seen.legs[:until]):
            if leg.target == place:
                why = self.carried(group, at, False)
                count, proof = count + (why is None), proof + (why or ())
            elif leg.source == place and count and (why := self.carried(group, at, True)):
                count, proof = count - 1, proof + why
        return Bound(count, proof)

    def at_least(self, group: Group, place: int, until: int | None = None) -> Bound:
        count, proof = self._least_at_first(group, place)
        for at, leg in enumerate(self.seen.legs[:until]):
            if leg.target == place and (why := self.carried(group, at, True)):
                count, proof = count + 1, proof + why
            elif leg.source == place and count:
                if not (why := self.carried(group, at, False)):
                    count -= 1
                    stayed = Step(c.Stayed(as_seen(leg), group.kinds, count))
                    why = (_told(leg) if leg.card else stayed,)
                proof = proof + why if count else ()
        return Bound(count, proof)

    def only(self, group: Group, place: int, until: int | None = None) -> Proof | None:
        count, proof = self.at_least(group, place, until)
        return proof if count == self.seen.size(place, until) else None

    def none(self, group: Group, place: int, until: int | None = None) -> Proof | None:
        count, proof = self.at_most(group, place, until)
        return None if count else proof

    def carried(self, group: Group, at: int, one_of_them: bool) -> Proof | None:
        """Why a leg's card was, or was not, of the group. None if that is not known."""
        if (key := (group, at, one_of_them)) not in self._settled:
            self._settled[key] = self._settle(*key)
        return self._settled[key]

    def _settle(self, group: Group, at: int, one_of_them: bool) -> Proof | None:
        leg = self.seen.legs[at]
        if leg.card:
            return (_told(leg),) if (leg.card in group.kinds) == one_of_them else None
        if (proof := (self.only if one_of_them else self.none)(group, leg.source, at)) is None:
            return None
        if leg.source <= FIRST_WOODS:
            return *proof, Step(c.Carried(as_seen(leg), group.kinds, one_of_them))
        if one_of_them:
            only_card = len(group.kinds) == 1 == self.seen.size(leg.source, at)
            return *proof, Step(c.Forced(as_seen(leg), group.kinds, only_card), 2)
        later = self._later_way_in(group, leg) if group in DANGERS else None
        return *proof, Step(c.HadNone(as_seen(leg), group.kinds, later), 2 if later else 1)

    def _later_way_in(self, group: Group, away: Movement) -> int | None:
        """A move that would mislead a player who paid no heed to their order."""
        places = range(FIRST_WOODS, len(self.seen.shown) + 1)
        reached = {place for place in places if self._most_at_first(group, place).cards}
        for leg in self.seen.legs:
            if leg.source in reached and leg.card in (None, *group.kinds):
                if leg.target == away.source and leg.number > away.number:
                    return leg.number
                reached.add(leg.target)
        return None

    def _most_at_first(self, group: Group, place: int) -> Bound:
        seen = self.seen
        cards, unseen = seen.began_with(place)
        abroad = group.among(seen.unaccounted)
        count = group.among(cards) + min(unseen, abroad)
        counting = (Step(c.NoneUnseen(group.kinds, in_woods=not place)),)
        if place < FIRST_WOODS or (unseen and abroad):
            return Bound(count, ())
        if place == FIRST_WOODS:
            return Bound(count, counting if unseen else (self._began(place),))
        any_unseen = any(None in each for each in seen.arrived)
        if group not in DANGERS or (any_unseen and abroad):
            began = Step(c.BeganWithCount(place, group.kinds, count))
            return Bound(count, (*counting, began) if unseen else (began,))
        towns = range(1, len(seen.shown) + 1)
        holders = [town for town in towns if group.among(seen.began_with(town)[0])]
        began = Step(c.BeganOnlyIn(tuple(holders), group.kinds))
        return Bound(count, (*counting, began) if any_unseen else (began,))

    def _least_at_first(self, group: Group, place: int) -> Bound:
        cards, unseen = self.seen.began_with(place)
        proof = (self._began(place),) if cards else ()
        if unseen and group.among(self.seen.unaccounted) == len(self.seen.unaccounted):
            counting = Step(c.AllUnseen(group.kinds), 2)
            return Bound(group.among(cards) + unseen, (*proof, counting))
        return Bound(group.among(cards), proof if group.among(cards) else ())

    def _began(self, place: int) -> Step:
        cards, unseen = self.seen.began_with(place)
        return Step(c.Began(place, cards, unseen) if place else c.WoodsBegan(*cards))


class Backwards(Forwards):
    """It also asks, of each card that was seen, how it can have got there."""

    def __init__(self, seen: Travel) -> None:
        super().__init__(seen)
        self._plain = Forwards(seen)
        self._traced: dict[int, tuple[Cards, Proof]] = {}
        for at, leg in enumerate(seen.legs):
            if leg.card and leg.source != HUNT and not 0 < leg.source == seen.view.viewer:
                self._trace(leg.card, at, (_told(leg),))

    def _settle(self, group: Group, at: int, one_of_them: bool) -> Proof | None:
        if proof := self._plain.carried(group, at, one_of_them):
            return proof
        kinds, proof = self._traced.get(at, (KINDS, ()))
        if group.among(kinds) == (len(kinds) if one_of_them else 0):
            return proof
        return super()._settle(group, at, one_of_them)

    def _trace(self, card: Card, until: int, proof: Proof) -> None:
        """That leg carried this card."""
        legs, group = self.seen.legs[:until], ALONE[card]
        place = self.seen.legs[until].source
        at_first, began = self._most_at_first(group, place)
        inward = [at for at, leg in enumerate(legs) if leg.target == place]
        closed = {at: why for at in inward if (why := self._plain.carried(group, at, False))}
        ways, others = [at for at in inward if at not in closed], sum(closed.values(), ())
        if at_first == 0 and len(ways) == 1 and not (leg := legs[ways[0]]).card:
            way = as_seen(leg)
            so = c.NoOtherWay(way, card) if place > FIRST_WOODS else c.Carried(way, group.kinds)
            proof += (*began, *others, Step(so, 3))
            self._traced.setdefault(ways[0], ((card,), proof))
            self._trace(card, ways[0], proof)
        elif at_first == 1 and not ways and began:
            cards, unseen = self.seen.began_with(place)
            for at, leg in enumerate(legs):
                if leg.source != place or leg.card:
                    continue
                plain = not unseen and all(at < each for each in inward)
                kinds = tuple(k for k in KINDS if k != card and (k in cards or not plain))
                kept = c.KeptOnlyCopy(as_seen(leg), card, kinds if plain else ())
                first = (self._began(place),) if plain else began
                self._traced.setdefault(at, (kinds, (*first, *others, *proof, Step(kept, 3))))


def _told(leg: Movement) -> Step:
    return Step(c.Saw(as_seen(leg)))
