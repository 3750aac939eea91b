"""The deck, and the steps that draw from it."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from witchtable.core.errors import IllegalMove
from witchtable.core.rules import Entry, Event, Prompt
from witchtable.core.steps import Log
from witchtable.games.covens.rules.cards import Card, Cards, card_name, with_card, without_card
from witchtable.games.covens.rules.events import DeckEmpty, Drew
from witchtable.games.covens.rules.moves import Draw
from witchtable.games.covens.rules.state import PhaseStep, State

_draw = cache(Draw)


def put_under(state: State, pile: Cards) -> State:
    return replace(state, deck=(*state.deck, pile)) if pile else state


class Drawing(PhaseStep, frozen=True):
    """A step that takes one card off the deck; `place` says where it goes."""

    def place(self, state: State, card: Card, log: Log) -> State:
        raise NotImplementedError

    def chances(self, state: State) -> Sequence[Entry]:
        return list(map(_draw, state.deck[0]))

    def prompt(self, state: State) -> Prompt:
        return Prompt(
            "draw",
            "Which card is drawn?",
            "Cards that were put under the deck come up only after all those above them.",
            ("deck-piles",),
        )

    def play(self, state: State, move: Entry, log: Log) -> State:
        if not isinstance(move, Draw):
            raise self.wrong_move(state)
        top, under = state.deck[0], state.deck[1:]
        if move.card not in top:
            buried = any(move.card in pile for pile in under)
            cause = "the cards above it must come first" if buried else "the deck holds none"
            raise IllegalMove(f"The next card cannot be {card_name(move.card)}: {cause}.")
        top = without_card(top, move.card)
        return self.place(replace(state, deck=(top, *under) if top else under), move.card, log)


class TownDrawing(Drawing, frozen=True):
    """A card for one town's hand, if the deck has one."""

    town: int

    def told(self, state: State, card: Card) -> Event:
        return Drew(self.town, card)

    def run(self, state: State, log: Log) -> State | None:
        if state.deck:
            return None
        log.append(DeckEmpty(self.town))
        return state.then()

    def place(self, state: State, card: Card, log: Log) -> State:
        log.append(self.told(state, card))
        return state.with_hand(self.town, with_card(state.hand(self.town), card)).then()
