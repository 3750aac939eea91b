"""Sitting down, freeing seats, and who is heard to say what."""

import random

from playwright.sync_api import expect

from tests.support.pages import (
    ASKED,
    button,
    live,
    nominate,
    open_table,
    show_tab,
    sit,
    spills_sideways,
    two_towns,
)
from tests.support.server import Person, finish

NOTE_THE_FIRST_FLIGHT = """() => new MutationObserver(() => {
    const count = (selector) => document.querySelectorAll(selector).length;
    if (count(".flying")) window.dealtTo ??= { towns: count(".town"), hands: count(".town .hand") };
}).observe(document.body, { childList: true, subtree: true })"""


def say(page, text):
    page.get_by_label("Say something").fill(text)
    page.get_by_label("Say something").press("Enter")
    return page.locator(".remark", has_text=text).locator("small")


def take_town_too(page):
    show_tab(page, "Table")
    page.locator(".people li", has_text="Town 3").get_by_role("button", name="Play it too").click()
    expect(page.locator(".town-3.yours")).to_be_visible()
    show_tab(page, "Talk")


def test_joining_takes_the_tapped_seat_or_the_first_free_town_and_remembers_the_name(visit):
    ann = open_table(visit(), seat=1)
    bo = live(visit(ann.url))
    button(bo, "Sit as Town 3").click()  # which waits for a name
    expect(bo.get_by_label("Your name")).to_be_focused()
    bo.keyboard.type("Bo\n")
    expect(ann.locator(".town-3 h2")).to_have_text("Bo")
    bo.goto(open_table(ann, seat=2).url)
    expect(bo.get_by_label("Your name")).to_have_value("Bo")
    live(bo).locator("#join").click()
    expect(ann.locator(".town-1 h2")).to_have_text("Bo")


def test_a_name_given_on_the_way_is_seated_at_once_and_only_once(visit):
    ann, bo = open_table(visit(), seat=1), visit()
    bo.evaluate("sessionStorage.setItem('joining as', 'Bo')")
    bo.goto(ann.url)
    expect(bo.locator(".town-2.yours")).to_be_visible()
    expect(ann.locator(".town-2 h2")).to_have_text("Bo")
    assert bo.evaluate("sessionStorage.getItem('joining as')") is None


def test_the_start_takes_spare_towns_off_every_open_page(visit):
    ann = open_table(visit(), seat=1, options={"towns": 5}, towns_follow=True, pace="easy")
    bo = sit(visit(ann.url), "Bo", "Town 5")
    television = live(visit(bo.locator("#tv-view").get_attribute("href")))
    pages = (ann, bo, television)
    for page in pages:
        expect(page.locator(".towns-5 .town")).to_have_count(5)
        page.evaluate(NOTE_THE_FIRST_FLIGHT)
    button(ann, "Start, with two cunning bots Three towns against a bot").click()
    bo.wait_for_selector(ASKED)
    expect(bo.locator(".town-3.yours")).to_be_visible()
    for page in pages:
        expect(page.locator(".towns-3 .town .hand")).to_have_count(3)
        expect(page.locator(".town")).to_have_count(3)
        assert page.evaluate("window.dealtTo") == {"towns": 3, "hands": 0}


def test_talk_goes_out_as_the_town_that_is_asked_or_chosen(visit):
    ann = open_table(visit(), seat=1, options={"towns": 3})
    take_town_too(ann)
    bo = sit(visit(ann.url), "Bo", "Town 2")
    button(ann, "Start, with").click()
    ann.wait_for_selector(ASKED)
    expect(say(ann, "One")).to_have_text("Ann (Town 1)")
    nominate(ann, "Bo")
    expect(ann.locator("[data-prompt] h2")).to_contain_text("Ann (Town 3):")
    expect(say(ann, "Two")).to_have_text("Ann (Town 3)")
    ann.get_by_role("radiogroup", name="Speak as").get_by_label("Town 1").check()
    say(bo, "Well?")
    expect(ann.locator(".talk")).to_contain_text("Well?")
    expect(say(ann, "Three")).to_have_text("Ann (Town 1)")
    expect(bo.get_by_role("radiogroup", name="Speak as")).to_be_hidden()


