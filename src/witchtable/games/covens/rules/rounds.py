"""The order of play: setup, then round after round of Census, Arrival, Travel and Hunt."""

from msgspec.structs import replace

from witchtable.core.steps import Log
from witchtable.games.covens.rules import events
from witchtable.games.covens.rules.arrival import Arrival
from witchtable.games.covens.rules.cards import Card, full_deck
from witchtable.games.covens.rules.census import Census
from witchtable.games.covens.rules.deck import Drawing, TownDrawing
from witchtable.games.covens.rules.events import HidInWoods
from witchtable.games.covens.rules.hunt import HuntPhase
from witchtable.games.covens.rules.options import Options
from witchtable.games.covens.rules.spells import PLAIN_ROUND, tiles_of
from witchtable.games.covens.rules.state import LAST_ROUND, PhaseStep, Slot, State
from witchtable.games.covens.rules.travel import Travel

_OPENING_HAND = 2


def setup(towns: int) -> tuple[PhaseStep, ...]:
    draws = (OpeningDraw(town) for town in range(1, towns + 1) for _ in range(_OPENING_HAND))
    return (WoodsDraw(), *draws)


class WoodsDraw(Drawing, frozen=True):
    phase = "setup"

    def place(self, state: State, card: Card, log: Log) -> State:
        log.append(HidInWoods(card))
        return replace(state, woods=card).then()


class OpeningDraw(TownDrawing, frozen=True):
    phase = "setup"


def opening(options: Options) -> State:
    return State(
        options,
        agenda=(*setup(options.towns), Census(), AfterCensus()),
        deck=(full_deck(options.rituals),),
        hands=((),) * options.towns,
        slots=tuple(map(Slot, tiles_of(options.spells))),
    )


class AfterCensus(PhaseStep, frozen=True):
    """Only now are the spells known, and with them the shape of the round."""

    def run(self, state: State, log: Log) -> State:
        arrivals = [Arrival(again=time > 0) for time in range(state.effects.arrivals)]
        travels = [Travel(again=time > 0) for time in range(state.effects.travels)]
        return state.then(*arrivals, *travels, HuntPhase(), RoundEnd())


class RoundEnd(PhaseStep, frozen=True):
    def run(self, state: State, log: Log) -> State:
        slots = tuple([_turned(slot, log) if slot.active else slot for slot in state.slots])
        state = replace(state, slots=slots, effects=PLAIN_ROUND, hat=None, last_hunted=None)
        if state.round == LAST_ROUND:
            log.append(events.GameEnded(None, "stalemate"))
            return state.ended(None, "stalemate")
        return replace(state, round=state.round + 1).then(Census(), AfterCensus())


def _turned(slot: Slot, log: Log) -> Slot:
    turned = slot.turned()
    log.append(events.TileTurned(slot.spell, turned.spell))
    return turned
