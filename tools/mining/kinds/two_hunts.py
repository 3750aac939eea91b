"""Win in two hunts: the answer names both towns, in order."""

from collections.abc import Iterator
from itertools import product

from tools.mining.arrangements import Arrangement
from tools.mining.groups import ALONE, WITCH
from tools.mining.positions import Find, Position, Wanted
from tools.mining.reasoning import Backwards, Proof, Step, effort_of, grade_of
from tools.mining.travel import HUNT
from witchtable.core.words import number
from witchtable.games.covens.rules.cards import WITCHES, Card, card_name, kinds_in, without_card
from witchtable.games.covens.rules.moves import Hunt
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
        faults = {plan: min(failures[plan].values(), key=len, default=None) for plan in plans}
        answers = {f"{a} {b}": faults[a, b] for a, b in sorted(plans, key=main.__ne__)}
        yield Find("", answers, proofs[main])


def _needed(view: View) -> int:
    return CAPTURES_TO_WIN - len(view.captured)


def _fatal(view: View) -> list[Card]:
    """The cards that would put an end to the plan."""
    return ["fake"] * ("fake" not in view.captured) + ["ritual"] * view.rituals


def _failures(
    view: View, arrangements: list[Arrangement], first: int, second: int
) -> Iterator[tuple[Card, str]]:
    """Each first card after which the plan can fail, and how. A Townsfolk goes to a third town."""
    for hand, other in dict.fromkeys((a.places[first], a.places[second]) for a in arrangements):
        for card in kinds_in(hand):
            begins = f"You could turn up {card_name(card)} in Town {first}"
            caught = card in WITCHES
            if card in _fatal(view) or (_needed(view) == 2 and not caught):
                yield card, f"{begins}."
            elif caught and _needed(view) == 1:
                continue
            elif first == second and (caught or len(hand) == 1):
                yield card, f"{begins}, which would then have no cards left."
            elif first == second and view.effects.ward:
                yield card, f"{begins}, which the spell would then shield."
            else:
                for miss in kinds_in(without_card(hand, card) if first == second else other):
                    if miss not in WITCHES:
                        where = "" if first == second else f" in Town {second}"
                        yield card, f"{begins}, and then {card_name(miss)}{where}."


def _two_captures(position: Position, first: int, second: int) -> Proof | None:
    proof: Proof = ()
    for town in (first, second):
        if first == second or not (why := position.reasoner.only(WITCH, town)):
            return None
        proof += (*why, Step(f"So Town {town} holds only witches."))
    return *proof, Step(f"Hunt Town {first} and then Town {second}, for the last two captures.")


def _one_capture(position: Position, first: int, second: int) -> Proof | None:
    seen, reasoner = position.seen, position.reasoner
    if reasoner.only(WITCH, first) or reasoner.only(WITCH, second):
        return None  # one hunt would do
    safety: Proof = ()
    for card in _fatal(seen.view):
        if not (why := reasoner.none(ALONE[card], first)):
            return None
        safety += (*why, Step(f"So Town {first} cannot hold {card_name(card)}."))
    if first == second:
        count, why = reasoner.at_least(WITCH, first)
        if seen.view.effects.ward or not 0 < count == seen.size(first) - 1:
            return None
        held = f"So Town {first} holds {number(count + 1)} cards, and at most one is not a witch."
        again = f"Hunt Town {first}. If that misses, only witches are left, so hunt there again."
        both_hard = grade_of(why) == grade_of(safety) == 2
        return *why, Step(held), *safety, Step(again, 3 if both_hard else 1)
    cases: Proof = ()
    for miss in ("townsfolk", "ritual"):
        if miss in _fatal(seen.view):
            continue
        if why := reasoner.none(ALONE[miss], first):
            safety += (*why, Step(f"So Town {first} cannot hold {card_name(miss)}."))
            continue
        if not (why := Backwards(seen.after_revealing(first, miss)).only(WITCH, second)):
            return None
        suppose = Step(f"Suppose that you hunt Town {first}, and it turns up {card_name(miss)}.", 3)
        why = tuple(step for step in why if not step.text.startswith("The first hunt"))
        cases += (suppose, *why, Step(f"In that case, Town {second} holds only witches."))
    return *safety, *cases, Step(f"Hunt Town {first}, and if that misses, Town {second}.")
