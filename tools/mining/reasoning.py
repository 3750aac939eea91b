"""Deductions as a player makes them, each with the sentences that lead to it.

They are sound, but not complete: a position that they cannot explain is no puzzle. A proof's grade
is that of its hardest step.

1. Following cards along the arrows.
2. Seeing that the order of two arrows matters, or that a town had no choice in what it passed.
3. Working back from a card that was seen to one that was not.
"""

from typing import NamedTuple

from tools.mining.groups import ALONE, DANGERS, Group
from tools.mining.travel import FIRST_WOODS, HUNT, Travel
from witchtable.core.words import counted, listed
from witchtable.games.covens.knowledge.movements import Movement
from witchtable.games.covens.rules.cards import KINDS, Card, Cards, card_name, cards_name


class Step(NamedTuple):
    text: str
    grade: int = 1


Proof = tuple[Step, ...]


class Bound(NamedTuple):
    cards: int
    proof: Proof


def grade_of(proof: Proof) -> int:
    return max((step.grade for step in proof), default=1)


def effort_of(proof: Proof) -> tuple[int, int]:
    return grade_of(proof), len(set(proof))


def towns_named(towns: list[int]) -> str:
    return listed(f"Town {town}" for town in towns)


def arrows_named(arrows: list[int]) -> str:
    return f"arrow{'s' * (len(arrows) > 1)} {listed(map(str, arrows))}"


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
                    why = (_told(leg) if leg.card else _stayed(leg, group, count),)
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
            said = f"So {_card_on(leg)} was {'' if one_of_them else 'not '}{group.one}."
            return *proof, Step(said)
        if one_of_them:
            held = f"Town {leg.source} then held only {group.many}"
            if len(group.kinds) == 1 == self.seen.size(leg.source, at):
                held = f"Town {leg.source} then held only {group.one}"
            return *proof, Step(f"{held}, so {_card_on(leg)} was {group.one}.", 2)
        deed = "pass on" if leg.target > FIRST_WOODS else "leave in the woods"
        said = f"At arrow {leg.number}, Town {leg.source} had no {group.noun} to {deed}"
        if group in DANGERS and (later := self._later_way_in(group, leg)):
            return *proof, Step(f"{said}: arrow {later} reached it only afterwards.", 2)
        return *proof, Step(f"{said}.")

    def _later_way_in(self, group: Group, away: Movement) -> int | None:
        """An arrow that would mislead a player who paid no heed to their order."""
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
        so = "none can have arrived out of your sight" if place else "the woods began without one"
        counting = (Step(f"The Unseen cards include no {group.noun}, so {so}."),)
        if place < FIRST_WOODS or (unseen and abroad):
            return Bound(count, ())
        if place == FIRST_WOODS:
            return Bound(count, counting if unseen else (self._began(place),))
        any_unseen = any(None in each for each in seen.arrived)
        if group not in DANGERS or (any_unseen and abroad):
            began = Step(f"Town {place} began Travel with {group.counted(count)}.")
            return Bound(count, (*counting, began) if unseen else (began,))
        towns = range(1, len(seen.shown) + 1)
        holders = [town for town in towns if group.among(seen.began_with(town)[0])]
        who = f"Only {towns_named(holders)}" if holders else "No town"
        began = Step(f"{who} began Travel with {group.one}.")
        return Bound(count, (*counting, began) if any_unseen else (began,))

    def _least_at_first(self, group: Group, place: int) -> Bound:
        cards, unseen = self.seen.began_with(place)
        proof = (self._began(place),) if cards else ()
        if unseen and group.among(self.seen.unaccounted) == len(self.seen.unaccounted):
            counting = Step(f"Each of the Unseen cards is {group.one}.", 2)
            return Bound(group.among(cards) + unseen, (*proof, counting))
        return Bound(group.among(cards), proof if group.among(cards) else ())

    def _began(self, place: int) -> Step:
        cards, unseen = self.seen.began_with(place)
        if place == FIRST_WOODS:
            return Step(f"The woods held {cards_name(cards)} when Travel began.")
        more = f", and {counted(unseen, 'unseen card')}" if unseen else ""
        return Step(f"Town {place} began Travel with {cards_name(cards)}{more}.")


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
            so = f"Town {place} had no other way to get it, so" if place > FIRST_WOODS else "So"
            proof += (*began, *others, Step(f"{so} {_card_on(leg)} was {group.one}.", 3))
            self._traced.setdefault(ways[0], ((card,), proof))
            self._trace(card, ways[0], proof)
        elif at_first == 1 and not ways and began:
            cards, unseen = self.seen.began_with(place)
            for at, leg in enumerate(legs):
                if leg.source != place or leg.card:
                    continue
                plain = not unseen and all(at < each for each in inward)
                kinds = tuple(k for k in KINDS if k != card and (k in cards or not plain))
                was = listed(map(card_name, kinds), "or") if plain else f"not {group.one}"
                kept = f"Town {place} had kept its only {group.noun}, so {_card_on(leg)} was {was}."
                first = (self._began(place),) if plain else began
                self._traced.setdefault(at, (kinds, (*first, *others, *proof, Step(kept, 3))))


def _card_on(leg: Movement) -> str:
    if leg.target <= FIRST_WOODS:
        return f"the card that Town {leg.source} left in the woods at arrow {leg.number}"
    if leg.source <= FIRST_WOODS:
        return f"the card that Town {leg.target} took from the woods at arrow {leg.number}"
    return f"the card on arrow {leg.number}"


def _told(leg: Movement) -> Step:
    card = card_name(leg.card)
    if leg.target == HUNT:
        return Step(f"The first hunt turned up {card} in Town {leg.source}.")
    if leg.source == HUNT:
        return Step(f"The Townsfolk from the first hunt went to Town {leg.target}.")
    if leg.target <= FIRST_WOODS:
        return Step(f"You left {card} in the woods at arrow {leg.number}.")
    if leg.source <= FIRST_WOODS:
        return Step(f"You took {card} from the woods at arrow {leg.number}.")
    return Step(
        f"You saw {card} go from Town {leg.source} to Town {leg.target} on arrow {leg.number}."
    )


def _stayed(leg: Movement, group: Group, count: int) -> Step:
    took = f"Arrow {leg.number} took only one card from Town {leg.source}"
    return Step(f"{took}, so at least {group.counted(count)} stayed.")
