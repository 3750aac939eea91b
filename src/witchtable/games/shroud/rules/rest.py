"""At rest: any witch may open a scene, ask, roll, feed or heal."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from witchtable.core.errors import IllegalMove
from witchtable.core.rules import Entry, Prompt, Waiting
from witchtable.core.steps import Log, Step
from witchtable.games.shroud.rules import events, sheet
from witchtable.games.shroud.rules.aftermath import Reading
from witchtable.games.shroud.rules.correction import correct
from witchtable.games.shroud.rules.making import recast
from witchtable.games.shroud.rules.moves import (
    Ask,
    Correct,
    Cure,
    EndScene,
    Feed,
    Heal,
    Recast,
    Roll,
    Scene,
)
from witchtable.games.shroud.rules.roll import begin_roll, legal_rolls
from witchtable.games.shroud.rules.scene import SCENE_CARDS, close_scene, open_scene
from witchtable.games.shroud.rules.state import State
from witchtable.games.shroud.rules.witch import FUEL_GAINED

_HEALING_FUEL = 1


class Resting(Step[State], frozen=True):
    """Always last on the agenda and never finished, because a story has no ending rule."""

    def waiting(self, state: State) -> Waiting:
        return tuple(range(len(state.witches)))

    def moves(self, state: State, seat: int) -> Sequence[Entry]:
        witch = state.witches[seat]
        moves: list[Entry] = [Scene(seat), Ask(seat)]
        if state.in_scene:
            moves += [*legal_rolls(seat, witch), EndScene(seat)]
        moves += [Feed(seat, feeding) for feeding in FUEL_GAINED if feeding != "none"]
        cures = [by for by in get_args(Cure) if by != "witchery" or witch.fuel >= _HEALING_FUEL]
        moves += [
            Heal(seat, injury, by) for injury in dict.fromkeys(witch.injuries) for by in cures
        ]
        return moves

    def prompt(self, state: State) -> Prompt:
        if state.in_scene:
            why = "Tell what happens, ask the cards about the world, or roll for what you want."
        else:
            why = "No scene is open. A new one starts with three cards: where, why and who."
        rulings = ("roll-in-scene", "negative-bonus", "healing", "new-characters")
        return Prompt("rest", "What happens next?", why, rulings)

    def play(self, state: State, move: Entry, log: Log) -> State:
        match move:
            case Scene(seat):
                return open_scene(state, log).then(Reading(seat, SCENE_CARDS), self)
            case Ask(seat, question):
                log.append(events.Questioned(seat, state.witches[seat].name, question))
                return state.then(Reading(seat, ("answer",)), self)
            case Roll():
                state, steps = begin_roll(state, move, log)
                return state.then(*steps, self)
            case EndScene() if not state.in_scene:
                raise IllegalMove("No scene is open, so none can end.")
            case EndScene():
                return close_scene(state, log)
            case Feed(_, "none"):
                raise IllegalMove("Feeding takes an act, an injury or a death.")
            case Feed(seat, feeding):
                return sheet.feed(state, seat, feeding, log)
            case Heal():
                return _heal(state, move, log)
            case Correct():
                return correct(state, move, log)
            case Recast():
                return recast(state, move, log)
        raise self.wrong_move(state)


def _heal(state: State, move: Heal, log: Log) -> State:
    witch = state.witches[move.seat]
    if move.injury not in witch.injuries:
        raise IllegalMove(f"{witch.name} has no injury through {move.injury.title()}.")
    if move.by == "witchery" and witch.fuel < _HEALING_FUEL:
        raise IllegalMove(f"Healing by Witchery costs 1 Fuel, and {witch.name} has none.")
    log.append(events.Healed(move.seat, witch.name, move.injury, move.by))
    injuries = list(witch.injuries)
    injuries.remove(move.injury)
    state = state.with_witch(move.seat, replace(witch, injuries=tuple(injuries)))
    if move.by == "witchery":
        state = sheet.burn(state, move.seat, _HEALING_FUEL, "heal", log)
    return state
