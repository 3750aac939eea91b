"""The places on the table, for a live game, a review or any other position.

A page draws them with `board(places)` from `board.html`, and links `table.css`. With a `Memory`,
it also includes `memory.html`'s `head()` and `notes_dialog()`, and has a `#stage` and a `#ticker`.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from witchtable.games.covens.knowledge.memory import Memory, TownMemory
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.talk import Proposed
from witchtable.games.covens.rules.view import TownView, View
from witchtable.tables.snapshot import SeatInfo

Places = dict[str, tuple[Any, ...]]
"""For each region of the board: the name of its macro in `board.html`, then the arguments."""


class Town(Struct, frozen=True):
    view: TownView
    seat: SeatInfo
    has_hat: bool
    is_coven: bool
    gathering: bool
    words: str | None
    memory: TownMemory | None
    plans: tuple[Proposed, ...]


def places_of(
    view: View,
    seats: Sequence[SeatInfo],
    coven: int | None = None,
    gathering: bool = False,
    last_words: Mapping[int, str] = {},
    memory: Memory | None = None,
) -> Places:
    # At a Census the hands lie open, and nothing has moved.
    since = None if view.phase == "census" else memory
    marker = next((seat.seat for seat in seats if seat.yours), None)
    places: Places = {
        "hunter": ("hunters_place", seats[HUNTER], view.captured, view.rituals),
        "piles": ("piles", view.deck, view.woods, memory and memory.woods),
        "tiles": ("spell_tiles", view.tiles),
        "unseen": ("unaccounted", memory and memory.unaccounted),
        "moves": ("arrows", since and since.arrows, view.round, marker),
    }
    for town in view.towns:
        seat = town.seat
        plans = since.plans if since else ()
        places[f"town-{seat}"] = (
            "towns_place",
            Town(
                town,
                seats[seat],
                has_hat=view.hat == seat,
                is_coven=coven == seat,
                gathering=gathering,
                words=last_words.get(seat),
                memory=since.towns[seat - 1] if since else None,
                plans=tuple([plan for plan in plans if _town_of(plan) == seat]),
            ),
        )
    return places


def _town_of(plan: Proposed) -> int:
    return plan.town or plan.seat
