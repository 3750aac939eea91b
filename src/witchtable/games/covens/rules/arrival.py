"""The Arrival: one new card for each town, dealt by the Hunter once a Ritual is out."""

from collections.abc import Sequence

from witchtable.core.errors import IllegalMove
from witchtable.core.rules import Entry, Event, Prompt, Waiting
from witchtable.core.steps import Log
from witchtable.games.covens.rules import events
from witchtable.games.covens.rules.cards import (
    Card,
    Cards,
    card_name,
    kinds_in,
    with_card,
    without_card,
)
from witchtable.games.covens.rules.deck import Drawing, TownDrawing
from witchtable.games.covens.rules.moves import Deal
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.state import PhaseStep, State


class Arrival(PhaseStep, frozen=True):
    phase = "arrival"
    again: bool

    def run(self, state: State, log: Log) -> State:
        log.append(events.PhaseBegan("arrival", self.again))
        if state.rituals and not state.effects.fog:
            return state.then(Gathering(()))
        return state.then(*map(Arriving, state.towns))


class Arriving(TownDrawing, frozen=True):
    phase = "arrival"

    def told(self, state: State, card: Card) -> Event:
        return events.Arrived(self.town, card, fogged=state.effects.fog)


class Gathering(Drawing, frozen=True):
    """The Hunter draws one card for each town, or as many as the deck holds."""

    phase = "arrival"
    cards: Cards

    def run(self, state: State, log: Log) -> State | None:
        if len(self.cards) < len(state.hands):
            if state.deck:
                return None
            log.append(events.DeckEmpty(None))
        return state.then(Dealing(self.cards, tuple(state.towns)))

    def place(self, state: State, card: Card, log: Log) -> State:
        log.append(events.Gathered(card))
        return state.then(Gathering(with_card(self.cards, card)))


class Dealing(PhaseStep, frozen=True):
    phase = "arrival"
    cards: Cards
    unserved: tuple[int, ...]

    def run(self, state: State, log: Log) -> State | None:
        return None if self.cards else state.then()

    def waiting(self, state: State) -> Waiting:
        return (HUNTER,)

    def moves(self, state: State, seat: int) -> Sequence[Entry]:
        return [Deal(seat, card, town) for town in self.unserved for card in kinds_in(self.cards)]

    def prompt(self, state: State) -> Prompt:
        short = len(self.cards) < len(self.unserved)
        return Prompt(
            "deal",
            "Which town gets which card?",
            "With a Ritual revealed, the Hunter deals the Arrival cards, each to a different town."
            + (" The deck ran short, so not every town will get one." if short else ""),
            ("empty-deck",) if short else (),
        )

    def play(self, state: State, move: Entry, log: Log) -> State:
        if not isinstance(move, Deal):
            raise self.wrong_move(state)
        state.check_town(move.to)
        if move.to not in self.unserved:
            raise IllegalMove(f"Town {move.to} has already had its card in this Arrival.")
        if move.card not in self.cards:
            raise IllegalMove(f"The cards left to deal do not include {card_name(move.card)}.")
        log.append(events.Arrived(move.to, move.card, dealt=True))
        unserved = tuple(town for town in self.unserved if town != move.to)
        state = state.with_hand(move.to, with_card(state.hand(move.to), move.card))
        return state.then(Dealing(without_card(self.cards, move.card), unserved))
