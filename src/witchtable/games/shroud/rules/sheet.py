"""Changes to a witch's sheet that several steps make, each told as it is made."""

from typing import Literal

from witchtable.core.steps import Log
from witchtable.games.shroud.rules import events
from witchtable.games.shroud.rules.oracle import Code
from witchtable.games.shroud.rules.state import State
from witchtable.games.shroud.rules.witch import FUEL_GAINED, Feeding, Pool


def lower(state: State, seat: int, pool: Pool, by: int, cause: events.Loss, log: Log) -> State:
    was = state.witches[seat]
    now = was.with_pool(pool, was.pools[pool] - by)
    log.append(events.PoolFell(seat, was.name, pool, was.pools[pool], now.pools[pool], cause))
    return state.with_witch(seat, now)


def pay_for_suit(state: State, seat: int, card: Code, log: Log) -> State:
    if not state.witches[seat].has_suit_of(card):
        return state
    return lower(state, seat, "prophecy", 1, "suit", log)


def reset(state: State, seat: int, pool: Pool, log: Log) -> State:
    witch = state.witches[seat]
    log.append(events.PoolReset(seat, witch.name, pool, witch.starting[pool]))
    return state.with_witch(seat, witch.with_pool(pool, witch.starting[pool]))


def burn(
    state: State, seat: int, fuel: int, cause: Literal["roll", "heal", "outburst"], log: Log
) -> State:
    was = state.witches[seat]
    now = was.with_fuel(was.fuel - fuel)
    log.append(events.FuelChanged(seat, was.name, was.fuel, now.fuel, cause))
    return state.with_witch(seat, now)


def feed(state: State, seat: int, feeding: Feeding, log: Log) -> State:
    was = state.witches[seat]
    now = was.with_fuel(was.fuel + FUEL_GAINED[feeding])
    log.append(events.FuelChanged(seat, was.name, was.fuel, now.fuel, feeding))
    return state.with_witch(seat, now)
