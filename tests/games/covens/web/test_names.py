"""A seat has one name in all that a page is sent."""

import html
import random
import re

import pytest

import witchtable
from tests.support.covens import play
from tests.support.positions import at_census, at_travel
from tests.support.tables import ANN, BO, CY, NOBODY, do, move, see
from witchtable.core.notes import Sit
from witchtable.games.covens.bots.characters import characters_in
from witchtable.games.covens.bots.levels import BOTS
from witchtable.games.covens.rules.names import names_for
from witchtable.games.covens.rules.talk import proposals
from witchtable.games.covens.table.look import Look
from witchtable.games.covens.table.people import People, names_at
from witchtable.games.covens.web.forum import forum_text
from witchtable.games.covens.web.page import Page
from witchtable.tables import actions as a
from witchtable.tables import seating
from witchtable.tables.opening import new_table
from witchtable.tables.policy import policy_at
from witchtable.tables.setup import Hosting, Preferences, Setup
from witchtable.web.drawing.screen import Screen
from witchtable.web.drawing.table_page import Visit
from witchtable.web.site import Site

HANDS = ["folk crystal", "love folk", "love nature", "ritual fake"]


def table_of(game, *people, seed=1):
    """Each person is a visitor, a name and some seats. `steady` bots play the rest."""
    setup = Setup(
        gathering=True, preferences=Preferences(bot_level="steady"), hosting=Hosting(seed=seed)
    )
    table = new_table(game, setup)
    for visitor, name, *seats in people:
        for seat in seats:
            seating.take_seat(table, visitor, seat, name)
    do(table, visitor, a.Start())
    return table


def page_of(table, visitor):
    return Page.look(table, Visit(visitor, NOBODY, Site(), "localhost", {}), None)


def drawn(table, visitor):
    return Screen(Site(), "covens").changes(page_of(table, visitor))


def story(table, visitor):
    return [told.text for told in see(table, visitor).history if told.text]


def speakers(table, visitor):
    remarks = re.findall(r"<small>(.*?)</small><bdi.*?>(.*?)</bdi>", drawn(table, visitor)["talk"])
    return {html.unescape(text): html.unescape(re.sub("<.*?>", "", who)) for who, text in remarks}


def bot_in(table, seat):
    return policy_at(table).character(seat).name


@pytest.mark.parametrize("seed", range(4))
def test_no_page_calls_a_named_town_by_its_number(seed):
    rng, game = random.Random(seed), witchtable.new_game("covens", towns=3 + seed % 3)
    table = table_of(game, (ANN, "Ann", 1), (BO, "Bo", 3), (CY, "Cy", 0), seed=seed)
    people, sent = {1: ANN, 3: BO, 0: CY}, []
    screens = {visitor: Screen(Site(), "covens") for visitor in people.values()}
    do(table, BO, a.Configure(timer=600))
    while not game.over:
        seat, since = game.waiting[0], game.position
        view = game.view(seat)
        if view.phase == "census":
            do(table, CY, Look(view.round))
            table.play(rng.choice(proposals(game.view(1), 1)))
        table.play(BOTS["steady"](game.sight(seat), rng))
        policy_at(table).settle()
        if rng.random() < 0.1 and not game.over:
            do(table, BO, a.TakeBack() if 3 in table.setup.bots else a.HandToBot(3))
        for visitor, screen in screens.items():
            page = page_of(table, visitor)
            sent += [*screen.changes(page).values(), repr(page.cues(since))]
    sent += [*story(table, ANN), forum_text(table, "markdown")]
    assert len(sent) > 200
    assert re.findall(r".{0,60}Towns? \d.{0,20}", "\n".join(sent)) == []


def test_who_sits_where_is_told_in_one_line_and_not_in_the_talk():
    table = table_of(at_census(*HANDS), (ANN, "Ann", 1), (BO, "Bo", 2))
    hunter, third, fourth = (bot_in(table, seat) for seat in (0, 3, 4))
    assert [text for text in story(table, ANN) if "bot" in text] == [
        f"{hunter} is the Hunter. The towns are you, Bo, {third} and {fourth}. "
        f"The Hunter, {third} and {fourth} are steady bots."
    ]
    assert "is the Hunter" not in drawn(table, ANN)["talk"]
    assert "<li><bdi" + ' dir="ltr"></bdi>' not in drawn(table, ANN)["history"]


def test_a_plan_is_worded_for_each_reader():
    table = table_of(at_census(*HANDS), (ANN, "Ann", 1), (BO, "Bo", 2), (CY, "Cy", 0))
    move(table, ANN, "propose", 1, plan="hide", card="love", town=2)
    assert speakers(table, BO)["You should hide a love witch in the woods."] == "Ann"
    assert speakers(table, ANN)["Let Bo hide a love witch in the woods."] == "You"
    assert "<bdi>Let Bo hide a love witch in the woods.</bdi>" in drawn(table, CY)["town-1"]


