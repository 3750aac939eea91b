"""A Death Shroud on the World Entire behind the `Rules` protocol."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from witchtable.core.errors import BadOptions
from witchtable.core.notes import Redo, Sit, Undo, Write
from witchtable.core.rules import SPECTATOR, Entry, Event, Ruling, Viewer
from witchtable.core.shapes import convert
from witchtable.core.steps import AgendaRules
from witchtable.core.words import listed
from witchtable.games.shroud.rules.making import Creating
from witchtable.games.shroud.rules.moves import MOVES
from witchtable.games.shroud.rules.narration import narrate
from witchtable.games.shroud.rules.notes import STORY_NOTES
from witchtable.games.shroud.rules.options import Options
from witchtable.games.shroud.rules.rest import Resting
from witchtable.games.shroud.rules.rulings import RULINGS
from witchtable.games.shroud.rules.state import State
from witchtable.games.shroud.rules.view import View, view_of


class Shroud(AgendaRules[State]):
    name = "shroud"
    title = "A Death Shroud on the World Entire"
    credit = "A game by Katamoiran RPGs."
    has_secrets = False
    version = 1
    entry_types: Sequence[type[Entry]] = (*MOVES, *STORY_NOTES, Write, Sit, Undo, Redo)
    rulings: Sequence[Ruling] = RULINGS

    def start(self, options: Mapping[str, Any]) -> State:
        chosen = convert(dict(options), Options, BadOptions)
        return State(chosen, agenda=(*map(Creating, range(chosen.witches)), Resting()))

    def options(self, state: State) -> dict[str, Any]:
        return dict(msgspec.to_builtins(state.options))

    def seats(self, state: State) -> range:
        return range(state.options.witches)

    def seat_name(self, state: State, seat: int) -> str:
        return state.witches[seat].name if seat < len(state.witches) else f"seat {seat}"

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def narrate(self, event: Event, viewer: Viewer) -> str:
        return narrate(event)

    def status(self, state: State) -> str:
        names = listed(witch.name for witch in state.witches) or "No witch yet"
        return f"{names}: {f'scene {state.scene}' if state.scene else 'before the first scene'}"

    def summary(self, state: State) -> dict[str, Any]:
        return {
            "waiting": self.waiting(state),
            "scene": state.scene,
            "in_scene": state.in_scene,
            "deck": len(state.deck),
            "last_roll": state.last_roll,
            "witches": [
                {
                    "fuel": witch.fuel,
                    "pools": witch.pools,
                    "injuries": witch.injuries,
                    "visions": [vision.card for vision in witch.visions],
                }
                for witch in view_of(state, SPECTATOR).witches
            ],
        }


SHROUD = Shroud()
