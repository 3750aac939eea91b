"""What speaks for a move of the Hunter's, from what matters most down."""

from collections.abc import Iterator

from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.core.words import counted
from witchtable.games.covens.advice.chances import CLEAR_GAP, Chances, traps_in
from witchtable.games.covens.advice.claims import Measure
from witchtable.games.covens.advice.wording import FOUND, HELD, LIKELY, hand_of, percent
from witchtable.games.covens.bots.cunning.appraisal import appraise
from witchtable.games.covens.knowledge.chase import chase_in
from witchtable.games.covens.rules import moves as m
from witchtable.games.covens.rules.cards import (
    COVEN_SIZE,
    KINDS,
    WITCHES,
    Card,
    card_name,
    cards_name,
    living_suits,
)
from witchtable.games.covens.rules.names import Names
from witchtable.games.covens.rules.state import CAPTURES_TO_WIN
from witchtable.games.covens.rules.view import View

_WORTH_A_FEAR = 0.1
_CLOSE = 0.02
_LEAST_DOUBT = 0.001  # the search tries only a sample, so it is never sure
_LAST_CAPTURE = "Catch one more witch, and you win."
_HARM = {"ritual": "lose you the game", "fake": "free your witches"}


def hunters_reasons(sight: Sight[View], move: Entry, names: Names) -> Iterator[str]:
    """At most one reason about the position comes before those about the move."""
    hunter = _Hunter(sight, move, names)
    match move, chase_in(sight).sure_win(move):
        case m.Deal(_, card, to), _:
            yield from hunter.for_dealing(card, to)
        case _, (1, town):
            yield f"You can win with one hunt! It cannot miss in {hand_of(town, names)}."
        case _, (hunts, town):
            yield f"You can win with {counted(hunts, 'hunt')}! Start with {names.of(town)}."
        case m.Hunt(_, town), _:
            yield from hunter.for_hunting(town)
        case m.Rehome(_, to), _:
            yield from hunter.for_rehoming(to)


