"""How long each event takes to follow, which sets the bots' pauses and the cards' flights."""

from witchtable.core.rules import Event
from witchtable.games.covens.rules import events as e

_SECONDS: dict[type[Event], float] = {
    e.HidInWoods: 0.5,
    e.Drew: 0.25,
    e.Gathered: 0.25,
    e.Arrived: 0.5,
    e.DeckEmpty: 0.5,
    e.SpellCast: 1.4,
    e.Nominated: 0.5,
    e.HatGiven: 0.9,
    e.Asked: 0.8,
    e.Passed: 1.1,
    e.Swapped: 1.4,
    e.Stopped: 0.4,
    e.Stranded: 0.9,
    e.Hunted: 0.7,
    e.HuntSkipped: 0.9,
    e.Revealed: 2.4,
    e.Rehomed: 0.9,
    e.HandBuried: 1.0,
    e.CapturesFreed: 1.2,
    e.TileTurned: 0.8,
}


def seconds_to_show(event: Event) -> float:
    return _SECONDS.get(type(event), 0)
