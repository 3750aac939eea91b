"""What the dice and cards did, in the few words that a reader needs."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from witchtable.core.rules import Event
from witchtable.core.words import listed
from witchtable.games.shroud.journal.gist import changes_in
from witchtable.games.shroud.journal.moments import Moment
from witchtable.games.shroud.rules import events as e
from witchtable.games.shroud.rules.moves import Roll
from witchtable.games.shroud.rules.narration import card_reading, narrate
from witchtable.games.shroud.rules.outcomes import as_read
from witchtable.games.shroud.rules.witch import POOLS

_TOLD_IN_FULL = (
    *(e.CardRead, e.VisionGained, e.VisionLost, e.CameTrue),
    *(e.Healed, e.WasRecast, e.Corrected, e.FuelSet, e.SceneEnded),
)
_FEEDINGS = {
    "act": "feeds",
    "injury": "feeds, and someone is hurt",
    "death": "feeds, and someone dies",
}


class Telling(NamedTuple):
    place: int
    event: Event | None
    """None for the sum of what the pools and Fuel gained and lost."""
    text: str
    verdict: str = ""
    """It comes before the text, and stands out."""


def tellings(moment: Moment, signed: bool) -> Iterator[Telling]:
    """With `signed`, a roll or a question says whose it is."""
    events = [event for _, event in moment.events]
    roll = next((each.roll for each in events if type(each) is e.RollDeclared), None)
    is_vision = e.VisionGained in map(type, events)
    for place, event in moment.events:
        if type(event) is e.Rolled:
            card = (
                "" if is_vision else f": {card_reading(as_read(event.card, event.result.outcome))}"
            )
            text = f"({_throw(event, roll)}){card}."
            yield Telling(place, event, text, event.result.outcome.title())
        elif text := _told(event, signed):
            yield Telling(place, event, text)
    if changes := changes_in([each for each in events if type(each) is not e.Corrected]):
        yield Telling(moment.place, None, f"{', '.join(changes)}.")


def _throw(rolled: e.Rolled, roll: Roll | None) -> str:
    added = rolled.bonus - rolled.wager
    numbers = "+".join(str(each) for each in (*rolled.dice, added) if each)
    if not roll:
        return numbers
    uses = ((roll.drive or "").title(), "skill" * roll.skill, "Witchery" * bool(roll.fuel))
    used = listed(filter(None, uses))
    return numbers + (used and f", with {used}") + f", wagering {roll.wager}" * bool(roll.wager)


@lru_cache(maxsize=1_024)
def _told(event: Event, signed: bool) -> str:
    match event:
        case e.RollDeclared(_, name, roll, _, bonus):
            want = _said(name if signed else "", roll.want, ".")
            return f"{want} No roll: the injuries are too much.".lstrip() if bonus < 0 else want
        case e.Questioned(_, name, question):
            return _said(name if signed else "", question, "?") if question else narrate(event)
        case e.Assigned(pools=pools):
            return f"{', '.join(f'{pool.title()} {pools[pool]}' for pool in POOLS)}."
        case e.DoublesChecked(_, name, injury=injury) if injury:
            return f"{name} is injured through {injury.title()}."
        case e.FuelChanged(_, name, cause=cause) if cause in _FEEDINGS:
            return f"{name} {_FEEDINGS[cause]}."
        case e.OmenSeen():
            return "An omen."
        case e.Fired(_, name, "poison" | "need" as pool, trait, on, False):
            gives = "gives in to" if pool == "poison" else "must have"
            return f"{name} {gives} {trait}{on and f', and it falls on {on}'}."
        case e.Fired(pool=pool) if pool != "prophecy":
            return narrate(event)
    return narrate(event) if isinstance(event, _TOLD_IN_FULL) else ""


def _said(name: str, words: str, mark: str) -> str:
    """The player's own words, so closed that a sentence can follow them."""
    words = words.strip()
    return f"{name and f'{name}:'} {words}{mark * words[-1:].isalnum()}".strip()
