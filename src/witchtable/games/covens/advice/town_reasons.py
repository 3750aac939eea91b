"""What speaks for a town's move, from what matters most down."""

from collections.abc import Iterator
from typing import Literal

from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.core.words import counted, listed, sentence
from witchtable.games.covens.advice.chances import CLEAR_GAP, Chances, traps_in
from witchtable.games.covens.advice.claims import Measure
from witchtable.games.covens.advice.wording import HELD, LIKELY, hand_of
from witchtable.games.covens.bots.cunning.planning import round_log_of
from witchtable.games.covens.bots.cunning.town import ranked_moves
from witchtable.games.covens.bots.plan import Plan, wished_first
from witchtable.games.covens.bots.promises import cards_left, keeping_promises
from witchtable.games.covens.rules import moves as m
from witchtable.games.covens.rules.cards import (
    COVEN_SIZE,
    WITCHES,
    Card,
    Cards,
    card_name,
    cards_name,
    coven_in,
    living_suits,
)
from witchtable.games.covens.rules.names import Names
from witchtable.games.covens.rules.state import CAPTURES_TO_WIN
from witchtable.games.covens.rules.view import View

_WORTH_A_HOPE = 0.1
_PLACES = ("first", "second", "third", "fourth")
_UNWANTED = {
    "fake": "The Fake Witch has nobody to free yet, and counts as a witch if caught.",
    "ritual": "A first Ritual helps the Hunter, who then deals the cards.",
}


def towns_reasons(sight: Sight[View], move: Entry, names: Names) -> Iterator[str]:
    """At most one reason about the position comes before those about the move."""
    view = sight.view
    own, position = _own_witches(view, move)
    if not own and len(view.captured) == CAPTURES_TO_WIN - 1:
        position = "If the Hunter catches one more witch, you lose."
    if isinstance(move, m.Cast | m.Nominate):
        yield from filter(None, [position, _at_census(sight, move, names)])
        return
    travel = _Travel(sight, move, names, own)
    # A coven that the move may make matters more than a pair, or than the score.
    if position and (coven_in(own) or not travel.coven):
        yield position
    yield from filter(None, [travel.coven])
    yield from travel.reasons()


def _own_witches(view: View, move: Entry) -> tuple[Cards, str]:
    """The seat's coven, or its two witches of one that can still be made, and their fate."""

    def joining(cards: Cards, suit: Card) -> Cards:
        return tuple(card for card in cards if card in (suit, "wild"))

    left = cards_left(view.hand, move)
    held = [(joining(view.hand, suit), joining(left, suit)) for suit in living_suits(view.captured)]
    witches, after = max(held, key=lambda each: tuple(map(len, each)), default=((), ()))
    if coven_in(after):
        return witches, "You have a coven! Keep it until the next Census to win."
    if coven_in(witches):
        return witches, "You have a coven, but this move breaks it up."
    if len(witches) < COVEN_SIZE - 1:
        return (), ""
    fate = ". One more makes a coven" if after == witches else ", but one should go"
    return witches, f"You have {cards_name(witches)}{fate}."


def _at_census(sight: Sight[View], move: m.Cast | m.Nominate, names: Names) -> str:
    log, view = round_log_of(sight), sight.view
    if isinstance(move, m.Cast):
        spell = next(slot.spell for slot in view.tiles if slot.spell.key == move.spell)
        return f"With this spell: {spell.description}"
    if wished_first(sight):
        if any(town.nominated == move.first for town in view.towns):
            return f"Someone has voted for {names.of(move.first)} already, so agree."
        return f"The plan is for {names.of(move.first)} to go first."
    if not (log.plan and living_suits(view.captured)):
        return "The Hunter holds too many witches for a coven now. Two Rituals still win."
    place = (log.plan.gatherer - move.first) % len(view.towns)
    when = "last" if place == len(view.towns) - 1 else _PLACES[place]
    plan = _told(log.plan, names, "The plan" if log.spoken else "A good plan")
    return f"{plan} With this vote, {names.of(log.plan.gatherer)} would move {when}."


def _told(plan: Plan, names: Names, whose: str = "The plan") -> str:
    return f"{whose} is to gather {plan.suit} witches in {hand_of(plan.gatherer, names)}."