def test_a_long_remark_is_cut_short_at_its_seat_and_whole_in_the_talk(visit):
    ann = open_table(visit(phone=True), seat=1, options={"towns": 3})
    bo = sit(visit(ann.url), "Bo", "Town 2")
    button(ann, "Start, with").click()
    bo.wait_for_selector(ASKED)
    words = "Send me every love witch that you have, and ask for nothing back. " * 3
    say(bo, words)
    expect(ann.locator(".town-2 .quote")).to_have_text(f"{words[:57]}...")
    button(ann, "Talk").click()
    expect(ann.locator(".remark", has_text=words.strip())).to_be_visible()


def test_a_latecomer_is_told_of_the_bots_and_gets_a_seat_that_is_freed(visit):
    ann, _ = two_towns(visit)
    cy = live(visit(ann.url))
    bot = ann.locator(".town-3 h2").inner_text()
    expect(cy.locator("#prompt-panel")).to_contain_text(
        f"bots play the Hunter and {bot}. To join in, ask"
    )
    expect(cy.locator("#prompt-panel")).not_to_contain_text("Every seat is taken")
    show_tab(ann, "Table")
    button(ann, f"Free {bot}'s seat").click()
    sit(cy, "Cy", "Town 3")


def test_one_button_frees_all_of_a_leavers_seats_and_their_words_stay_theirs(visit):
    ann = open_table(visit(), seat=1, options={"towns": 3})
    bo = sit(visit(ann.url), "Bo", "Town 2")
    take_town_too(bo)
    button(ann, "Start, with").click()
    bo.wait_for_selector(ASKED)
    expect(say(bo, "Farewell")).to_have_text("Bo (Town 2)")
    bo.close()
    show_tab(ann, "Table")
    expect(button(ann, "Free Bo")).to_have_text(["Free Bo's two seats"])
    button(ann, "Free Bo").click()
    cy = sit(visit(ann.url), "Cy", "Town 2")
    expect(cy.locator(".town-3.free")).to_be_visible()
    expect(cy.locator(".town-2 .quote")).to_have_count(0)
    expect(say(cy, "Hello.")).to_have_text("You")
    expect(cy.locator(".remark", has_text="Farewell").locator("small")).to_have_text("Bo (Town 2)")


def test_a_finished_game_is_offered_as_text_for_both_kinds_of_forum(visit, http):
    finish([ann := Person(http).open(seat=1, start=True, options={"towns": 3})], random.Random(1))
    page = live(visit(f"/t/{ann.code}#key={ann.key}", phone=True))
    expect(page.locator("#rematch")).to_be_visible()
    page.get_by_text("Save or share this game").click()
    for name, form in (("a forum", "markdown"), ("BoardGameGeek", "bgg")):
        address = page.get_by_role("link", name=f"As text for {name}").get_attribute("href")
        assert http.get(address).text == ann.get(f"/text?as={form}").raise_for_status().text
    assert not spills_sideways(page)


def test_a_remark_that_is_sent_again_by_hand_is_made_once(visit):
    ann, _ = two_towns(visit)
    ann.route("**/actions", lambda route: (route.fetch(), route.fulfill(status=500)), times=1)
    say(ann, "Love to me")
    expect(ann.locator("#say-text")).to_have_value("Love to me")
    ann.locator("#say-text").press("Enter")
    say(ann, "Please")
    expect(ann.locator(".remark", has_text="Please")).to_have_count(1)
    expect(ann.locator(".remark", has_text="Love to me")).to_have_count(1)
    say(ann, "Love to me")
    expect(ann.locator(".remark", has_text="Love to me")).to_have_count(2)
