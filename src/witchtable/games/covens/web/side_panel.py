"""What the tabs beside the board are drawn from: the talk, the history and the seats."""

from collections.abc import Sequence

from msgspec import Struct

from witchtable.core.rules import SPECTATOR
from witchtable.games.covens.rules.events import RoundBegan
from witchtable.games.covens.rules.talk import may_talk
from witchtable.games.covens.rules.view import View
from witchtable.games.covens.table.talk import talk_of
from witchtable.games.covens.web.company import Company
from witchtable.games.covens.web.order_panel import order_panel
from witchtable.tables.snapshot import HistoryLine
from witchtable.web.drawing.table_page import Region, TablePage


class Round(Struct, frozen=True):
    title: str
    told: tuple[HistoryLine, ...]


class Chronicle(Struct, frozen=True):
    """A history, sorted into its rounds and its talk."""

    earlier: tuple[Round, ...] = ()
    latest: Round = Round("Setting up", ())
    talk: tuple[HistoryLine, ...] = ()

    def after(self, news: Sequence[HistoryLine]) -> "Chronicle":
        earlier, title, lines = self.earlier, self.latest.title, list(self.latest.told)
        for told in news:
            if type(told.event) is RoundBegan:
                earlier += (Round(title, tuple(lines)),)
                title, lines = f"Round {told.event.round}", []
            else:
                lines.append(told)
        return Chronicle(earlier, Round(title, tuple(lines)), self.talk + tuple(talk_of(news)))


def side_panel(
    page: TablePage, views: Sequence[View], company: Company, chronicle: Chronicle
) -> dict[str, Region]:
    table = page.table
    is_hidden = table.settings.hide_history and not table.over
    may_copy = bool(table.code) and not (table.settings.hide_history or table.gathering)
    values = {
        "talk": chronicle.talk,
        "speaking": (company, speakers_at(page, views)),
        "history": (chronicle.latest if table.history else None, is_hidden, may_copy),
        "earlier": (chronicle.earlier, bool(chronicle.latest.told)),
        "people": company,
        "orders": order_panel(table, views, company.names),
    }
    regions = {name: Region(name, value) for name, value in values.items()}
    if table.lobby:
        regions["talk"] = Region("lobby_talk", table.lobby.talk)
        regions["speaking"] = Region("lobby_hint", bool(page.own_seats))
    if not table.code:  # a shared screen has no tabs
        return {name: regions[name] for name in ("talk", "history")}
    return regions


def speakers_at(page: TablePage, views: Sequence[View]) -> tuple[int, ...]:
    """The visitor's seats that may talk now, with those that are asked for a move first."""
    if page.table.sharing and page.own_seats:  # the Census waits until everyone can see it
        return ()
    seats = [int(view.viewer) for view in views if view.viewer != SPECTATOR and may_talk(view)]
    asked = [sight.seat for sight in page.asked]
    return tuple(sorted(seats, key=lambda seat: seat not in asked))