class _Travel:
    def __init__(self, sight: Sight[View], move: Entry, names: Names, own: Cards) -> None:
        self._sight, self._view, self._move, self._names = sight, sight.view, move, names
        self._own, self._traps = own, traps_in(sight.view)
        self._chances = Chances(sight)
        self._card: Card | None = getattr(move, "card", None)
        self._to = move.to if isinstance(move, m.Give) else sight.view.handing_to
        self._witches = tuple(card for card in sight.view.hand if card in WITCHES)
        log = round_log_of(sight)
        self._plan = log.plan if log.spoken else None
        self.coven = self._brings_together("coven")

    def _brings_together(self, measure: Measure) -> str | None:
        if not (self._to and self._card in WITCHES):
            return None
        if self._chances.gain(measure, self._to, self._move) < _WORTH_A_HOPE:
            return None
        after = self._chances.stated(measure, self._to, self._move)
        verb = "puts" if after == 1 else "probably puts" if after >= LIKELY else "may put"
        hand, end = hand_of(self._to, self._names), "!" if measure == "coven" else "."
        return f"This {verb} {HELD[measure]} in {hand}{end}"

    def reasons(self) -> Iterator[str]:
        match self._move:
            case m.Ask(_, town):
                yield from self._for_asking(town)
            case m.Swap(_, card):
                yield from self._for_swapping(card)
            case m.Done():
                yield self._keeps() or "You have no witch to send."
            case _ if self._card in WITCHES:
                yield from self._for_sending_a_witch()
            case _:
                spare = "You have no witch to hide, so you can spare a Townsfolk."
                yield from list(self._for_sending_another_card()) or [spare]

    def _keeps(self) -> str:
        """Of a move that parts with no witch."""
        if not self._witches:
            return ""
        kept = "witch" if len(self._witches) == 1 else "witches"
        if isinstance(self._move, m.Ask):
            return f"By asking, you keep your {kept} and gain a card."
        return f"This way, you keep your {kept}."

    def _for_asking(self, town: int) -> Iterator[str]:
        plan = self._plan
        is_gatherer = plan and plan.gatherer == self._view.viewer and not self._own
        if coven_in(self._own):
            yield self._keeps()
        elif plan and is_gatherer and (source := self._source(town, (plan.suit, "wild"))):
            yield from (_told(plan, self._names), source)
        else:
            idle = f"{self._names.title(town)} has no witch, so asking moves none into danger."
            yield self._for_taking(town) or idle

    def _for_swapping(self, card: Card) -> Iterator[str]:
        yield from self._promise()
        if card in WITCHES:
            yield "No hunt can reach her in the woods."
        elif card in _UNWANTED and card not in self._traps:
            yield _UNWANTED[card]
        else:
            idle = "No witch is in the woods, so this puts none in danger."
            yield self._for_taking("woods") or idle

    def _for_taking(self, place: int | Literal["woods"]) -> str:
        """It is empty only if neither the seat nor that place has a witch."""
        living = living_suits(self._view.captured)
        suits = [card for card in self._own or self._witches if card in living]
        sources = filter(None, (self._source(place, (suit, "wild")) for suit in suits))
        return next(sources, "") or self._keeps() or self._source(place, WITCHES)

    def _source(self, place: int | Literal["woods"], kinds: Cards) -> str:
        """Of a place that may hold one of these kinds."""
        known = self._chances.known
        least, most = known.bounds(place, kinds)
        possible = [card_name(kind) for kind in kinds if known.bounds(place, (kind,))[1]]
        if not (most and possible):
            return ""
        what = "a witch" if kinds == WITCHES else listed(possible, "or")
        if place == "woods":
            return f"{sentence(what)} {'is' if least else 'may be'} in the woods."
        return f"{self._names.title(place)} {'has' if least else 'may have'} {what} to give."

    def _for_sending_a_witch(self) -> Iterator[str]:
        plan, card = self._plan, self._card
        if plan and card and plan.wants(card) and self._to == plan.gatherer:
            yield _told(plan, self._names)
        yield from self._promise()
        if not self.coven and (pair := self._brings_together("pair")):
            yield pair
        if self._witches == self._view.hand:
            yield "You hold only witches, so a hunt in your hand could not miss."
        elif len(self._witches) > 1:
            yield "A hunt in your hand is then less likely to find a witch."
        else:
            yield "A hunt in your hand can then find no witch."

    def _for_sending_another_card(self) -> Iterator[str]:
        card, to, traps = self._card, self._to, self._traps
        assert card
        assert to
        if card in traps or card == "ritual":
            yield f"It sets a trap. {self._sprung(card)}"
        yield from self._promise()
        if card == "townsfolk" and (kept := [each for each in traps if each in self._view.hand]):
            yield f"You keep a trap. {self._sprung(kept[0])}"
        if card == "fake" and card not in traps:
            yield _UNWANTED[card]
        elif self._chances.gain("witch", to, self._move) <= -CLEAR_GAP:
            yield f"It helps to hide any witch in {hand_of(to, self._names)}."
        yield from filter(None, [self._keeps()])

    def _sprung(self, trap: Card) -> str:
        if trap == "fake":
            freed = counted(len(self._view.captured), "witch goes", "witches go")
            return f"If the Hunter finds the Fake Witch, {freed} free."
        found = "this Ritual" if trap in self._traps else "two Rituals"
        return f"If the Hunter finds {found}, you win."

    def _promise(self) -> Iterator[str]:
        """If what was agreed at the Census rules out the move that the bot likes best."""
        plan, favourite = round_log_of(self._sight).plan, ranked_moves(self._sight)[0]
        assert plan
        if self._move in (kept := keeping_promises(self._sight, plan)) and favourite not in kept:
            yield "It keeps to what the towns agreed."
