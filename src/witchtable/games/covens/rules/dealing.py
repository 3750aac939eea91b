"""Dealing in seat order, since any other order could hint at the cards."""

from collections.abc import Iterable

from witchtable.core.game import Sight
from witchtable.games.covens.rules.cards import Card
from witchtable.games.covens.rules.events import Arrived
from witchtable.games.covens.rules.moves import Deal
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.view import View


def open_towns(sight: Sight[View]) -> list[int]:
    """The towns that can still be dealt to without going back to one that was passed over."""
    unserved = sorted({move.to for move in sight.moves if isinstance(move, Deal)})
    dealt = (event for event in reversed(sight.history) if isinstance(event, Arrived))
    last = next(dealt).town if len(unserved) < len(sight.view.towns) else 0
    later = [town for town in unserved if town > last]
    # A person may have dealt out of order before the bot took the seat.
    return later if len(later) >= sight.view.undealt else unserved


def first_deal(plan: Iterable[tuple[int, Card]]) -> Deal:
    town, card = min(plan)
    return Deal(HUNTER, card, town)


def deals_in_order(sight: Sight[View]) -> list[Deal]:
    """The deals that may come next. Towns can be passed over only if the deck ran short."""
    towns = open_towns(sight)
    nearest = towns[: len(towns) - sight.view.undealt + 1]
    return [move for move in sight.moves if isinstance(move, Deal) and move.to in nearest]
