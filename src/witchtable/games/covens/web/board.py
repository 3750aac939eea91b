"""The places on the table, for a live game, a review, a puzzle or a look back.

A page draws them with `board(places)` from `board.html`, and links `board.css`.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, get_args

from msgspec import Struct

from witchtable.core.words import clipped, counted
from witchtable.games.covens.knowledge.memory import Memory, Sighting, Status
from witchtable.games.covens.knowledge.movements import Movement, Place
from witchtable.games.covens.knowledge.plans import Plans
from witchtable.games.covens.knowledge.round_wording import deeds_of, plan_of, town_behind
from witchtable.games.covens.rules.cards import WITCHES, Card, Cards
from witchtable.games.covens.rules.names import Names
from witchtable.games.covens.rules.seats import HUNTER, side_of
from witchtable.games.covens.rules.view import TownView, View
from witchtable.games.covens.table.people import names_at
from witchtable.tables.snapshot import SeatInfo

_MOST_CARDS_BESIDE_A_NOTE = 4
_LONGEST_QUOTE = 60  # the talk has all of it

Places = dict[str, tuple[Any, ...]]
"""For each region of the board: the name of its macro in `board.html`, then the arguments."""
Tokens = tuple[tuple[Status, tuple[tuple[Card | None, int], ...]], ...]
"""The cards that were seen in a place, by their status, each with its number of copies.
Only a puzzle has None, for a card that came unseen."""


class Town(Struct, frozen=True):
    seat: SeatInfo
    name: str
    size: int | None
    """None until the game begins."""
    cards: Cards | None
    """None if they lie face down."""
    is_coven: bool
    tokens: Tokens
    note: str | None
    goes_first: bool
    deeds: tuple[str, ...]
    plan: str
    quote: str | None
    vote: str | None
    may_inspect: bool


class Board(Struct, frozen=True):
    """One position, as one visitor may see it."""

    view: View
    seats: Sequence[SeatInfo]
    memory: Memory | None = None
    plans: Plans = ()
    last_words: Mapping[int, str] = {}
    coven: int | None = None
    gathering: bool = False
    face_up: bool = False
    """Every hand that the view has lies face up, as in a review."""
    may_inspect: bool = False

    def places(self) -> Places:
        view, names = self.view, names_at(self.seats)
        done: dict[Place, list[Movement]] = {}
        for movement in self.memory.movements if self.memory else ():
            done.setdefault(town_behind(movement), []).append(movement)
        woods = (view.woods, self._tokens("woods"), self.may_inspect and bool(self.memory))
        side = next((side_of(seat.seat) for seat in self.seats if seat.yours), None)
        tallies = (view.captured, view.rituals, side, self.gathering)
        return {
            "hunter": ("hunter", self.seats[HUNTER], *tallies),
            "woods": ("woods", *woods),
            "deck": ("deck", view.deck),
            "spells": ("spells", view.tiles),
            **{
                f"town-{town.seat}": ("town", self._town(town, names, done.get(town.seat)))
                for town in view.towns
            },
        }

    def _town(self, town: TownView, names: Names, done: list[Movement] | None) -> Town:
        view, seat, memory = self.view, town.seat, self.memory
        is_open = self.face_up or view.phase in ("census", "over")
        cards = town.cards if is_open else None
        is_in_hand = seat == names.reader and not self.face_up
        is_remembered = memory is not None and cards is None and not is_in_hand
        tokens = self._tokens(seat) if is_remembered else ()
        note = None
        if memory and is_remembered and town.size:
            note = _note(memory, seat, tokens)
        elif cards is None and seat == names.reader and 0 < town.size <= _MOST_CARDS_BESIDE_A_NOTE:
            note = "Your cards are below"
        has_hat = view.hat == seat and view.phase in ("arrival", "travel")
        quote = self.last_words.get(seat)
        return Town(
            self.seats[seat],
            names.title(seat),
            None if self.gathering else town.size,
            cards,
            is_coven=self.coven == seat,
            tokens=tokens,
            note=note,
            goes_first=has_hat and not (memory and any(each.number for each in memory.movements)),
            deeds=deeds_of(seat, done, names) if done else (),
            plan=plan_of(seat, self.plans) if self.plans else "",
            quote=quote and clipped(quote, _LONGEST_QUOTE),
            vote=_vote(town, names),
            may_inspect=self.may_inspect and is_remembered,
        )

    def _tokens(self, place: Place) -> Tokens:
        return _tokens_for(self.memory.sightings[place]) if self.memory else ()


@lru_cache(maxsize=1_024)
def _tokens_for(seen: tuple[Sighting, ...]) -> Tokens:
    groups = ((it, [each.card for each in seen if each.status == it]) for it in get_args(Status))
    return tuple(
        (status, tuple((card, len(list(copies))) for card, copies in groupby(cards)))
        for status, cards in groups
        if cards
    )


def _note(memory: Memory, town: int, tokens: Tokens) -> str | None:
    """What keeps a town from looking emptier, or better known, than it is."""
    travels = [each for each in memory.movements if each.number]
    own = [each for each in memory.movements if town == each.source or town == each.target]
    unseen = sum(
        [to == town and not card for it in own if it.number for _, to, card in it.card_by_card()]
    )
    has_room = not tokens or len(travels) <= len(memory.shown)  # a second Travel fills a seat
    if unseen and has_room:
        return f"Got {'a card' if unseen == 1 else counted(unseen, 'card')} unseen"
    if tokens:
        return None
    moved = [card for each in own for card in (*each.cards, each.found)]
    had_a_witch = any(card in WITCHES for card in (*memory.shown[town - 1], *moved))
    return None if had_a_witch else "No witch seen here"


def _vote(town: TownView, names: Names) -> str | None:
    if town.nominated is None:
        return None
    if town.nominated == town.seat:
        return "Wants to go first"
    return f"Voted for {names.of(town.nominated)} to go first"
