"""The puzzles whose answer is one town."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from tools.mining.arrangements import Arrangement
from tools.mining.groups import ALONE, COVEN_OF, WITCH, Group
from tools.mining.positions import Find, Position, Wanted
from tools.mining.reasoning import Proof, Step, grade_of
from tools.mining.travel import FIRST_WOODS, Travel, as_seen
from witchtable.games.covens.puzzles import claims as c
from witchtable.games.covens.rules.cards import (
    COVEN_SIZE,
    Card,
    Cards,
    coven_in,
)
from witchtable.games.covens.rules.moves import Ask, Hunt

FEWEST_CHOICES = 3

Fault = Callable[[int, list[Arrangement]], c.PuzzleFault]


def cannot_hold(position: Position, wanted: Wanted) -> Iterator[Find]:
    """The card must matter: a second Ritual loses the game, and the Fake Witch frees captures."""
    seen, view = position.seen, position.view
    if len(seen.others) < FEWEST_CHOICES:
        return
    hunting = isinstance(seen.moves[0], Hunt)
    matters: dict[Card, bool] = {
        "ritual": view.rituals == 1,
        "fake": "fake" not in view.captured and (len(view.captured) >= 2 or not hunting),
    }
    for card in filter(matters.get, matters):
        group = ALONE[card]
        sole = _sole({town: position.reasoner.none(group, town) for town in seen.others})
        if not sole or not any(leg.number and leg.target == sole[0] for leg in seen.legs):
            continue
        town, proof = sole
        proof += (Step(c.CannotHold(town, card)),)
        in_doubt = [each for each in seen.others if card not in seen.began_with(each)[0]]
        few_will_do = not hunting or grade_of(proof) == 3
        if len(in_doubt) >= FEWEST_CHOICES - few_will_do and wanted(proof):
            fault = partial(_could_hold, seen, card)
            fails = partial(_holds, card)
            yield from _proved(position, card, seen.others, town, proof, fails, fault)


def sure_capture(position: Position, wanted: Wanted) -> Iterator[Find]:
    seen = position.seen
    towns = [move.town for move in seen.moves if isinstance(move, Hunt)]
    sole = _sole({town: position.reasoner.only(WITCH, town) for town in towns})
    if not sole or not seen.touches(sole[0]):
        return
    town, proof = sole
    decoys = [
        other
        for other in towns
        if other != town
        and seen.size(other) <= seen.size(town) + 1
        and WITCH.among(seen.began_with(other)[0])
    ]
    proof += (Step(c.HoldsOnly(town, WITCH.kinds)),)
    at_a_glance = all(card in WITCH.kinds for card in _seen_with(seen, town))
    if decoys and not at_a_glance and wanted(proof):
        fault = partial(_could_miss, seen)
        yield from _proved(position, "", towns, town, proof, _has_other_than_witches, fault)


def whom_to_ask(position: Position, wanted: Wanted) -> Iterator[Find]:
    seen = position.seen
    towns = [move.town for move in seen.moves if isinstance(move, Ask)]
    if len(towns) < FEWEST_CHOICES:
        return
    for suit, group in COVEN_OF.items():
        if suit not in position.view.hand or group.among(position.view.hand) >= COVEN_SIZE:
            continue
        bounds = {town: position.reasoner.at_least(group, town) for town in towns}
        sole = _sole({town: proof if count else None for town, (count, proof) in bounds.items()})
        if not sole or not seen.touches(sole[0]):
            continue
        town, proof = sole
        decoys = [each for each in towns if each != town and group.among(seen.began_with(each)[0])]
        proof += (Step(c.SureToHold(town, group.kinds)),)
        lost_unseen = any(leg.source == town and not leg.card for leg in seen.legs)
        at_a_glance = not lost_unseen and any(
            card in group.kinds for card in _seen_with(seen, town)
        )
        if decoys and not at_a_glance and wanted(proof):
            fault = partial(_could_lack, seen, group)
            yield from _proved(position, suit, towns, town, proof, partial(_lacks, group), fault)


def find_coven(position: Position, wanted: Wanted) -> Iterator[Find]:
    """Here it is the wrong answers that are proved, and the right one that needs an example."""
    seen = position.seen
    towns = [move.town for move in seen.moves if isinstance(move, Hunt)]
    large = [town for town in towns if seen.size(town) >= COVEN_SIZE]
    if len(large) < FEWEST_CHOICES or any(None in cards for cards in seen.arrived):
        return
    suits = [suit for suit, group in COVEN_OF.items() if _travelling(seen, group) >= COVEN_SIZE]
    if len(suits) != 1:
        return
    group, reasoner = COVEN_OF[suits[0]], position.reasoner
    bounds = {town: reasoner.at_most(group, town) for town in large}
    open_towns = [town for town in large if bounds[town].cards >= COVEN_SIZE]
    if len(open_towns) != 1:
        return
    began_with, _ = seen.began_with(town := open_towns[0])
    if coven_in(began_with):
        return
    proof: Proof = (Step(c.OnlySuit(suits[0])),)
    answers: dict[str, c.PuzzleFault | None] = {}
    for other in towns:
        if other == town:
            answers[str(other)] = None
        elif other not in large:
            answers[str(other)] = c.TooFewCards(other, seen.size(other))
        else:
            count, why = bounds[other]
            answers[str(other)] = c.HoldsAtMost(other, group.kinds, count)
            inward = [(at, leg) for at, leg in enumerate(seen.legs) if leg.target == other]
            ways = [leg.number for at, leg in inward if not reasoner.carried(group, at, False)]
            moves_in = sum(bool(leg.number) for _, leg in inward)
            looks_possible = group.among(seen.began_with(other)[0]) + moves_in >= COVEN_SIZE
            held = c.HoldsAtMost(other, group.kinds, count, tuple(ways))
            proof += (*why, Step(held, 1 + looks_possible))
    began = c.BeganWithCount(town, group.kinds, group.among(began_with))
    proof += (Step(began), Step(c.CouldHaveCoven(town)))
    fed = {leg.target for leg in seen.legs if leg.number}
    largest = all(seen.size(other) < seen.size(town) for other in large if other != town)
    obvious = grade_of(proof) == 1 and (largest or fed.isdisjoint(set(large) - {town}))
    if obvious or not wanted(proof):
        return
    if any(each.real and coven_in(each.places[town]) for each in position.arrangements()):
        yield Find(suits[0], answers, proof)


def _seen_with(seen: Travel, town: int) -> Counter[Card | None]:
    """The cards that a town began with or got, less those that left if all were seen to."""
    cards = Counter([*seen.shown[town - 1], *seen.arrived[town - 1]])
    cards.update(leg.card for leg in seen.legs if leg.target == town)
    lost = Counter(leg.card for leg in seen.legs if leg.source == town)
    return cards if None in lost else cards - lost


def _sole(proofs: dict[int, Proof | None]) -> tuple[int, Proof] | None:
    proved = [(town, proof) for town, proof in proofs.items() if proof]
    return proved[0] if len(proved) == 1 and len(proofs) >= FEWEST_CHOICES else None


def _proved(
    position: Position,
    about: str,
    towns: list[int],
    right: int,
    proof: Proof,
    fails: Callable[[Cards], bool],
    fault: Fault,
) -> Iterator[Find]:
    everything = position.arrangements()
    assert not any(fails(each.places[right]) for each in everything), proof
    answers: dict[str, c.PuzzleFault | None] = {}
    for town in towns:
        examples = [each for each in everything if each.real and fails(each.places[town])]
        if town != right and not examples:
            return
        answers[str(town)] = fault(town, examples) if examples else None
    yield Find(about, answers, proof)


def _holds(card: Card, hand: Cards) -> bool:
    return card in hand


def _lacks(group: Group, hand: Cards) -> bool:
    return not group.among(hand)


def _has_other_than_witches(hand: Cards) -> bool:
    return WITCH.among(hand) < len(hand)


def _could_hold(seen: Travel, card: Card, town: int, examples: list[Arrangement]) -> c.PuzzleFault:
    routes = (_route(seen, each, card, town, len(seen.legs)) for each in examples)
    if route := min(routes, key=len):
        return c.CouldHaveGot(town, card, tuple(route))
    if card in seen.began_with(town)[0]:
        return c.CouldHaveKept(town, card)
    for leg in seen.legs:
        if (leg.how, leg.target, leg.card) == ("rehome", town, card):
            return c.Saw(as_seen(leg))
    return c.CouldHaveGot(town, card, ())


def _could_miss(seen: Travel, town: int, examples: list[Arrangement]) -> c.PuzzleFault:
    cards = {card for each in examples for card in each.places[town] if card not in WITCH.kinds}
    card = min(cards, key=lambda card: (card not in seen.began_with(town)[0], card))
    return _could_hold(seen, card, town, [each for each in examples if card in each.places[town]])


def _could_lack(
    seen: Travel, group: Group, town: int, examples: list[Arrangement]
) -> c.PuzzleFault:
    def lost(each: Arrangement) -> list[int]:
        legs = zip(seen.legs, each.carried, strict=True)
        return [leg.number for leg, card in legs if leg.source == town and card in group.kinds]

    example = min(examples, key=lambda each: len(lost(each)))
    return c.CouldHoldJust(town, example.places[town], tuple(lost(example)))


def _route(seen: Travel, example: Arrangement, card: Card, place: int, until: int) -> list[int]:
    """The moves by which such a card came to a place."""
    for at, leg in reversed(list(enumerate(seen.legs[:until]))):
        if leg.target == place and leg.number and example.carried[at] == card:
            return sorted({*_route(seen, example, card, leg.source, at), leg.number})
    return []


def _travelling(seen: Travel, group: Group) -> int:
    """The most that can have been in the towns' hands since Travel began."""
    count = sum(group.among(seen.began_with(town)[0]) for town in range(1, len(seen.shown) + 1))
    if seen.last_woods == FIRST_WOODS:
        return count
    return count + bool(group.among((seen.woods,) if seen.woods else seen.unaccounted))
