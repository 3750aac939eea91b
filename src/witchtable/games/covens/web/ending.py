"""The result of a game, and what can be done next."""

from msgspec import Struct

from witchtable.games.covens.rules.cards import Card, Cards, coven_in
from witchtable.games.covens.rules.names import Names
from witchtable.games.covens.rules.narration import ENDINGS
from witchtable.games.covens.rules.seats import side_of
from witchtable.games.covens.rules.view import View
from witchtable.games.covens.web.big_moments import coven_of
from witchtable.games.covens.web.company import Company
from witchtable.games.covens.web.results import GENTLE, STRONG, WINS_TO_MOVE_UP


class Ending(Struct, frozen=True):
    has_won: bool | None
    """None for someone who took no side, and when nobody wins."""
    how: str
    winning_cards: Cards
    left_in_deck: Cards
    company: Company

    @property
    def moving_up(self) -> dict[str, object] | None:
        """A game against stronger bots, for someone who keeps beating these."""
        table, settings = self.company, self.company.settings
        wins = sum(it.wins for it in table.score.standings if it.yours) if table.score else 0
        if table.others or settings.bots != GENTLE or wins < WINS_TO_MOVE_UP:
            return None
        return {
            "game": "covens",
            "options": table.options,
            "pace": settings.pace,
            "hide_history": settings.hide_history,
            "seat": table.own_seats[0],
            "bots": STRONG,
            "start": True,
        }


def ending_of(view: View, company: Company) -> Ending:
    seats = company.own_seats
    has_won = side_of(seats[0]) == view.winner if seats and view.winner else None
    return Ending(has_won, *_decided_by(view, company.names), view.deck_cards or (), company)


def _decided_by(view: View, names: Names) -> tuple[str, Cards]:
    assert view.reason is not None
    how = ENDINGS[view.reason]
    if view.reason == "captures":
        return how, view.captured
    if view.reason == "rituals":
        ritual: Card = "ritual"
        return how, (ritual,) * view.rituals
    for town in view.towns if view.reason == "coven" else ():
        if town.cards and (suit := coven_in(town.cards)):
            how = f"{names.does(town.seat, 'have')} a coven of {suit} witches. The towns win."
            return how, coven_of(town.cards, suit)
    return how, ()
