"""The rolls that a witch may make, as tables in which the roll's tray looks everything up."""

from collections import defaultdict

from msgspec import Struct

from witchtable.core.rules import Entry
from witchtable.games.shroud.rules.moves import Roll
from witchtable.games.shroud.rules.outcomes import odds
from witchtable.games.shroud.rules.roll import bonus_of, legal_rolls
from witchtable.games.shroud.rules.state import MOST_VISIONS
from witchtable.games.shroud.rules.view import View, WitchView
from witchtable.games.shroud.rules.witch import Pool, Witch

_THROWS = 36

Offers = dict[str, list[tuple[Entry, tuple[Pool, ...]]]]
"""Moves by their `do`, each with the pools that it is sure to trigger."""


class RollChoices(Struct, frozen=True):
    added: dict[str, dict[int, list[int]]]
    """What goes on top of the dice: by the traits that apply, then by Fuel, then by wager."""
    odds: dict[int, list[tuple[int, int]]]
    """For each sum that can be added, each outcome's percentage and its number of throws."""
    most_wagered: int
    triggering: set[int]
    """The wagers that would trigger Prophecy."""
    has_room_for_vision: bool


def roll_choices(view: View, witch: WitchView, offers: Offers) -> RollChoices:
    """They are drawn during a partner's move too, so that a roll can be made ready meanwhile."""
    assert witch.traits
    sheet = Witch(witch.name or "", witch.traits, witch.fuel or 0, injuries=witch.injuries)
    rolls = list(legal_rolls(witch.seat, sheet))
    added: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    sums = set()
    for roll in rolls:
        sums.add(total := bonus_of(roll, len(witch.injuries)) - roll.wager)
        added[_traits_in(roll)][roll.fuel].append(total)
    triggering = {
        roll.wager
        for roll, sets_off in offers.get("roll", ())
        if isinstance(roll, Roll) and "prophecy" in sets_off
    }
    return RollChoices(
        added,
        {total: _figures(total) for total in sorted(sums) if total >= 0},
        max(roll.wager for roll in rolls),
        triggering,
        sum(len(each.visions) for each in view.witches) < MOST_VISIONS,
    )


def _traits_in(roll: Roll) -> str:
    """The values of the chips that are ticked, in their order on the page."""
    traits = (roll.drive, roll.skill and "skill", roll.specialty and "specialty")
    return " ".join(trait for trait in traits if trait)


def _figures(added: int) -> list[tuple[int, int]]:
    return [(round(chance * 100), int(chance * _THROWS)) for chance in odds(added).values()]
