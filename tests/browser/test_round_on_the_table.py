"""What the table remembers, and the room that it is given, on a small phone."""

import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

import witchtable
from tests.support.covens import play
from tests.support.pages import (
    ASKED,
    button,
    covered_towns,
    live,
    open_table,
    play_on,
    play_out,
    serious_findings,
    spills_sideways,
)
from tests.support.positions import at_census, at_travel

TESTS = Path(__file__).parents[1]
FIVE = ["love folk", "crystal folk", "folk folk", "nature ritual", "folk fake"]
COUNT_NOTES = """{
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
}"""


@pytest.fixture
def phone(visit):
    page = visit(phone=True)
    page.set_viewport_size({"width": 360, "height": 640})
    return page


def at_the_hunt():
    game = at_travel(FIVE, "folk folk folk folk wild", 1)
    moves = ("1 give love 3", "2 swap folk", "3 ask 5", "5 answer wild", "4 give ritual 3")
    return play(game, *moves, "5 give folk 1")


def test_the_hunter_reads_replays_and_marks_the_round_and_can_ask_for_the_odds(phone):
    page = play_on(phone, at_the_hunt(), seat=0)
    expect(page.get_by_role("img", name="Town 2 showed a crystal witch and a")).to_be_visible()
    expect(page.locator(".arrow")).to_have_text(["1", "2", "3", "4", "5"])
    expect(page.locator(f"{ASKED} h2")).to_have_text("Hunt 1 of 2. Which town do you hunt?")
    expect(page.locator(".choosable")).to_have_count(5)
    assert page.locator(".town-1 .card").first.bounding_box()["width"] >= 42
    button(page, "Move 3: Town 3 asked Town 5").click()
    expect(page.locator("#ticker")).to_have_text("3. Town 3 asked Town 5, and got a card.")

    button(page, "Notes on Town 4").click()
    page.get_by_label("Trap").check()
    assert serious_findings(page) == []
    button(page, "Done").click()
    page.get_by_role("switch", name="Odds").click()
    page.reload()
    expect(live(page).locator(".town-4 .mark")).to_have_text("Trap")
    expect(page.locator(".chances")).to_have_count(5)
    assert (serious_findings(page), spills_sideways(page)) == ([], False)
    page.get_by_role("switch", name="Odds").click()
    expect(page.locator(".chances")).to_have_count(0)

    sample = (TESTS / "formats" / "marks-1.json").read_text()
    page.evaluate("(it) => localStorage.setItem(`marks ${location.pathname} 0`, it)", sample)
    page.reload()
    expect(live(page).locator(".town-2 .mark")).to_have_text(["Witch here", "Trap"])
    play_out([page], random.Random(1))
    assert not page.evaluate("Object.keys(localStorage).some((key) => key.startsWith('marks'))")


@pytest.mark.parametrize("moment", ["three casts", "travel", "short deal"])
def test_no_prompt_covers_any_of_five_towns(phone, moment):
    game, seat = {
        "three casts": (at_census("love wild", *FIVE[1:]), 1),
        "travel": (at_travel(FIVE, "wild folk folk folk folk", 1), 1),
        "short deal": (witchtable.load(TESTS / "records/covens-short-deal-five-towns.json"), 0),
    }[moment]
    page = play_on(phone, game, seat)
    page.wait_for_selector(ASKED)
    assert covered_towns(page) == []
    for card in page.locator("[name=card]").all():
        card.check()
        assert (covered_towns(page), spills_sideways(page)) == ([], False)


def test_the_hand_stays_in_view_while_a_plan_is_proposed(phone):
    page = open_table(phone, seat=1, start=True, options={"towns": 5})
    button(page, "Talk or propose").click()
    page.get_by_text("Propose a plan", exact=True).click()
    button(page, "Agreed.").scroll_into_view_if_needed()
    expect(page.locator(".in-hand .fan")).to_be_in_viewport(ratio=1)


def test_a_move_with_one_choice_needs_no_tap(phone):
    game = witchtable.load(Path(witchtable.__file__).parent / "games/covens/lessons/hunter.json")
    last_deal = max(at for at, entry in enumerate(game.entries()) if "Deal" in repr(entry))
    page = play_on(phone, game.rewound(last_deal), seat=0)
    page.wait_for_selector(f"{ASKED}:has(#why-hunt)")
    expect(page.locator("#toasts")).to_be_empty()


def test_sounds_play_until_they_are_muted_and_that_is_remembered(phone):
    phone.add_init_script(COUNT_NOTES)
    page = play_on(phone, at_the_hunt(), seat=0)
    play_out([page], random.Random(1))
    assert page.evaluate("notes")
    page.get_by_role("switch", name="Sound").click()
    play_out([play_on(page, at_the_hunt(), seat=0)], random.Random(1))
    expect(page.get_by_role("switch", name="Sound")).not_to_be_checked()
    assert page.evaluate("notes") == 0
