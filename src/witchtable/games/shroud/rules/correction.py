"""Correcting a number on a sheet by hand. Players are trusted, and the log shows what they did."""

from typing import Any, Final, cast

from msgspec.structs import replace

from witchtable.core.errors import IllegalMove
from witchtable.core.steps import Log
from witchtable.games.shroud.rules import events
from witchtable.games.shroud.rules.moves import Correct, Figure
from witchtable.games.shroud.rules.state import State
from witchtable.games.shroud.rules.witch import MOST_FUEL, Injury, Pool, Witch

_MOST_BY_HAND: Final = 9


def figure_name(figure: Figure) -> str:
    """
    >>> [figure_name(each) for each in ("fuel", "starting_need", "injuries_poison")]
    ['Fuel', 'Starting Need', 'Injuries through Poison']
    """
    return figure.replace("_", " ").title().replace("Injuries", "Injuries through")


def figure_range(figure: Figure) -> range:
    """A pool that started at 0 would fire for ever."""
    most = MOST_FUEL if figure == "fuel" else _MOST_BY_HAND
    return range(figure.startswith("starting"), most + 1)


def figure_of(sheet: Any, figure: Figure) -> int:
    """From a witch who is fully made, or from a view of one."""
    kind, _, name = figure.rpartition("_")
    if kind == "injuries":
        return int(sheet.injuries.count(name))
    return int(sheet.fuel if name == "fuel" else (sheet.starting if kind else sheet.pools)[name])


def correct(state: State, move: Correct, log: Log) -> State:
    witch, allowed = state.witches[move.seat], figure_range(move.figure)
    if move.value not in allowed:
        raise IllegalMove(f"{figure_name(move.figure)} must be {allowed[0]} to {allowed[-1]}.")
    was = figure_of(witch, move.figure)
    log.append(events.Corrected(move.seat, witch.name, move.figure, was, move.value))
    return state.with_witch(move.seat, _with_figure(witch, move.figure, move.value))


def _with_figure(witch: Witch, figure: Figure, value: int) -> Witch:
    kind, _, name = figure.rpartition("_")
    if kind == "injuries":
        others = [injury for injury in witch.injuries if injury != name]
        return replace(witch, injuries=tuple(sorted(others + [cast(Injury, name)] * value)))
    if kind == "starting":
        return replace(witch, starting=witch.starting.with_value(cast(Pool, name), value))
    return witch.with_fuel(value) if name == "fuel" else witch.with_pool(cast(Pool, name), value)
