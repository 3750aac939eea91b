"""Opening and closing scenes."""

from msgspec.structs import replace

from witchtable.core.steps import Log
from witchtable.games.shroud.rules import events
from witchtable.games.shroud.rules.chance import reshuffled
from witchtable.games.shroud.rules.state import State

SCENE_CARDS: tuple[events.Purpose, ...] = ("where", "why", "who")


def open_scene(state: State, log: Log) -> State:
    if state.in_scene:
        state = close_scene(state, log)
    log.append(events.SceneOpened(state.scene + 1))
    if state.options.reshuffle == "scene":
        state = reshuffled(state, "scene", log)
    return replace(state, scene=state.scene + 1, in_scene=True)


def close_scene(state: State, log: Log) -> State:
    log.append(events.SceneEnded(state.scene))
    return replace(state, in_scene=False, scene_cards=())
