"""The page of a Covens table, worked out from a snapshot."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any, Self

from msgspec.structs import replace

from witchtable.games.covens.knowledge.memory import Reader
from witchtable.games.covens.knowledge.plans import Plans, standing_plans
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.cards import KINDS, Card, full_deck
from witchtable.games.covens.rules.guide import FOR_HUNTER, FOR_TOWNS
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.view import View
from witchtable.games.covens.table.people import names_at
from witchtable.games.covens.table.talk import last_words
from witchtable.games.covens.web import hand_over, looks
from witchtable.games.covens.web.board import Board, Places
from witchtable.games.covens.web.company import company_at
from witchtable.games.covens.web.cues import Cue, Staging
from witchtable.games.covens.web.losses import loss_of
from witchtable.games.covens.web.planning import planner_for
from witchtable.games.covens.web.prompt_panel import Tools, prompt_panel
from witchtable.games.covens.web.results import Results
from witchtable.games.covens.web.side_panel import Chronicle, side_panel, speakers_at
from witchtable.tables.keys import Visitor
from witchtable.tables.saved import Listing
from witchtable.tables.setup import PACES
from witchtable.tables.snapshot import Snapshot
from witchtable.tables.table import Table
from witchtable.web.drawing.table_page import Region, TablePage, Visit

_UNUSED_TOWNS = {f"town-{seat}": Region("place", None) for seat in looks.TOWN_COUNTS}


class Page(TablePage):
    looks = looks
    has_review = True
    guides = (("As a town", FOR_TOWNS), ("As the Hunter", FOR_HUNTER))

    @classmethod
    def picture_for(cls, seats: Sequence[int]) -> str:
        return "covens/art/hunter.svg" if HUNTER in seats else f"covens/art/town-{seats[0]}.svg"

    @classmethod
    def results_of(cls, listings: Sequence[Listing], visitor: Visitor) -> Results:
        return Results(listings, visitor)

    def __init__(self, snapshot: Snapshot, visit: Visit, before: Self | None = None) -> None:
        """It reads on from where the last page for the same seats had got to."""
        super().__init__(snapshot, visit)
        self._views = [sight.view for sight in snapshot.sights if isinstance(sight.view, View)]
        self.view = self._views[0]
        self.is_hunter = HUNTER in self.own_seats
        self.names = names_at(snapshot.seats)
        self._reader: Reader | None = None
        chronicle, news = Chronicle(), snapshot.history
        if before and before.own_seats == self.own_seats and before.remembers:
            read, count = before.table.history, len(before.table.history)
            # A table keeps the lines that it has told, until it is read again or rolled back.
            if 0 < count <= len(news) and news[count - 1] is read[-1]:
                self._reader, chronicle, news = before._reader, before._chronicle, news[count:]
        self._chronicle: Chronicle = chronicle.after(news)

    @classmethod
    def look(cls, table: Table[Any], visit: Visit, before: Self | None) -> Self:
        return cls(visit.snapshot(table), visit, before)

    @cached_property
    def places(self) -> Places:
        table, view = self.table, self.view
        at_census = view.phase == "census"
        return Board(
            view,
            table.seats,
            memory=self._read().memory() if self.remembers else None,
            plans=self.plans,
            last_words=last_words(self._chronicle.latest.told) if at_census else {},
            coven=self._coven(),
            gathering=table.gathering,
            may_inspect=bool(table.code),
        ).places()

    @cached_property
    def plans(self) -> Plans:
        if self.view.phase not in ("census", "arrival", "travel"):
            return ()
        return standing_plans([told.event for told in self._chronicle.latest.told], self.view)

    @property
    def remembers(self) -> bool:
        return not (self.table.settings.hide_history or self.table.over or self.table.gathering)

    @property
    def title(self) -> str:
        if self.table.gathering:
            return "Waiting for players"
        return "Game over" if self.table.over else f"Round {self.view.round}"

    @property
    def has_house_curses(self) -> bool:
        tiles = [slot.tile for slot in self.view.tiles]
        return any(tile.charm.is_house_curse or tile.curse.is_house_curse for tile in tiles)

    def regions(self) -> dict[str, Region]:
        table, view, sharing = self.table, self.view, self.table.sharing
        may_look = self.remembers and bool(table.code)
        marker = next(iter(self.own_seats), None) if may_look else None
        phase = None if table.gathering else (view.round, view.phase, may_look, marker)
        speakers = speakers_at(self, self._views)
        tools = Tools(bool(table.code), may_look, view.phase == "census", view.round)
        company, planner = company_at(self, view, self.names), None
        if speakers and view.phase == "census":
            planner = planner_for(speakers[0], view, self.names, self.plans)
        return {
            **super().regions(),
            **({"sheet": hand_over.sheet(table, sharing, view)} if sharing else {}),
            **_UNUSED_TOWNS,
            **{name: Region("place", value) for name, value in self.places.items()},
            **side_panel(self, self._views, company, self._chronicle),
            "status": Region("status", phase),
            "planning": Region("planning", planner),
            "losses": Region("losses", self._losses()),
            "prompt": prompt_panel(self, view, company, tools),
        }

    def cues(self, since: int) -> list[Cue]:
        pace, history = PACES[self.table.settings.pace], self.table.history
        news = history[bisect_left(history, since, key=attrgetter("place")) :]
        stand_ins = tuple(seat.seat for seat in self.table.seats if seat.bot and seat.name)
        names, is_shared = replace(self.names, stand_ins=stand_ins), bool(self.table.sharing)
        return Staging(self.view, names, self.own_seats, pace, is_shared).cues(news)

    def full_deck(self) -> list[tuple[Card, int]]:
        deck = full_deck(self.view.options.rituals)
        return [(card, deck.count(card)) for card in KINDS]

    def _read(self) -> Reader:
        self._reader = self._reader or Reader(self.view.options.rituals)
        self._reader.read([told.event for told in self.table.history[self._reader.events_read :]])
        return self._reader

    def _losses(self) -> tuple[str, ...]:
        seats, history = self.own_seats if self.remembers else (), self.table.history
        return tuple(filter(None, (loss_of(it, history, self.view, self.names) for it in seats)))

    def _coven(self) -> int | None:
        ending = self.table.history[-2:] if self.table.over else ()
        return next((t.event.town for t in ending if isinstance(t.event, e.CovenFormed)), None)
