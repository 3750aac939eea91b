"""Cover the coven: the last move before the Hunt that leaves it the best chance, at worst.

The player compares no chances. The question gives that move's outcome as a goal, in numbers of
cards, and every move that is sure to reach the goal is right.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from tools.mining.groups import ALONE, COVEN_OF, HARMLESS, Group
from tools.mining.positions import Find, Position, Wanted
from tools.mining.reasoning import Proof, Step, grade_of
from tools.mining.travel import FIRST_WOODS
from witchtable.core.rules import Entry
from witchtable.games.covens.knowledge.arrangements import moved
from witchtable.games.covens.knowledge.movements import movement_by
from witchtable.games.covens.puzzles import claims as c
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

FEWEST_WRONG = 0.4
"""As a share of the moves, so that a guess does not do too well."""


class Cover(NamedTuple):
    """A coven's hand, at worst."""

    size: int
    harmless: int
    fatal_rituals: int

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
    goal = c.Covered(town, cover.size, cover.harmless)
    proof += (Step(goal, grade),)
    if not wanted(proof):
        return
    everything = position.arrangements(with_woods=any(isinstance(move, Swap) for move in moves))
    # The examples of what can go wrong are taken from the real game, where it has any.
    places = dict.fromkeys(each.places for each in sorted(everything, key=lambda a: not a.real))
    answers: dict[str, c.PuzzleFault | None] = {written(right): None}
    for move in moves:
        hands = [after[town] for each in places for after in moved(each, movement_by(move, view))]
        fault = next(filter(None, (_fault(view, goal, move, hand) for hand in hands)), None)
        worst = min(_chance(view, hand) for hand in hands)
        if worst > floor or (worst < floor and not fault):
            return  # the goal would not be the safest that the coven can be
        answers[written(move)] = fault
    assert answers[written(right)] is None, proof
    if sum(map(bool, answers.values())) >= len(answers) * FEWEST_WRONG:
        yield Find(f"{group.kinds[0]} {town}", answers, proof)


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


def _fault(view: View, goal: c.Covered, move: Entry, hand: Cards) -> c.FallsShort | None:
    """How the hand that a move leaves misses the goal, if it does."""
    if len(hand) > goal.size:
        return c.FallsShort(goal.town, "size", len(hand))
    got = None
    if goal.town == view.viewer and isinstance(move, Ask | Swap):
        kept = view.hand if isinstance(move, Ask) else without_card(view.hand, move.card)
        (got,) = Counter(hand) - Counter(kept)
    if not coven_in(hand):
        return c.FallsShort(goal.town, "coven", got=got)
    cover = HARMLESS.among(hand)
    return c.FallsShort(goal.town, "cover", cover, got) if cover < goal.harmless else None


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
