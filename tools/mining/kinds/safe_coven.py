"""Make the coven safe: the last move before the Hunt that leaves it the best chance, at worst.

No coven is wholly safe, since a hunt may always turn up one of its witches. The right move's chance
holds even against a partner's worst answer, and a wrong move falls short even with the best one.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from tools.mining.arrangements import Arrangement
from tools.mining.groups import ALONE, COVEN_OF, HARMLESS, Group
from tools.mining.positions import Find, Position, Wanted
from tools.mining.reasoning import Proof, Step, grade_of
from tools.mining.travel import FIRST_WOODS
from witchtable.core.rules import Entry
from witchtable.games.covens.advice import claims as c
from witchtable.games.covens.knowledge.arrangements import moved
from witchtable.games.covens.knowledge.movements import movement_by
from witchtable.games.covens.puzzles.collection import written
from witchtable.games.covens.rules.cards import (
    COVEN_SIZE,
    Cards,
    coven_in,
    without_card,
)
from witchtable.games.covens.rules.moves import Answer, Ask, Give, Swap
from witchtable.games.covens.rules.state import CAPTURES_TO_WIN
from witchtable.games.covens.rules.view import View

WRONG_MOVES = range(2, 4)


class Cover(NamedTuple):
    """A coven's hand, at worst."""

    size: int
    harmless: int
    fatal_rituals: int

    def working(self, hunts: int) -> tuple[tuple[c.Ratio, ...], ...]:
        size, harmless, rituals = self
        if hunts == 1:
            return (((harmless, size),),)
        at_once, twice = ((rituals, size),), ((harmless - rituals, size), (harmless - 1, size - 1))
        return (at_once,) + (twice,) * (harmless > rituals) if rituals else (twice,)

    def chance(self, hunts: int) -> Fraction:
        size, harmless, rituals = self
        second = Fraction(max(0, harmless - 1), size - 1) if hunts == 2 else 1
        return Fraction(rituals, size) + Fraction(harmless - rituals, size) * second


def safe_coven(position: Position, wanted: Wanted) -> Iterator[Find]:
    seen, view = position.seen, position.view
    effects = view.effects
    last = view.phase == "travel" and seen.round.travels == effects.travels * len(view.towns) - 1
    if not last or effects.passage or effects.ward:
        return
    if len(view.captured) + effects.hunts >= CAPTURES_TO_WIN:
        return  # the Hunter might win elsewhere
    for group in COVEN_OF.values():
        for town in range(1, len(view.towns) + 1):
            if town == view.viewer:
                gathered = group.among(view.hand)
            else:
                gathered = position.reasoner.at_least(group, town).cards
            if gathered >= COVEN_SIZE - 1:
                yield from _for_coven(position, wanted, group, town)


def _for_coven(position: Position, wanted: Wanted, group: Group, town: int) -> Iterator[Find]:
    view, hunts = position.view, position.view.effects.hunts
    moves = position.seen.moves
    reasoned = {move: found for move in moves if (found := _reasoned(position, group, town, move))}
    chances = {move: cover.chance(hunts) for move, (cover, _) in reasoned.items()}
    right = max(chances, key=chances.__getitem__, default=None)
    if right is None or not (floor := chances[right]):
        return
    cover, proof = reasoned[right]
    # It is a grade harder for each of: following hidden cards, and weighing two real chances
    # where the natural move, of shedding a stray card, has a rival.
    weighed = any(0 < chance < floor for chance in chances.values())
    sheds_a_stray = isinstance(right, Give | Answer) and right.card not in HARMLESS.kinds
    natural = sheds_a_stray and not any(why for _, why in reasoned.values())
    grade = max(1 + bool(proof) + (weighed and not natural), grade_of(proof))
    if town == view.viewer:
        proof = (_stock(view, group), *(proof or (_plain_effect(right),)))
    proof += _conclusion(view, town, cover, grade)
    if not wanted(proof):
        return
    everything = position.arrangements(with_woods=any(isinstance(move, Swap) for move in moves))
    distinct = {each.places: each for each in everything}
    real = [each for each in everything if each.real]

    def outcomes(move: Entry, each: Arrangement) -> list[tuple[Fraction, tuple[Cards, ...]]]:
        ends = moved(each.places, movement_by(move, view))
        return [(_chance(view, after[town]), after) for after in ends]

    def reaches(move: Entry, chance: Fraction) -> bool:
        return all(got >= chance for a in distinct.values() for got, _ in outcomes(move, a))

    assert reaches(right, floor), proof
    if any(reaches(move, floor + Fraction(1, 1000)) for move in moves):
        return
    faults: dict[object, tuple[Fraction, Entry, c.CouldLeave]] = {}
    for move in moves:
        idea = _idea(move, town)
        if idea in faults or chances.get(move) == floor:
            continue
        best = (max(outcomes(move, each), key=lambda outcome: outcome[0]) for each in real)
        alone = (found for found in best if not _has_other_coven(view, found[1], town))
        chance, after = min(alone, key=lambda outcome: outcome[0], default=(floor, ()))
        keeps = chance < floor and coven_in(after[town]) is not None
        if keeps or not chance:
            faults[idea] = (chance + keeps, move, _fault(town, move, after[town], chance))
    tempting = sorted(faults.values(), key=lambda fault: -fault[0])[: WRONG_MOVES[-1]]
    if len(tempting) in WRONG_MOVES and tempting[0][0] and (tempting[0][0] > 1) == weighed:
        offered = {right: None} | {move: fault for _, move, fault in tempting}
        answers = {written(move): offered[move] for move in moves if move in offered}
        yield Find(f"{group.kinds[0]} {town}", answers, proof)


