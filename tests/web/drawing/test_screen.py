"""Whatever is kept from one update for the next must never change what a page shows."""

import random

import pytest

from witchtable.core.errors import WitchtableError
from witchtable.tables import acting
from witchtable.tables import actions as a
from witchtable.tables.customs import customs_at
from witchtable.tables.customs.base import Customs
from witchtable.tables.keys import Visitor
from witchtable.tables.opening import NewTable, open_table
from witchtable.tables.seating import why_not_free
from witchtable.tables.snapshot import snapshot_of
from witchtable.tables.table import Table
from witchtable.web.covens.page import CovensPage
from witchtable.web.drawing import rendering, table_page
from witchtable.web.drawing.screen import Screen
from witchtable.web.site import Site

PEOPLE = [Visitor(name) for name in ("ann", "bo", "cy", "di")]


def eventful_game(rng, **settings):
    """The table and who is at it, after each move, remark, change of seat or failed save."""
    table = open_table(NewTable("covens", {"towns": 3}, **settings), PEOPLE[0])
    here = frozenset(visitor.key_hash for visitor in PEOPLE)

    def attempt(visitor, action):
        try:
            acting.act(table, visitor, action, here)
            if not table.setup.gathering:
                customs_at(table).settle()
        except WitchtableError:
            table.roll_back()
        if rng.random() < 0.05:
            table.roll_back()
        table.mark_saved()

    for seat in (1, 2):
        attempt(PEOPLE[seat], a.TakeSeat(seat, f"<P{seat}>"))
    while not table.game.over:
        yield table, here
        visitor, seat, customs = rng.choice(PEOPLE), rng.randrange(4), customs_at(table)
        if table.setup.gathering or rng.random() < 0.3:
            here ^= {rng.choice(PEOPLE).key_hash}
            changes = (
                *(a.Start(), a.TakeSeat(seat, "New"), a.FreeSeat(seat), a.HandToBot(seat)),
                *(a.TakeBack(), a.Configure(rng.choice(("easy", "brisk")), timer=60 * seat)),
                a.Move({"do": "say", "seat": seat, "text": "<hush>"}, str(rng.random())),
            )
            attempt(visitor, rng.choice(changes))
        elif moves := customs.offer(seat := rng.choice(customs.awaited()))[1]:
            customs.play_for_bot(rng.choice(moves))
            customs.settle()
            table.mark_saved()
        else:
            table.arrange(looked=table.game.view(0).round)
            customs_at(table).settle()
            table.mark_saved()
    yield table, here


def afresh(table):
    """A copy, of which nothing has been kept."""
    return Table(table.game.rewound(table.game.position), table.setup, table.code, 0, table.version)


@pytest.fixture
def forgetful_site():
    """One whose templates keep nothing that they draw."""
    site = Site(games=("covens",))
    rendering.templates.cache_clear()
    table_page._fixtures.cache_clear()
    rendering.templates(site).globals["pure"] = lambda macro: macro
    yield site
    rendering.templates.cache_clear()
    table_page._fixtures.cache_clear()


@pytest.mark.parametrize(("seed", "hide_history"), [(1, False), (2, True)])
def test_a_page_that_is_sent_only_changes_is_the_same_as_one_drawn_afresh(
    seed, hide_history, forgetful_site, monkeypatch
):
    rng = random.Random(seed)
    monkeypatch.setattr("witchtable.tables.setup._SYSTEM_RANDOM", rng)
    screens = {visitor: (Screen(), {}) for visitor in PEOPLE}
    for table, here in eventful_game(rng, hide_history=hide_history, bots="steady"):
        copy = afresh(table)
        for visitor, (screen, shown) in screens.items():
            snapshot = snapshot_of(table, visitor, here, 0, None)
            assert snapshot == snapshot_of(copy, visitor, here, 0, None)
            changes = screen.changes(CovensPage(snapshot, Site(), "localhost", {}))
            assert not changes.items() & shown.items()
            shown |= changes
            assert shown == CovensPage(snapshot, forgetful_site, "localhost", {}).regions()


def test_each_person_is_told_only_their_own_history_and_seats(monkeypatch):
    rng = random.Random(4)
    monkeypatch.setattr("witchtable.tables.setup._SYSTEM_RANDOM", rng)
    for table, here in eventful_game(rng, bots="random"):
        for player in table.setup.players:
            snapshot = snapshot_of(table, Visitor(player.key_hashes[0]), here, 0, None)
            assert snapshot.history == Customs.history(customs_at(table), player.seats, 0)
            if len(player.seats) == 1:
                assert [told.text for told in snapshot.history] == table.game.story(*player.seats)
            assert [(seat.yours, seat.freeable) for seat in snapshot.seats] == [
                (seat in player.seats, not why_not_free(table, player, seat, here))
                for seat in table.game.seats
            ]


def test_a_pure_macro_cannot_be_given_a_page():
    table = open_table(NewTable("covens"), PEOPLE[0])
    page = CovensPage(snapshot_of(table, PEOPLE[0], frozenset(), 0, None), Site(), "localhost", {})
    source = "{% macro show(page) %}{{ page.title }}{% endmacro %}{% set kept = pure(show) %}"
    macros = rendering.templates(Site()).from_string(source).module
    assert macros.show(page) == "Waiting for players"
    with pytest.raises(TypeError, match="unhashable"):
        macros.kept(page)
