"""Prophecy fires: it is reset, two pools may swap, and a vision comes true."""

from itertools import combinations

from msgspec.structs import replace

from witchtable.core.errors import IllegalMove
from witchtable.core.rules import Prompt
from witchtable.core.steps import Log
from witchtable.core.words import listed
from witchtable.games.shroud.rules import events, sheet
from witchtable.games.shroud.rules.chance import Drawing, reshuffled, returned
from witchtable.games.shroud.rules.moves import Fulfil
from witchtable.games.shroud.rules.oracle import ORACLE, Code, Drawn
from witchtable.games.shroud.rules.state import State, WitchStep
from witchtable.games.shroud.rules.witch import POOLS, Pool, Witch, in_order


def legal_fulfilments(seat: int, witch: Witch) -> list[Fulfil]:
    visions: list[Code | None] = [vision.card for vision in witch.visions] or [None]
    swaps = (None, *combinations(POOLS, 2))
    return [Fulfil(seat, vision, swap) for vision in visions for swap in swaps]


def fulfil(state: State, move: Fulfil, log: Log) -> tuple[State, tuple[WitchStep, ...]]:
    """The state afterwards, and the draw that is still needed if the witch had no vision."""
    seat, witch = move.seat, state.witches[move.seat]
    vision = _chosen_vision(witch, move.vision)
    log.append(events.Fired(seat, witch.name, "prophecy", ""))
    state = sheet.reset(state, seat, "prophecy", log)
    if move.swap:
        state = _swap(state, seat, move.swap, log)
    if vision is None:
        return state, (SuddenVision(seat),)
    kept = tuple(other for other in witch.visions if other != vision)
    state = state.with_witch(seat, replace(state.witches[seat], visions=kept))
    return _come_true(state, seat, vision, log, foreseen=True), ()


class SuddenVision(Drawing, frozen=True):
    def prompt(self, state: State) -> Prompt:
        why = "The witch holds no vision, so one is drawn and comes true at once."
        return Prompt("card", "Which card comes true?", why, ("fulfilling", "dice-for-cards"))

    def place(self, state: State, drawn: Drawn, log: Log) -> State:
        return _come_true(state, self.seat, drawn, log, foreseen=False).then()


def _chosen_vision(witch: Witch, card: Code | None) -> Drawn | None:
    vision = next((vision for vision in witch.visions if vision.card == card), None)
    if vision is None and witch.visions:
        held = listed((f"{ORACLE[each.card].name} ({each.card})" for each in witch.visions), "or")
        raise IllegalMove(f"One of {witch.name}'s own visions must come true: {held}.")
    if vision is None and card is not None:
        raise IllegalMove(f"{witch.name} holds no vision, so one will be drawn, not chosen.")
    return vision


def _swap(state: State, seat: int, swap: tuple[Pool, Pool], log: Log) -> State:
    if swap[0] == swap[1]:
        raise IllegalMove("A swap needs two different pools.")
    first, second = in_order(swap)
    witch, lasting = state.witches[seat], state.options.swap == "lasting"
    starting = witch.starting.swapped(first, second) if lasting else witch.starting
    witch = replace(witch, pools=witch.pools.swapped(first, second), starting=starting)
    log.append(events.PoolsSwapped(seat, witch.name, (first, second), witch.pools, lasting))
    return state.with_witch(seat, witch)


def _come_true(state: State, seat: int, vision: Drawn, log: Log, *, foreseen: bool) -> State:
    log.append(events.CameTrue(seat, state.witches[seat].name, vision, foreseen))
    if state.visions:
        return returned(state, vision.card)
    return reshuffled(state, "no_visions", log)
