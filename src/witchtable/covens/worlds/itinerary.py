"""A history, read as its moves and as a network of the cards that the viewer did not see.

Everyone sees how many cards go where, so only their kinds are in doubt. A *stop* is a hand, a
pile or the woods, over a time in which cards first only enter it and then only leave. A *leg* is
one unseen card on its way from one stop to a later one, whether it moves or stays where it is.
A choice of kinds for the legs fits the history if each stop gives out just what it took in.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Final, NamedTuple, Protocol

from witchtable.core.errors import BadRecord
from witchtable.core.notes import Seated, Sit
from witchtable.core.rules import Entry, Event
from witchtable.covens import events as e
from witchtable.covens import moves as m
from witchtable.covens.cards import Card, Cards
from witchtable.covens.seats import HUNTER
from witchtable.covens.state import State
from witchtable.covens.talk import Propose, Proposed, Said, Say

NOW: Final = 0
"""The last stop of every card that is still out of sight."""

_PASSES: Final = {"answer": m.Answer, "more": m.More}


def misfit() -> BadRecord:
    return BadRecord("No game with these options gives that viewer this history.")


class MoveWith(Protocol):
    def __call__(self, card: Card) -> Entry: ...


class Blank(NamedTuple):
    """A move that lacks only its card."""

    leg: int
    move: MoveWith


class _Place:
    def __init__(self, stop: int, size: int) -> None:
        self.stop, self.size = stop, size
        self.left = False
        self.certain = True


class Itinerary:
    def __init__(self, opening: State, history: Iterable[Event]) -> None:
        self.script: list[Entry | Blank] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        """The stops of each leg."""
        self.seen_in: list[Counter[Card]] = [Counter()]
        self.seen_out: list[Counter[Card]] = [Counter()]
        """The cards that were seen to enter and to leave each stop."""
        self.recent = 0
        """The first leg since the last Census."""
        self._piles = [self._place(pile) for pile in opening.deck]
        self._hands = {town: self._place() for town in opening.towns}
        self._woods, self._undealt = self._place(), self._place()
        try:
            for event in history:
                self._follow(event)
        except KeyError:  # a town that this table lacks
            raise misfit() from None
        for place in (*self._piles, *self._hands.values(), self._woods, self._undealt):
            self._stay(place, NOW)
        for entered, left in zip(self.seen_in[1:], self.seen_out[1:], strict=True):
            self.seen_out[NOW].update(entered)
            self.seen_out[NOW].subtract(left)

    def _follow(self, event: Event) -> None:
        hands = self._hands
        match event:
            case e.HidInWoods(card):
                self._move(m.Draw, card, self._top(), self._woods)
            case e.Gathered(card):
                self._move(m.Draw, card, self._top(), self._undealt)
            case e.Arrived(town, card, dealt=True):
                self._move(partial(m.Deal, HUNTER, to=town), card, self._undealt, hands[town])
            case e.Drew(town, card) | e.Arrived(town, card):
                self._move(m.Draw, card, self._top(), hands[town])
            case e.Passed(giver, to, card, "give"):
                self._move(partial(m.Give, giver, to=to), card, hands[giver], hands[to])
            case e.Passed(giver, to, card, how):
                self._move(partial(_PASSES[how], giver), card, hands[giver], hands[to])
            case e.Swapped(town, left, found):
                leg = self._take(self._woods, found)
                self._move(partial(m.Swap, town), left, hands[town], self._woods)
                self._put(hands[town], leg)
            case e.Revealed(town, card):
                self.script.append(m.Reveal(card))
                self._take(hands[town], card)
            case e.Rehomed(_, to):
                self.script.append(m.Rehome(HUNTER, to))
                self._put(hands[to], "townsfolk")
            case e.HandBuried(town, _, cards):
                self._piles.append(self._show(hands[town], cards) if cards else hands[town])
                hands[town] = self._place()
            case e.CapturesFreed(cards):
                self._piles.append(self._place(cards))
            case e.HandsShown(shown):
                for town, cards in enumerate(shown, 1):
                    hands[town] = self._show(hands[town], cards)
                self.recent = len(self.starts)
            case _:
                self.script += _open_entry(event)

    def _place(self, cards: Cards = ()) -> _Place:
        self.seen_in.append(Counter(cards))
        self.seen_out.append(Counter())
        return _Place(len(self.seen_in) - 1, len(cards))

    def _top(self) -> _Place:
        for pile in self._piles:
            if pile.size:
                return pile
        raise misfit()

    def _move(self, move: MoveWith, card: Card | None, source: _Place, target: _Place) -> None:
        taken = self._take(source, card)
        self._put(target, taken)
        self.script.append(Blank(taken, move) if isinstance(taken, int) else move(card=taken))

    def _take(self, place: _Place, card: Card | None) -> Card | int:
        """The card if it was seen, or else its new leg."""
        if not place.size:
            raise misfit()
        place.size -= 1
        place.left = True
        if card:
            self.seen_out[place.stop][card] += 1
            return card
        place.certain = False
        self.starts.append(place.stop)
        self.ends.append(NOW)
        return len(self.starts) - 1

    def _put(self, place: _Place, taken: Card | int) -> None:
        if place.left:  # a card that comes now cannot be one that has left already
            stop = self._place().stop
            self._stay(place, stop)
            place.stop, place.left = stop, False
        place.size += 1
        if isinstance(taken, int):
            place.certain = False
            self.ends[taken] = place.stop
        else:
            self.seen_in[place.stop][taken] += 1

    def _stay(self, place: _Place, stop: int) -> None:
        if place.certain:
            kept = self.seen_in[place.stop] - self.seen_out[place.stop]
            self.seen_out[place.stop] += kept
            if stop != NOW:
                self.seen_in[stop] += kept
        else:
            self.starts += [place.stop] * place.size
            self.ends += [stop] * place.size

    def _show(self, place: _Place, cards: Cards) -> _Place:
        if len(cards) != place.size:
            raise misfit()
        self.seen_out[place.stop].update(cards)
        return self._place(cards)


def _open_entry(event: Event) -> Sequence[Entry]:
    """The entry behind an event in which no card moves, unless the rules caused it unasked."""
    match event:
        case e.SpellCast(town, spell):
            return [m.Cast(town, spell.key)]
        case e.Nominated(town, first):
            return [m.Nominate(town, first)]
        case e.Asked(asker, town):
            return [m.Ask(asker, town)]
        case e.Stopped(town):
            return [m.Done(town)]
        case e.Hunted(town):
            return [m.Hunt(HUNTER, town)]
        case Said(seat, text):
            return [Say(seat, text)]
        case Proposed(seat, plan, card, town):
            return [Propose(seat, plan, card, town)]
        case Seated(seat, name, bot):
            return [Sit(seat, name, bot)]
    return []
