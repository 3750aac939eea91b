"""What the prompt panel is drawn from. It shows one of these at a time."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from witchtable.core.rules import Entry
from witchtable.games.covens.rules.cards import KINDS, Card, Cards
from witchtable.games.covens.rules.events import HidInWoods
from witchtable.games.covens.rules.move_names import move_name
from witchtable.games.covens.rules.moves import Ask, Deal, Hunt, Swap
from witchtable.games.covens.rules.names import Names
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.view import View
from witchtable.games.covens.web import hand_over
from witchtable.games.covens.web.company import Company
from witchtable.games.covens.web.ending import ending_of
from witchtable.tables.setup import LostSeat
from witchtable.tables.snapshot import SeatInfo, SeatSight, Snapshot
from witchtable.web.drawing.table_page import Region, TablePage

_QUESTIONS = {
    "look": "Every town shows its cards.",
    "census": "Tap any card to plan, then vote.",
    "travel": "Your move: tap a card to give or swap.",
    "answer": "{Receiver} asks you for a card. Tap one to give.",
    "more": "Tap another card for {receiver}, or stop.",
    "deal": "Tap the card to deal to {receiver}.",
    "rehome": "Only a Townsfolk. Tap a town to send them to.",
}


class Tools(Struct, frozen=True):
    """What a player can do beside their move."""

    is_player: bool
    may_look: bool
    at_census: bool
    round: int

    @property
    def may_talk(self) -> bool:
        return self.is_player and self.at_census


class Decision(Struct, frozen=True):
    sight: SeatSight
    addressee: str | None
    """Who is asked, if the page plays for several."""
    deadline: float | None
    first_look: Card | None
    """The card in the woods, while the Hunter is having the one look that is allowed."""
    names: Names
    tools: Tools
    lost_to_bot: LostSeat | None
    """A bot may be playing another of this person's seats."""

    @property
    def receiver(self) -> int | None:
        """The town that will get the card, if there is no choice about that."""
        towns = {getattr(move, "to", None) for move in self.sight.moves}
        assert isinstance(self.sight.view, View)
        return self.sight.view.handing_to or (towns.pop() if len(towns) == 1 else None)

    @property
    def question(self) -> str:
        prompt, view, town = self.sight.prompt, self.sight.view, self.receiver
        assert prompt is not None
        assert isinstance(view, View)
        match prompt.kind:
            case "hunt" if view.effects.hunts == 1:
                return "Your one hunt: tap a town."
            case "hunt":
                return f"Hunt {view.hunt} of {view.effects.hunts}: tap a town."
            case "travel" if not view.hand:
                return "You have no cards. Tap a town to ask for one."
            case "deal" if town is None:
                return "There are too few cards for all. Tap one to deal."
        to = town or HUNTER
        return _QUESTIONS[prompt.kind].format(
            receiver=self.names.of(to), Receiver=self.names.title(to)
        )

    def name_of(self, move: Entry) -> str:
        assert isinstance(self.sight.view, View)
        return move_name(move, self.sight.view, self.names)

    def moves(self, name: str, card: Card | None = None) -> tuple[Entry, ...]:
        """Those of one kind, and perhaps of one card, in the order that cards are shown."""
        found: list[Any] = [move for move in self.sight.moves if move.__struct_config__.tag == name]
        if card:
            found = [move for move in found if move.card == card]
        elif found and hasattr(found[0], "card"):
            found.sort(key=lambda move: KINDS.index(move.card))
        return tuple(found)


class OnlyMove(Struct, frozen=True):
    """The page makes it without waiting for a tap."""

    move: Entry
    turn: int
    name: str


class Wait(Struct, frozen=True):
    company: Company
    awaited: tuple[SeatInfo, ...]
    hand: Cards
    tools: Tools


def prompt_panel(page: TablePage, view: View, company: Company, tools: Tools) -> Region:
    table, seats = page.table, page.own_seats
    if table.over:
        return Region("ending", ending_of(view, company))
    if page.asked:
        if forced := _forced(page, company.names):
            return Region("only_move", forced)
        return Region("decision", _decision(page, view, company.names, tools))
    if table.sharing:
        if region := hand_over.prompt(table, table.sharing, view):
            return region
    elif not seats and table.code and page.free_seats:
        return Region("joining", company)
    elif table.lobby and seats:
        return Region("gathering", company)
    elif table.lobby and page.free_seats and page.links.short_code and not page.links.stay_here:
        return Region("how_to_join", page.links)
    awaited = tuple(seat for seat in table.seats if seat.awaited)
    hand = view.hand if len(seats) == 1 and view.phase != "census" else ()
    return Region("waiting", Wait(company, awaited, hand, tools))


def _decision(page: TablePage, view: View, names: Names, tools: Tools) -> Decision:
    sight = min(page.asked, key=lambda each: each.seat == HUNTER)  # whose look ends a Census
    seat = page.table.seats[int(sight.seat)]
    called = seat.name if seat.seat == HUNTER else names.title(seat.seat)
    addressee = None if seat.seat == names.reader else called
    sight, woods = replace(sight, moves=tuple(sight.moves)), _woods(page.table, view)
    return Decision(sight, addressee, seat.deadline, woods, names, tools, page.table.lost_to_bot)


def _forced(page: TablePage, names: Names) -> OnlyMove | None:
    """Only where everyone can tell that there was no choice, so that speed gives nothing away.

    A town with two equal cards, or a Hunter with two equal ones to deal, is still asked.
    """
    sight, coaching = page.asked[0], page.table.lesson
    assert isinstance(sight.view, View)
    if len(sight.moves) != 1 or (coaching and coaching.stage == "asking"):
        return None
    (move,) = sight.moves
    if isinstance(move, Hunt | Ask | Swap) or (isinstance(move, Deal) and sight.view.undealt == 1):
        return OnlyMove(move, sight.turn, move_name(move, sight.view, names))
    return None


def _woods(table: Snapshot, view: View) -> Card | None:
    events = (told.event for told in table.history if view.round == 1)
    return next((event.card for event in events if isinstance(event, HidInWoods)), None)
