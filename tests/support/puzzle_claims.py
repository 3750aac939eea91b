"""Checking each claim of a puzzle against every game that fits. An unknown claim is an error."""

from collections import Counter
from functools import cached_property

from tests.support import puzzle_play as play
from witchtable.games.covens.puzzles import claims as c
from witchtable.games.covens.puzzles.collection import read_move
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.cards import SUITS, WITCHES, coven_in
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.moves import Ask, Hunt

HARMLESS = {"townsfolk", "ritual"}


def among(hand, kinds):
    return sum(card in kinds for card in hand)


def numbers(answer):
    return [int(each) for each in answer.split()]


class Checker:
    def __init__(self, puzzle, fitting):
        self.puzzle, self.fitting, self.me = puzzle, fitting, puzzle.seat
        self.worlds, self.truth = fitting.worlds, fitting.truth
        self.answer = puzzle.right[0]

    def is_true(self, claim):
        for check in (self._start, self._passes, self._now, self._hunts, self._cover):
            if (verdict := check(claim)) is not NotImplemented:
                return verdict
        raise AssertionError(f"Nothing checks {claim}")

    def always(self, holds):
        return bool(self.worlds) and all(map(holds, self.worlds))

    def could(self, holds):
        return any(map(holds, self.fitting.real))

    def told(self, number):
        """The move's event, as the seat was told of it."""
        return self.worlds[0].passes[number - 1][0].told_to(self.me)

    def happened(self, leg):
        """Whether the seat saw that leg, with its ends and its card as the claim has them."""
        if leg.how == "reveal":
            return e.Revealed(leg.source, leg.card) in self.fitting.seen
        if leg.how == "rehome":
            return any(
                e.Rehomed(town, leg.target) in self.fitting.seen for town in self.truth.towns
            )
        event = self.told(leg.number)
        if isinstance(event, e.Passed):
            return leg[:4] == (event.how, event.giver, event.to, (event.card,))
        return leg[:4] in (
            ("leave", event.town, "woods", (event.left,)),
            ("take", "woods", event.town, (event.found,)),
        )

    def _start(self, claim):
        """How Travel began."""
        match claim:
            case c.Began(town, cards, unseen):
                seen, hands = Counter(cards), {w.began.hand(town) for w in self.worlds}
                arrivals = (x for x in self.fitting.seen if isinstance(x, e.Arrived))
                hidden = sum((x.town, x.card) == (town, None) for x in arrivals)
                return hidden == unseen and all(
                    seen <= Counter(hand) and len(hand) == len(cards) + unseen for hand in hands
                )
            case c.BeganWithCount(town, kinds, count):
                return self.always(lambda w: among(w.began.hand(town), kinds) == count)
            case c.BeganOnlyIn(towns, kinds):
                return self.always(
                    lambda w: (
                        towns == tuple(t for t in w.began.towns if among(w.began.hand(t), kinds))
                    )
                )
            case c.WoodsBegan(card):
                return self.always(lambda w: w.began.woods == card)
            case c.NoneUnseen(kinds, in_woods):
                absent = not in_woods or self.always(lambda w: w.began.woods not in kinds)
                return absent and not among(self.fitting.unaccounted, kinds)
            case c.AllUnseen(kinds):
                return set(self.fitting.unaccounted) <= set(kinds)
            case c.OnlySuit(suit):
                travelling = ([*sum(w.began.hands, ()), w.began.woods] for w in self.worlds)
                return {suit} == {
                    each
                    for cards in travelling
                    for each in SUITS
                    if among(cards, (each, "wild")) >= 3
                }
        return NotImplemented

    def _passes(self, claim):
        """What the moves carried."""
        if not (leg := getattr(claim, "leg", None)):
            return NotImplemented
        if not self.happened(leg):
            return False

        def held(world):
            return world.passes[leg.number - 1][1].hand(leg.source)

        def carried(world):
            event = world.passes[leg.number - 1][0]
            return event.found if leg.how == "take" else _sent(event)

        match claim:
            case c.Saw():
                return leg.card is not None
            case c.Stayed(_, kinds, count):
                return self.always(lambda w: among(held(w), kinds) - (carried(w) in kinds) >= count)
            case c.HadNone(_, kinds, later):
                in_order = not later or (later > leg.number and self._leads_to(later, leg.source))
                return in_order and self.always(lambda w: not among(held(w), kinds))
            case c.Carried(_, kinds, was):
                return self.always(lambda w: (carried(w) in kinds) == was)
            case c.Forced(_, kinds, only_card):
                alone = not only_card or self.always(lambda w: len(held(w)) == 1)
                return alone and self.always(lambda w: {*held(w), carried(w)} <= set(kinds))
            case c.NoOtherWay(_, card):
                return leg.target != "woods" and self.always(lambda w: carried(w) == card)
            case c.KeptOnlyCopy(_, card, could_be):
                named = not could_be or self.always(lambda w: carried(w) in could_be)
                return named and self.always(
                    lambda w: held(w).count(card) == 1 and carried(w) != card
                )
        return NotImplemented

    def _now(self, claim):
        """What a place holds now, or could."""
        match claim:
            case c.CannotHold(town, card):
                return self.always(lambda w: card not in w.now.hand(town))
            case c.SureToHold(town, kinds):
                return self.always(lambda w: among(w.now.hand(town), kinds))
            case c.HoldsOnly("woods", kinds):
                return self.always(lambda w: w.now.woods in kinds)
            case c.HoldsOnly(town, kinds):
                return self.always(lambda w: set(w.now.hand(town)) <= set(kinds))
            case c.HoldsAtMost(town, kinds, count, moves):
                lead_there = all(self._leads_to(number, town) for number in moves)
                return lead_there and self.always(lambda w: among(w.now.hand(town), kinds) <= count)
            case c.AllButOneWitches(town, size):
                enough = self.always(lambda w: among(w.now.hand(town), WITCHES) >= size - 1)
                return enough and len(self.truth.hand(town)) == size
            case c.TooFewCards(town, size):
                return len(self.truth.hand(town)) == size
            case c.CouldHaveCoven(town):
                return self.could(
                    lambda w: coven_in(w.now.hand(town)) and not coven_in(w.began.hand(town))
                )
            case c.CouldHaveKept(town, card):
                began = self.always(lambda w: card in w.began.hand(town))
                return began and self.could(lambda w: _kept(w, town, card))
            case c.CouldHaveGot(town, card, ()):
                doubtful = not self.always(lambda w: card in w.began.hand(town))
                return doubtful and self.could(
                    lambda w: card in w.began.hand(town) and card in w.now.hand(town)
                )
            case c.CouldHaveGot(town, card, moves):
                return self.could(lambda w: _came_by(w, town, card, moves))
            case c.CouldHoldJust(town, cards, moves):
                lead_away = all(_sender(self.told(number)) == town for number in moves)
                return lead_away and self.could(lambda w: w.now.hand(town) == cards)
        return NotImplemented

    def _hunts(self, claim):
        """Winning in two hunts."""
        match claim:
            case c.Suppose(town, card):
                self.worlds = [w for w in self.fitting.worlds if card in w.now.hand(town)]
                return bool(self.worlds)
            case c.InThatCase(town):
                true = self.is_true(c.HoldsOnly(town, WITCHES))
                self.worlds = self.fitting.worlds
                return true
            case c.HuntPlan(first, second, captures):
                return (
                    self.answer == f"{first} {second}" and len(self.truth.captured) + captures == 5
                )
            case c.CouldTurnUp(town, card, "empty"):
                return any(not state.hand(town) for state in self._after_turning_up(card, town))
            case c.CouldTurnUp(town, card, "shielded"):
                state = next(self._after_turning_up(card, town))
                return state.effects.ward and Hunt(0, town) not in COVENS.moves(state, 0)
            case c.CouldTurnUp(town, card):
                state = next(self._after_turning_up(card, town))
                return state.winner == "towns" or len(state.captured) < 4
            case c.CouldMissNext(town, card, second, miss):
                named = second == numbers(self.answer)[1] and miss not in WITCHES
                states = self._after_turning_up(card, town)
                return named and any(miss in state.hand(second) for state in states)
        return NotImplemented

    def _cover(self, claim):
        """Covering a coven."""
        move, coven, ends = read_move(self.answer), self._coven, self._after_the_right_move
        match claim:
            case c.OwnHand(kinds, witches, harmless, others):
                hand = self.truth.hand(self.me)
                rest = tuple(card for card in hand if card not in {*kinds, *HARMLESS})
                return (among(hand, kinds), among(hand, HARMLESS), rest) == (
                    witches,
                    harmless,
                    others,
                )
            case c.AskingKeepsCover():
                return isinstance(move, Ask)
            case c.CanSpare(card, lessens_risk):
                whole = all(coven_in(state.hand(self.me)) for state in ends)
                return whole and move.card == card and not (lessens_risk and card in HARMLESS)
            case c.Covered(town, size, harmless):
                return town == coven and all(
                    coven_in(hand) and len(hand) == size and among(hand, HARMLESS) >= harmless
                    for hand in {state.hand(town) for state in ends}
                )
            case c.FallsShort(town):
                return town == coven and any(
                    self._falls_short(claim, move, state.hand(town))
                    for now in {world.now for world in self.worlds}
                    for state in play.outcomes(now, move)
                )
        return NotImplemented

    def _leads_to(self, number, town):
        return bool(_brought(self.worlds[0], number, town))

    def _after_turning_up(self, card, town):
        """The states in which the second hunt would begin."""
        first, second = numbers(self.answer)
        assert town == first
        for world in self.fitting.real:
            if card in world.now.hand(first):
                ways = play.rehomings(dict(play.hunted(world.now, first))[card])
                yield next(state for to, state in ways.items() if to != second)

    def _falls_short(self, claim, move, hand):
        goal = self.puzzle.steps[-1]
        if claim.got:
            kept = Counter(self.truth.hand(self.me)) - Counter([getattr(move, "card", None)])
            if Counter(hand) != kept + Counter([claim.got]):
                return False
        return {
            "coven": not coven_in(hand),
            "cover": among(hand, HARMLESS) == claim.count < goal.harmless,
            "size": len(hand) == claim.count > goal.size,
        }[claim.of]

    @cached_property
    def _coven(self):
        return int(self.puzzle.about.split()[1])

    @cached_property
    def _after_the_right_move(self):
        move = read_move(self.puzzle.right[0])
        states = {world.now for world in self.worlds}
        return [each for state in states for each in play.outcomes(state, move)]


def _sent(event):
    return event.left if isinstance(event, e.Swapped) else event.card


def _sender(event):
    return event.town if isinstance(event, e.Swapped) else event.giver


def _brought(world, number, town):
    event = world.passes[number - 1][0]
    if isinstance(event, e.Swapped):
        return event.found if event.town == town else None
    return event.card if event.to == town else None


def _kept(world, town, card):
    sent = [_sent(event) for event, _ in world.passes if _sender(event) == town]
    return sent.count(card) < world.began.hand(town).count(card) and card in world.now.hand(town)


def _came_by(world, town, card, moves):
    events = (world.passes[number - 1][0] for number in moves)
    return (
        card in world.now.hand(town)
        and _brought(world, moves[-1], town) == card
        and all(card in (_sent(event), getattr(event, "found", None)) for event in events)
    )
