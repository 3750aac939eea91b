"""A history, read as its moves and as a network of the cards that the viewer did not see.

Everyone sees how many cards go where, so only their kinds are in doubt. A *node* is a hand, a
pile or the woods, over a time in which cards first only enter it and then only leave. An *edge* is
one unseen card on its way from one node to a later one, whether it moves or stays where it is.
A choice of kinds for the edges fits the history if each node gives out just what it took in.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Final, NamedTuple, Protocol

from witchtable.core.errors import BadRecord
from witchtable.core.notes import Seated, SetTimer, Sit, TimerSet
from witchtable.core.rules import Entry, Event
from witchtable.games.covens.knowledge.movements import Movement, Place, movement_in
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules import moves as m
from witchtable.games.covens.rules.cards import Card, Cards
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.state import State
from witchtable.games.covens.rules.talk import Propose, Proposed, Said, Say

NOW: Final = 0
"""The last node of every card that is still out of sight."""

_WITH_A_SEAT: Final = {"answer": m.Answer, "more": m.More, "swap": m.Swap}


def misfit() -> BadRecord:
    return BadRecord("No game with these options gives that viewer this history.")


class MoveWith(Protocol):
    def __call__(self, card: Card) -> Entry: ...


class Blank(NamedTuple):
    """A move that lacks only its card."""

    edge: int
    move: MoveWith


class _Place:
    def __init__(self, node: int, size: int) -> None:
        self.node, self.size = node, size
        self.left = False
        self.certain = True


class Network:
    def __init__(self, opening: State, history: Iterable[Event]) -> None:
        self.script: list[Entry | Blank] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        """The nodes of each edge."""
        self.seen_in: list[Counter[Card]] = [Counter()]
        self.seen_out: list[Counter[Card]] = [Counter()]
        """The cards that were seen to enter and to leave each node."""
        self.recent = 0
        """The first edge since the last Census."""
        self._piles = [self._place(pile) for pile in opening.deck]
        places: tuple[Place, ...] = (*opening.towns, "woods", "undealt")
        self._places = {place: self._place() for place in places}
        try:
            for event in history:
                self._follow(event)
        except KeyError:  # a town that this table lacks
            raise misfit() from None
        for place in (*self._piles, *self._places.values()):
            self._stay(place, NOW)
        for entered, left in zip(self.seen_in[1:], self.seen_out[1:], strict=True):
            self.seen_out[NOW].update(entered)
            self.seen_out[NOW].subtract(left)

    def _follow(self, event: Event) -> None:
        places = self._places
        if isinstance(event, e.HandsShown):
            for town, cards in enumerate(event.hands, 1):
                places[town] = self._show(places[town], cards)
            self.recent = len(self.starts)
        elif not (moved := movement_in(event)):
            self.script += _open_entry(event)
        elif moved.target != "deck":
            self._move(moved)
        elif moved.source == "revealed":
            self._piles.append(self._place(tuple(filter(None, moved.cards))))
        else:
            hand, seen = places[moved.source], tuple(filter(None, moved.cards))
            self._piles.append(self._show(hand, seen) if seen else hand)
            places[moved.source] = self._place()

    def _place(self, cards: Cards = ()) -> _Place:
        self.seen_in.append(Counter(cards))
        self.seen_out.append(Counter())
        return _Place(len(self.seen_in) - 1, len(cards))

    def _top(self) -> _Place:
        for pile in self._piles:
            if pile.size:
                return pile
        raise misfit()

    def _move(self, moved: Movement) -> None:
        """One card moves, or in a swap, two. The revealed cards are never in doubt."""
        how, source, target, (card,), found, _ = moved
        back = self._take(self._places[target], found) if how == "swap" else None
        if source == "revealed":
            taken: Card | int = "townsfolk"
        else:
            taken = self._take(self._top() if source == "deck" else self._places[source], card)
        if target != "revealed":
            self._put(self._places[target], taken)
        if back is not None:
            self._put(self._places[source], back)
        move = _move_behind(moved)
        self.script.append(Blank(taken, move) if isinstance(taken, int) else move(card=taken))

    def _take(self, place: _Place, card: Card | None) -> Card | int:
        """The card if it was seen, or else its new edge."""
        if not place.size:
            raise misfit()
        place.size -= 1
        place.left = True
        if card:
            self.seen_out[place.node][card] += 1
            return card
        place.certain = False
        self.starts.append(place.node)
        self.ends.append(NOW)
        return len(self.starts) - 1

    def _put(self, place: _Place, taken: Card | int) -> None:
        if place.left:  # a card that comes now cannot be one that has left already
            node = self._place().node
            self._stay(place, node)
            place.node, place.left = node, False
        place.size += 1
        if isinstance(taken, int):
            place.certain = False
            self.ends[taken] = place.node
        else:
            self.seen_in[place.node][taken] += 1

    def _stay(self, place: _Place, node: int) -> None:
        if place.certain:
            kept = self.seen_in[place.node] - self.seen_out[place.node]
            self.seen_out[place.node] += kept
            if node != NOW:
                self.seen_in[node] += kept
        else:
            self.starts += [place.node] * place.size
            self.ends += [node] * place.size

    def _show(self, place: _Place, cards: Cards) -> _Place:
        if len(cards) != place.size:
            raise misfit()
        self.seen_out[place.node].update(cards)
        return self._place(cards)


def _move_behind(moved: Movement) -> MoveWith:
    match moved:
        case Movement("deal", _, int(to)):
            return partial(m.Deal, HUNTER, to=to)
        case Movement("rehome", _, int(to)):
            return lambda card: m.Rehome(HUNTER, to)
        case Movement("give", int(giver), int(to)):
            return partial(m.Give, giver, to=to)
        case Movement("reveal"):
            return m.Reveal
        case Movement(how, int(town)):
            return partial(_WITH_A_SEAT[how], town)
    return m.Draw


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
        case TimerSet(seat, seconds):
            return [SetTimer(seat, seconds)]
    return []