def _idea(move: Entry, town: int) -> object:
    """Moves that are one idea are offered once."""
    return (move.card, move.to == town) if isinstance(move, Give) else move


def _reasoned(
    position: Position, group: Group, town: int, move: Entry
) -> tuple[Cover, Proof] | None:
    """What a player can be sure of after a move. None if not even of the coven."""
    seen, view, reasoner = position.seen, position.view, position.reasoner
    groups = (group, HARMLESS, ALONE["ritual"])
    proof: Proof = ()
    if town == view.viewer:
        kept = view.hand if isinstance(move, Ask) else without_card(view.hand, move.card)
        size, counts = len(kept), [each.among(kept) for each in groups]
        if isinstance(move, Ask | Swap):
            size += 1
            source = move.town if isinstance(move, Ask) else seen.last_woods
            needed = group if counts[0] < COVEN_SIZE else HARMLESS
            if why := reasoner.only(needed, source):
                counts[groups.index(needed)] += 1
                held = c.HoldsOnly(source if source > FIRST_WOODS else "woods", needed.kinds)
                proof = (*why, Step(held))
    elif move == Ask(view.viewer, town):
        return None
    else:
        to = move.to if isinstance(move, Give) else view.handing_to
        given = (move.card,) if to == town else ()
        bounds = [reasoner.at_least(each, town) for each in groups]
        size = seen.size(town) + len(given)
        counts = [
            bound.cards + each.among(given) for each, bound in zip(groups, bounds, strict=True)
        ]
        proof = sum((bound.proof for bound in bounds[: 2 + view.rituals]), ())
    if counts[0] < COVEN_SIZE:
        return None
    return Cover(size, counts[1], counts[2] * view.rituals), proof


def _stock(view: View, group: Group) -> Step:
    witches, harmless = group.among(view.hand), HARMLESS.among(view.hand)
    strays = tuple(card for card in view.hand if card not in (*group.kinds, *HARMLESS.kinds))
    return Step(c.OwnHand(group.kinds, witches, harmless, strays))


def _plain_effect(move: Entry) -> Step:
    if isinstance(move, Ask):
        return Step(c.AskingKeepsCover())
    lessens_risk = not isinstance(move, Swap) and move.card not in HARMLESS.kinds
    return Step(c.CanSpare(move.card, lessens_risk))


def _conclusion(view: View, town: int, cover: Cover, grade: int) -> Proof:
    claims: list[c.PuzzleStep] = [c.Covered(town, cover.size, cover.harmless)]
    if cover.fatal_rituals:
        claims.append(c.HoldsLastRitual())
    hunts = view.effects.hunts
    claims.append(c.CovenChance(cover.working(hunts), cover.chance(hunts).as_integer_ratio()))
    return tuple(Step(claim, grade) for claim in claims)


def _fault(town: int, move: Entry, hand: Cards, chance: Fraction) -> c.CouldLeave:
    asked = move.town if isinstance(move, Ask) else None
    return c.CouldLeave(town, hand, chance.as_integer_ratio(), asked)


def _chance(view: View, hand: Cards) -> Fraction:
    size, harmless, hunts = len(hand), HARMLESS.among(hand), view.effects.hunts
    fatal = hand.count("ritual") * view.rituals
    if coven_in(hand):
        return Cover(size, harmless, fatal).chance(hunts)
    if not fatal:
        return Fraction(0)
    # Without a coven, the hand still wins if a hunt turns up the last Ritual.
    second = Fraction(fatal, size - 1) if hunts == 2 and size > 1 else 0
    return Fraction(fatal, size) + Fraction(harmless - fatal, size) * second


def _has_other_coven(view: View, places: tuple[Cards, ...], town: int) -> bool:
    return any(coven_in(places[other.seat]) for other in view.towns if other.seat != town)
