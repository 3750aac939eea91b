"""Whatever is kept from one update for the next must never change what a page shows."""

import random

import pytest
from msgspec import Struct
from msgspec.structs import astuple

from witchtable.core.errors import WitchtableError
from witchtable.games.covens.table.history import History
from witchtable.games.covens.web.page import Page
from witchtable.tables import acting
from witchtable.tables import actions as a
from witchtable.tables.actions import NewTable
from witchtable.tables.keys import Visitor
from witchtable.tables.opening import open_table
from witchtable.tables.policy import policy_at
from witchtable.tables.seating import why_not_bot, why_not_free
from witchtable.tables.seeing import snapshot_of
from witchtable.tables.snapshot import Snapshot
from witchtable.tables.table import Table
from witchtable.web.drawing.screen import Screen
from witchtable.web.drawing.table_page import Visit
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
                policy_at(table).settle()
        except WitchtableError:
            table.roll_back()
        if rng.random() < 0.05:
            table.roll_back()
        table.mark_saved(1)

    for seat in (1, 2):
        attempt(PEOPLE[seat], a.TakeSeat(seat, f"<P{seat}>"))
    while not table.game.over:
        yield table, here
        visitor, seat, policy = rng.choice(PEOPLE), rng.randrange(4), policy_at(table)
        if table.setup.gathering or rng.random() < 0.3:
            here ^= {rng.choice(PEOPLE).key_hash}
            changes = (
                *(a.Start(), a.TakeSeat(seat, "New"), a.FreeSeat(seat), a.HandToBot(seat)),
                *(a.TakeBack(), a.Configure(rng.choice(("easy", "brisk")), timer=60 * seat)),
                a.Move({"do": "say", "seat": seat, "text": "<hush>"}, str(rng.random())),
            )
            attempt(visitor, rng.choice(changes))
        elif moves := policy.offer(seat := rng.choice(policy.awaited()))[1]:
            policy.bots.play(table, rng.choice(moves))
            policy.settle()
            table.mark_saved(1)
        else:
            table.update_setup(looked=table.game.view(0).round)
            policy_at(table).settle()
            table.mark_saved(1)
    yield table, here


def afresh(table):
    """A copy, of which nothing has been kept."""
    return Table(table.game.rewound(table.game.position), table.setup, table.code, 0, table.version)


@pytest.mark.parametrize(("seed", "hide_history"), [(1, False), (2, True)])
@pytest.mark.slow(quick_cases=1)
def test_a_page_that_is_sent_only_changes_is_the_same_as_one_drawn_afresh(
    seed, hide_history, monkeypatch
):
    rng = random.Random(seed)
    monkeypatch.setattr("witchtable.tables.setup._SYSTEM_RANDOM", rng)
    screens = {visitor: (Screen(Site(), "covens"), {}) for visitor in PEOPLE}
    pages = {}
    for table, here in eventful_game(rng, hide_history=hide_history, bots="steady"):
        copy = afresh(table)
        for visitor, (screen, shown) in screens.items():
            snapshot = snapshot_of(table, visitor, here, 0, None)
            assert snapshot == snapshot_of(copy, visitor, here, 0, None)
            visit = Visit(visitor, here, Site(), "localhost", {})
            pages[visitor] = Page.look(table, visit, pages.get(visitor))
            changes = screen.changes(pages[visitor])
            assert not changes.items() & shown.items()
            shown |= changes
            assert shown == Screen(Site(), "covens").changes(Page(snapshot, visit))


def test_each_person_is_told_only_their_own_history_and_seats(monkeypatch):
    rng = random.Random(4)
    monkeypatch.setattr("witchtable.tables.setup._SYSTEM_RANDOM", rng)
    for table, here in eventful_game(rng, bots="random"):
        for player in table.setup.players:
            snapshot = snapshot_of(table, Visitor(player.key_hashes[0]), here, 0, None)
            assert snapshot.history == History(table).seen_by(player.seats, 0)
            if len(player.seats) == 1:
                assert [told.event for told in snapshot.history] == list(
                    table.game.history(*player.seats)
                )
            assert [(seat.yours, seat.freeable) for seat in snapshot.seats] == [
                (seat in player.seats, not why_not_free(table, player, seat, here))
                for seat in table.game.seats
            ]
            others = set(policy_at(table).awaited()) - {*player.seats, *table.setup.bots}
            assert {seat.seat for seat in snapshot.seats if seat.replaceable} == {
                seat for seat in others if not why_not_bot(table, player, seat, here)
            }


def is_frozen(value):
    if isinstance(value, Struct) and not isinstance(value, Snapshot):
        return value.__struct_config__.frozen and is_frozen(astuple(value))
    if isinstance(value, tuple | frozenset):
        return all(map(is_frozen, value))
    return isinstance(value, str | int | float | None)


def test_every_region_is_drawn_from_a_frozen_value_that_holds_no_page_or_snapshot(monkeypatch):
    rng, macros = random.Random(1), set()
    monkeypatch.setattr("witchtable.tables.setup._SYSTEM_RANDOM", rng)
    for table, here in eventful_game(rng, bots="random"):
        for visitor in PEOPLE:
            page = Page.look(table, Visit(visitor, here, Site(), "localhost", {}), None)
            for region in page.regions().values():
                assert is_frozen(region.value), region.macro
                macros.add(region.macro)
    assert macros >= {"joining", "gathering", "decision", "waiting", "ending"}
    assert not is_frozen((page,))
    assert not is_frozen((page.table,))


def test_the_hunter_is_named_in_the_talk_after_the_game(monkeypatch):
    rng = random.Random(1)
    monkeypatch.setattr("witchtable.tables.setup._SYSTEM_RANDOM", rng)
    *_, (table, here) = eventful_game(rng, bots="random")
    table.play({"do": "say", "seat": 0, "text": "Well played"})
    page = Page.look(table, Visit(PEOPLE[0], here, Site(), "localhost", {}), None)
    assert ">The Hunter</bdi></small>" in Screen(Site(), "covens").changes(page)["talk"]