class _Hunter:
    def __init__(self, sight: Sight[View], move: Entry, names: Names) -> None:
        self._sight, self._view, self._move, self._names = sight, sight.view, move, names
        self._chances = Chances(sight)
        self._needs_one = len(sight.view.captured) == CAPTURES_TO_WIN - 1
        self._towns = list(dict.fromkeys(map(_town_picked, sight.moves)))

    def for_hunting(self, town: int) -> Iterator[str]:
        stated, name = self._chances.stated, self._names.of(town)
        witch, is_best = stated("witch", town), self._stands_out("witch", town)
        if stated("coven", town) >= (_WORTH_A_FEAR if self._stands_out("coven", town) else LIKELY):
            yield self._coven(town)
        elif self._needs_one and witch >= CLEAR_GAP:
            yield _LAST_CAPTURE
        elif stated("pair", town) >= LIKELY:
            yield f"{name} {self._has('pair', town)} {HELD['pair']}."
        for trap in traps_in(self._view):
            tempting = self._likeliest("witch" if witch >= CLEAR_GAP else trap)
            if stated(trap, tempting) - stated(trap, town) >= CLEAR_GAP:
                has = f"{self._names.of(tempting)} {self._has(trap, tempting)} {FOUND[trap]}"
                yield f"Beware: {has}, which would {_HARM[trap]}."
                break
        if witch < CLEAR_GAP and self._has_none(town, "fake", "ritual"):
            yield f"It is safe: {name} has no Ritual and no Fake Witch."
        if witch == 1:
            yield f"{name} has only witches, so a hunt there cannot miss."
        elif not witch:
            yield f"{name} has no witch."
        elif is_best:
            yield f"Your best chance of a witch is with {name}: {percent(witch)}."
        else:
            yield f"A hunt there may find a witch: the chance is {percent(witch)}."
        if not is_best:
            yield self._rating()

    def for_rehoming(self, to: int) -> Iterator[str]:
        stated, names, traps = self._chances.stated, self._names, traps_in(self._view)
        goes_on = chase_in(self._sight).hunts > 0
        feared = max(self._chances.beliefs.log.towns, key=lambda town: stated("coven", town))
        if goes_on and stated("coven", feared) >= LIKELY:
            yield self._coven(feared)
        elif self._needs_one:
            yield _LAST_CAPTURE
        diluted = (it for it in traps if self._chances.gain(it, to, self._move) <= -CLEAR_GAP)
        richest = self._likeliest("witch")
        if not (self._view.towns[to - 1].size or goes_on) and self._view.deck:
            yield f"With no cards, {names.of(to)} would draw a new one at the Census."
        elif trap := next(diluted, None):
            hand = hand_of(to, names)
            yield f"The Townsfolk makes {FOUND[trap]} harder to hit in {hand}, if one is there."
        elif self._has_none(to, *WITCHES):
            yield f"{names.title(to)} has no witch to hide behind a Townsfolk."
        elif not goes_on:
            yield "The Hunt is over, so the Townsfolk hides no witch this round."
            yield self._rating()
        elif stated("witch", richest) - stated("witch", to) >= CLEAR_GAP:
            away = f"Keep the Townsfolk away from {names.of(richest)}"
            yield f"{away}, where a witch is easier to catch."
        else:
            yield self._rating()

    def for_dealing(self, card: Card, to: int) -> Iterator[str]:
        cards, hand = self._view.to_deal or (), hand_of(to, self._names)
        others = sorted((each for each in cards if each != card), key=KINDS.index)
        all_alike = f"Every card left to deal is {card_name(card)}."
        if not others and len(cards) == len(self._towns):
            yield all_alike
            return
        if denial := self._denial(card, to, others):
            yield denial
        elif self._needs_one:
            yield _LAST_CAPTURE
        if card in WITCHES:
            if self._chances.stated("witch", to) < 1:
                yield f"It makes a witch easier to catch in {hand}."
            else:
                yield f"{self._names.title(to)} has only witches, so a hunt there cannot miss."
        elif self._has_none(to, *WITCHES):
            yield f"{self._names.title(to)} has no witch to hide behind {card_name(card)}."
        elif denial:
            return
        elif not others:
            yield all_alike
        elif others[0] in ("fake", "ritual"):
            yield f"It keeps {card_name(others[0])} away from any witch in {hand}."
        else:
            yield f"Every card must go somewhere. This saves {card_name(others[0])} for later."

    def _denial(self, card: Card, to: int, others: list[Card]) -> str | None:
        """Of a town that is not dealt the card that would join its witches."""
        held, found = self._chances.known.certain(to), []
        for suit in living_suits(self._view.captured):
            witches = tuple(each for each in held if each in (suit, "wild"))
            if witches and card not in (suit, "wild"):
                found += [(witches, each) for each in others if each in (suit, "wild")]
        if not found:
            return None
        witches, denied = max(found, key=lambda each: len(each[0]))
        has = f"{self._names.title(to)} has {cards_name(witches)}"
        if len(witches) == COVEN_SIZE - 1:
            return f"{has}, so {card_name(denied)} would make a coven."
        return f"{has}, so do not add {card_name(denied)}."

    def _coven(self, town: int) -> str:
        has = f"{self._names.title(town)} {self._has('coven', town)}"
        return f"{has} a coven! Break it before the Census."

    def _has(self, measure: Measure, town: int) -> str:
        chance = self._chances.stated(measure, town)
        return "has" if chance == 1 else "probably has" if chance >= LIKELY else "may have"

    def _has_none(self, town: int, *kinds: Card) -> bool:
        return not self._chances.known.bounds(town, kinds)[1]

    def _likeliest(self, measure: Measure) -> int:
        return max(self._towns, key=lambda town: self._chances.stated(measure, town))

    def _stands_out(self, measure: Measure, town: int) -> bool:
        others = (self._chances.stated(measure, each) for each in self._towns if each != town)
        return self._chances.stated(measure, town) > max(others)

    def _rating(self) -> str:
        """The chance to win after the move and after the worst one, as the search puts it."""
        moves = self._sight.moves
        wins = {
            move: min(max(1 - towns, _LEAST_DOUBT), 1 - _LEAST_DOUBT)
            for move, towns in zip(moves, appraise(self._chances.beliefs, moves), strict=True)
        }
        own = wins.pop(self._move)
        worst = min(wins, key=wins.__getitem__)
        if own - wins[worst] < _CLOSE:
            return f"Any town is about as good: your chance to win is {percent(own)}."
        other, figures = _town_picked(worst), f"{percent(own)} against {percent(wins[worst])}"
        return f"You win more often than if you pick {self._names.of(other)}: {figures}."


def _town_picked(move: Entry) -> int:
    assert isinstance(move, m.Hunt | m.Rehome | m.Deal)
    return move.town if isinstance(move, m.Hunt) else move.to
