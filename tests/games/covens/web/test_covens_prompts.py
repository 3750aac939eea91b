"""Whom a Covens page names, and when it spares a tap."""

import html
import json
import re

import pytest

from tests.support.covens import play
from tests.support.positions import at_travel
from tests.support.random_play import finished, random_covens
from witchtable.games.covens.rules.moves import Nominate
from witchtable.games.covens.web.page import Page
from witchtable.tables import acting
from witchtable.tables import actions as a
from witchtable.tables.keys import Visitor
from witchtable.tables.opening import open_game, open_table
from witchtable.tables.policy import policy_at
from witchtable.web.drawing.screen import Screen
from witchtable.web.drawing.table_page import Visit
from witchtable.web.site import Site

HOST, BO = Visitor("host"), Visitor("bo")
HERE = frozenset(["host", "bo"])


def seated(game, seat=1):
    table = open_game(game, a.NewTable("covens", seat=seat), HOST)
    acting.act(table, BO, a.TakeSeat(2, "<Bo>"), HERE)
    acting.act(table, BO, a.Start(), HERE)
    return table


def page_of(table, visitor):
    return Page.look(table, Visit(visitor, HERE, Site(), "localhost", {}), None)


def travelling():
    return at_travel(["folk folk", "love folk", "wild folk"], "folk folk folk", 1)


def test_people_are_named_for_their_own_moves_and_not_for_their_stand_ins():
    table = seated(travelling())
    drawn = Screen(Site(), "covens").changes(page_of(table, HOST))
    assert "Ask &lt;Bo&gt; for a card" in drawn["prompt"]
    play(table, "1 ask 2", "2 answer love")
    acting.act(table, BO, a.HandToBot(2), HERE)
    play(table, "2 swap folk")
    told = [each.text for each in page_of(table, HOST).table.history]
    assert any("The towns are you, <Bo> and " in text for text in told)
    assert told[-3] == "<Bo> answers you with a love witch."
    assert told[-2:] == ["A cunning bot plays for <Bo>.", "<Bo>'s bot swaps a card with the woods."]
    told = [each.text for each in page_of(table, BO).table.history]
    assert told[-3:-1] == ["You answer Host with a love witch.", "A cunning bot plays for you."]
    assert told[-1].startswith("Your bot leaves a Townsfolk in the woods")


@pytest.mark.parametrize("hand", ["folk folk", "love folk"])
def test_a_town_is_asked_for_its_answer_even_if_its_cards_are_all_alike(hand):
    game = at_travel([hand, "love folk", "wild folk"], "folk folk folk", 2)
    assert page_of(seated(play(game, "2 ask 1")), HOST).regions()["prompt"].macro == "decision"


def drawn_for(table, visitor, region="prompt"):
    return Screen(Site(), "covens").changes(page_of(table, visitor))[region]


def test_only_the_opener_is_urged_to_start_while_friends_may_still_be_coming():
    table = open_table(a.NewTable("covens", {"towns": 3}, seat=0), HOST)
    acting.act(table, BO, a.TakeSeat(1, "Bo"), HERE)
    urged = 'class="primary" id="start"'
    assert urged in drawn_for(table, HOST)
    assert urged not in drawn_for(table, BO)
    assert "Wait until everyone has joined" in drawn_for(table, BO)
    for seat in (2, 3):
        acting.act(table, BO, a.TakeSeat(seat, "Bo"), HERE)
    assert urged in drawn_for(table, BO)


def test_a_shared_device_asks_the_hunter_by_name():
    table = open_table(a.NewTable("covens", {"towns": 3}, sharing={0: "Mum", 1: "Ada"}), HOST)
    policy_at(table).settle()
    play(table, "1 nominate 1")
    assert '<bdi class="addressee">Mum</bdi>' in drawn_for(table, HOST)


def test_a_seat_that_changes_hands_is_told_on_the_table_itself():
    table = seated(travelling())
    assert not any(cue.seconds for cue in page_of(table, BO).cues(table.game.position - 4))
    since = table.game.position
    acting.act(table, HOST, a.FreeSeat(0), HERE)
    acting.act(table, Visitor("second browser"), a.TakeSeat(0, "Eve"), HERE)
    freed, taken = page_of(table, BO).cues(since)
    assert "the Hunter's seat is free" in freed.caption
    assert taken.caption == "Eve takes the Hunter's seat."
    assert min(freed.seconds, taken.seconds) >= 1


@pytest.mark.parametrize("seed", [0, 1])  # the first has spells of its own
def test_stronger_bots_are_offered_with_the_same_options_after_some_wins(seed):
    game = next(positions := random_covens(seed))
    table = open_game(game, a.NewTable("covens", bots="steady"), HOST)
    table.update_setup(gathering=False)
    finished(positions)
    assert "data-open" not in drawn_for(table, HOST)
    table.update_setup(games_before=9, wins_before={table.setup.players[0].name: 9})
    (offer,) = re.findall('data-open="(.*?)"', drawn_for(table, HOST))
    wanted = json.loads(html.unescape(offer))
    assert wanted["bots"] == "cunning"
    assert wanted["options"] == json.loads(json.dumps(table.game.options))


def test_a_hunter_who_has_left_is_not_said_to_be_studying_the_hands():
    table = open_table(a.NewTable("covens", {"towns": 3}, seat=0, name="Mum"), HOST)
    for action in (a.TakeSeat(1, "Bo"), a.Start()):
        acting.act(table, BO, action, HERE)
    policy_at(table).settle()
    play(table, "1 nominate 1", "2 nominate 1")
    policy_at(table).bots.play(table, Nominate(3, 1))
    assert "The Hunter is studying the hands." in drawn_for(table, BO)
    alone = Page.look(table, Visit(BO, frozenset(["bo"]), Site(), "localhost", {}), None)
    prompt = Screen(Site(), "covens").changes(alone)["prompt"]
    assert "Waiting for <bdi>the Hunter</bdi>." in prompt
    assert "<bdi>Mum</bdi> is away: let a bot play" in prompt
