"""Win in two hunts: the answer names both towns, in order."""

from collections.abc import Iterator
from itertools import product

from tools.mining.arrangements import Arrangement
from tools.mining.groups import ALONE, WITCH
from tools.mining.positions import Find, Position, Wanted
from tools.mining.reasoning import Backwards, Proof, Step, effort_of, grade_of
from tools.mining.travel import HUNT
from witchtable.games.covens.knowledge.movements import Movement
from witchtable.games.covens.puzzles import claims as c
from witchtable.games.covens.puzzles.wording import fault_text
from witchtable.games.covens.rules.cards import WITCHES, Card, kinds_in, without_card
from witchtable.games.covens.rules.moves import Hunt
from witchtable.games.covens.rules.names import BY_NUMBER
from witchtable.games.covens.rules.state import CAPTURES_TO_WIN
from witchtable.games.covens.rules.view import View

MOST_RIGHT = 2


def two_hunts(position: Position, wanted: Wanted) -> Iterator[Find]:
    seen, view = position.seen, position.view
    first_hunt = isinstance(seen.moves[0], Hunt) and all(leg.target != HUNT for leg in seen.legs)
    if not first_hunt or view.effects.hunts != 2 or _needed(view) > 2 or len(seen.others) < 3:
        return
    plans = list(product(seen.others, repeat=2))
    explain = _two_captures if _needed(view) == 2 else _one_capture
    proofs = {plan: proof for plan in plans if (proof := explain(position, *plan))}
    if not proofs or not any(seen.touches(town) for plan in proofs for town in plan):
        return
    main = min(proofs, key=lambda plan: effort_of(proofs[plan]))
    if not wanted(proofs[main]):
        return
    everything = position.arrangements()
    real = [each for each in everything if each.real]
    right = [plan for plan in plans if not any(_failures(view, everything, *plan))]
    assert main in right, proofs[main]
    failures = {plan: dict(_failures(view, real, *plan)) for plan in plans}
    # A first hunt must not be called wrong if a second that depends on its card would win.
    doubtful = any(
        not set.intersection(*(set(failures[first, second]) for second in seen.others))
        for first in seen.others
        if first not in dict(right)
    )
    fair = right == [plan for plan in plans if not failures[plan]]
    if fair and not doubtful and len(right) <= MOST_RIGHT:
        faults = {plan: min(failures[plan].values(), key=_length, default=None) for plan in plans}
        answers = {f"{a} {b}": faults[a, b] for a, b in sorted(plans, key=main.__ne__)}
        yield Find("", answers, proofs[main])


def _length(fault: c.PuzzleFault) -> int:
    return len(fault_text(fault, BY_NUMBER))


def _needed(view: View) -> int:
    return CAPTURES_TO_WIN - len(view.captured)


def _fatal(view: View) -> list[Card]:
    """The cards that would put an end to the plan."""
    return ["fake"] * ("fake" not in view.captured) + ["ritual"] * view.rituals


def _failures(
    view: View, arrangements: list[Arrangement], first: int, second: int
) -> Iterator[tuple[Card, c.PuzzleFault]]:
    """Each first card after which the plan can fail, and how. A Townsfolk goes to a third town."""
    for hand, other in dict.fromkeys((a.places[first], a.places[second]) for a in arrangements):
        for card in kinds_in(hand):
            caught = card in WITCHES
            if card in _fatal(view) or (_needed(view) == 2 and not caught):
                yield card, c.CouldTurnUp(first, card)
            elif caught and _needed(view) == 1:
                continue
            elif first == second and (caught or len(hand) == 1):
                yield card, c.CouldTurnUp(first, card, "empty")
            elif first == second and view.effects.ward:
                yield card, c.CouldTurnUp(first, card, "shielded")
            else:
                for miss in kinds_in(without_card(hand, card) if first == second else other):
                    if miss not in WITCHES:
                        yield card, c.CouldMissNext(first, card, second, miss)


def _two_captures(position: Position, first: int, second: int) -> Proof | None:
    proof: Proof = ()
    for town in (first, second):
        if first == second or not (why := position.reasoner.only(WITCH, town)):
            return None
        proof += (*why, Step(c.HoldsOnly(town, WITCHES)))
    return *proof, Step(c.HuntPlan(first, second, captures=2))


def _one_capture(position: Position, first: int, second: int) -> Proof | None:
    seen, reasoner = position.seen, position.reasoner
    if reasoner.only(WITCH, first) or reasoner.only(WITCH, second):
        return None  # one hunt would do
    safety: Proof = ()
    for card in _fatal(seen.view):
        if not (why := reasoner.none(ALONE[card], first)):
            return None
        safety += (*why, Step(c.CannotHold(first, card)))
    if first == second:
        count, why = reasoner.at_least(WITCH, first)
        if seen.view.effects.ward or not 0 < count == seen.size(first) - 1:
            return None
        held, again = c.AllButOneWitches(first, count + 1), c.HuntPlan(first, first, captures=1)
        both_hard = grade_of(why) == grade_of(safety) == 2
        return *why, Step(held), *safety, Step(again, 3 if both_hard else 1)
    cases: Proof = ()
    for miss in ("townsfolk", "ritual"):
        if miss in _fatal(seen.view):
            continue
        if why := reasoner.none(ALONE[miss], first):
            safety += (*why, Step(c.CannotHold(first, miss)))
            continue
        if not (why := Backwards(seen.after_revealing(first, miss)).only(WITCH, second)):
            return None
        suppose = Step(c.Suppose(first, miss), 3)
        supposed = c.Saw(Movement("reveal", first, "revealed", (miss,)))
        why = tuple(step for step in why if step.claim != supposed)
        cases += (suppose, *why, Step(c.InThatCase(second)))
    return *safety, *cases, Step(c.HuntPlan(first, second, captures=1))
