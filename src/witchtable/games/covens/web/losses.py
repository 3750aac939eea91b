"""What a seat has lost since its last move, for a player who looked away."""

from collections.abc import Sequence

from witchtable.core.rules import Event
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.cards import Cards, cards_name
from witchtable.games.covens.rules.names import Names
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.view import View
from witchtable.games.covens.web.big_moments import owned
from witchtable.tables.snapshot import HistoryLine

_LOSSES = {e.CapturesFreed, e.HandBuried, e.Revealed}
_HUNTERS_MOVES = {e.HatGiven, e.Hunted, e.Rehomed}  # the hat shows that the Hunter has looked


def loss_of(seat: int, history: Sequence[HistoryLine], view: View, names: Names) -> str | None:
    """One sentence, from the seat's own history."""
    if seat != HUNTER and view.towns[seat - 1].nominated:
        return None  # the last vote is not in the history until the Hunter has looked
    rest: Cards = ()
    for told in reversed(history):
        if type(event := told.event) not in _LOSSES:
            if _is_move_of(seat, event):
                break
            continue
        match event:
            case e.CapturesFreed(cards) if seat == HUNTER:
                return f"The Fake Witch set your captives free: {cards_name(cards)}."
            case e.HandBuried(town, _, cards) if town == seat:
                rest = cards or ()
            case e.Revealed(town, card) if town == seat and card not in ("townsfolk", "ritual"):
                caught = f"The Hunter caught {owned(card, seat, names)}"
                return f"{caught}, so you also lost {cards_name(rest)}." if rest else f"{caught}."
    return None


def _is_move_of(seat: int, event: Event) -> bool:
    if seat == HUNTER:
        return type(event) in _HUNTERS_MOVES or (type(event) is e.Arrived and event.dealt)
    return (type(event) is e.Nominated or type(event) is e.SpellCast) and event.town == seat
