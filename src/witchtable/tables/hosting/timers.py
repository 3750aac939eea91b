"""Move timers. Whoever runs out of time gets a bot, until they take the seat back."""

from typing import Any

from witchtable.tables import seating
from witchtable.tables.customs import customs_at
from witchtable.tables.setup import Deadline
from witchtable.tables.table import Table


def set_deadlines(table: Table[Any], start: float) -> None:
    """Each awaited person has one deadline for each prompt, whatever else happens meanwhile."""
    setup, customs = table.setup, customs_at(table)
    if setup.timer is None:
        return
    deadlines = {}
    for seat in customs.awaited():
        if seat not in setup.bots:
            running, turn = setup.deadlines.get(seat), customs.turn(seat)
            same_prompt = running is not None and running.turn == turn
            deadlines[seat] = running if same_prompt else Deadline(turn, start + setup.timer)
    table.arrange(deadlines=deadlines)


def next_deadline(table: Table[Any]) -> float | None:
    return min((deadline.at for deadline in table.setup.deadlines.values()), default=None)


def expire(table: Table[Any], now: float) -> None:
    for seat, deadline in table.setup.deadlines.items():
        if deadline.at <= now:
            seating.stand_in(table, seat)


def forgive_downtime(table: Table[Any], now: float) -> None:
    """Nobody loses a move to the time in which the server was off."""
    running = {seat: due for seat, due in table.setup.deadlines.items() if due.at > now}
    table.arrange(deadlines=running)