def test_a_seat_that_changes_hands_keeps_each_persons_moves_and_words_apart():
    table = table_of(at_census(*HANDS), (ANN, "Ann", 1), (BO, "Bo", 2))
    move(table, BO, "say", 2, text="Farewell")
    move(table, BO, "nominate", 2, first=1)
    do(table, BO, a.FreeSeat(2))
    do(table, CY, a.TakeSeat(2, "Cy"))
    move(table, CY, "say", 2, text="Hello")
    assert story(table, CY)[-4:] == [
        "Bo votes for Ann to go first.",
        "Bo no longer has Town 2, which is free. Their old link no longer works.",
        "You take Town 2.",
        'You say: "Hello"',
    ]
    assert [speakers(table, CY)[text] for text in ("Farewell", "Hello")] == ["Bo", "You"]
    assert [speakers(table, ANN)[text] for text in ("Farewell", "Hello")] == ["Bo", "Cy"]


def test_a_stand_ins_moves_and_words_are_its_own_and_its_person_can_still_talk():
    table = table_of(at_census(*HANDS), (ANN, "Ann", 1), (BO, "Bo", 2))
    do(table, BO, a.HandToBot(2))
    move(table, BO, "say", 2, text="Back soon")
    move(table, ANN, "propose", 1, plan="gather", card="love", town=1)
    play(table, "2 nominate 1")
    said = speakers(table, ANN)
    assert (said["Back soon"], said["Yes, I have a love witch to send."]) == (
        "Bo",
        f"{bot_in(table, 3)} · bot",
    )
    assert 'Bo\'s bot says: "Yes, I have a love witch to send."' in story(table, ANN)
    assert story(table, ANN)[-1] == "Bo's bot votes for you to go first."
    assert story(table, BO)[-1] == "Your bot votes for Ann to go first."


def test_a_person_whom_a_bot_stands_in_for_is_still_answered():
    table = table_of(at_census(*HANDS), (ANN, "Ann", 1), (BO, "Bo", 2))
    do(table, BO, a.HandToBot(2))
    move(table, BO, "propose", 2, plan="fetch", town=4)
    assert speakers(table, BO)["Yes, I will take the card in the woods."].startswith(
        bot_in(table, 4)
    )


def test_a_timer_that_hands_every_seat_to_a_bot_leaves_the_people_their_names():
    game = at_census(*HANDS[:3])
    for seat, name in enumerate(("Hal", "Ann", "Bo", "Cy")):
        game.play(Sit(seat, name))
    for seat in game.seats:
        game.play(Sit(seat, "steady", bot=True))
    assert People(game).at(game.position).does(2, "ask") == "Bo's bot asks"


def test_playing_on_gives_a_persons_old_seat_to_a_bot_with_its_own_name():
    first = table_of(at_census(*HANDS), (ANN, "Ann", 1), (BO, "Bo", 2))
    table = table_of(first.game.rewound(first.game.position), (ANN, "Ann", 1))
    play(table, "2 nominate 1")
    assert story(table, ANN)[-1] == f"{bot_in(table, 2)} votes for you to go first."


def test_one_person_with_several_towns_can_tell_them_apart():
    table = table_of(at_travel(HANDS, "folk folk folk folk", 1), (ANN, "Ann", 1, 3), (BO, "Bo", 2))
    play(table, "1 give folk 3")
    assert story(table, ANN)[-1] == "Ann (Town 1) gives a Townsfolk to Ann (Town 3)."
    assert story(table, BO)[-1] == "Ann (Town 1) gives a card to Ann (Town 3)."
    assert "standing order for Ann (Town 3)" in drawn(table, ANN)["orders"]


@pytest.mark.parametrize(
    "players",
    [
        ("Ann", "ann"),
        ("Ann", "\u0410nn"),
        ("Ann", "A\u200dnn"),
        ("Ann", "Ann\ufe0f"),
        ("Ann", "Ann\u3164"),
        ("Edda", "Edda"),
        ("You", "me"),
        ("Town 2", "the Hunter"),
        ("Ann's bot", "Bo (Town 1)"),
    ],
)
def test_a_name_that_could_mislead_keeps_its_number(players):
    names = names_for([None, *players, "Cy"])
    assert names.given[1:] == (f"{players[0]} (Town 1)", f"{players[1]} (Town 2)", "Cy")


@pytest.mark.parametrize("name", ["You", "Town 3", "\u0410nn", "a bot's own"])
def test_the_history_and_the_table_agree_on_a_doubtful_name(name):
    game = at_travel(HANDS, "folk folk folk folk", 2)
    if name == "a bot's own":
        name = characters_in(game.events())[3].name
    table = table_of(game, (ANN, "Ann", 1), (BO, name, 2), (CY, "Cy", 0))
    play(table, "2 give folk 3")
    names = names_at(see(table, CY).seats)
    assert names.of(2) == f"{name} (Town 2)"
    assert story(table, CY)[-1] == f"{names.of(2)} gives a card to {names.of(3)}."


def test_a_right_to_left_name_does_not_turn_its_sentence_round():
    sara = "\u05e9\u05e8\u05d4"
    table = table_of(at_census(*HANDS), (ANN, "Ann", 1), (BO, sara, 2))
    do(table, BO, a.Configure(timer=600))
    move(table, BO, "nominate", 2, first=1)
    page = "".join(drawn(table, ANN).values())
    sentences = re.findall(rf"<bdi([^>]*)>{sara} \w+", page)
    assert len(sentences) >= 3
    assert set(sentences) == {' dir="ltr"'}


def test_a_name_in_an_uploaded_record_cannot_reverse_or_break_a_line():
    game = at_census(*HANDS)
    game.play(Sit(1, "A\u202enn\nBo"))
    assert People(game).at(game.position).of(1) == "A\\u202enn Bo"
