"""The form for a new game of Covens, and a game that a contributor has added."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, live, serious_findings, spills_sideways
from tests.support.recipe import Copy
from tests.support.server import RunningServer


def test_the_contributors_example_game_is_played_on_its_page(tmp_path, database, browser):
    copy = Copy(tmp_path / "copy")
    with RunningServer(database, env=copy.env) as server, browser.new_context() as context:
        page = context.new_page()
        page.goto(server.url)
        page.get_by_role("button", name="Light the candles").click()
        page.get_by_role("button", name="Play Witch 2").click()
        for left in (2, 1, 0):
            page.get_by_role("button", name="Snuff a candle?").click(delay=50)
            expect(page.get_by_text(f"Candles burning: {left}")).to_be_visible()
        assert "Traceback" not in server.log


def table_of(page):
    return live(page).evaluate("fetch(document.body.dataset.api).then((it) => it.json())")


@pytest.mark.parametrize("company", ["Only me", "Friends", "Several of us"])
def test_the_form_fits_a_phone_with_its_one_start_button(visit, company):
    page = visit("/new/covens", phone=True)
    page.set_viewport_size({"width": 360, "height": 640})
    page.get_by_role("radio", name=company).check()
    page.get_by_role("radio", name="5").check()
    page.evaluate("document.fonts.ready")
    assert page.evaluate("document.documentElement.scrollHeight") <= 640
    expect(page.locator(".starting button:visible")).to_have_count(1)
    assert (serious_findings(page), spills_sideways(page)) == ([], False)


def test_the_fold_says_what_is_unusual_and_the_table_gets_just_that(visit):
    page = visit("/new/covens")
    fold, unusual = page.get_by_text("More options"), page.locator("#unusual")
    expect(unusual).to_contain_text("The usual")
    fold.click()
    for name in ("Charms only", "Hidden", "Instant"):
        page.get_by_role("radio", name=name).check()
    page.get_by_role("group", name="Rituals").get_by_label("3").check()
    page.get_by_label("Time for each move").select_option("3600")
    fold.click()
    untimed = "Spells: charms only · 3 Rituals · History: hidden · Pace: instant"
    expect(unusual).to_have_text(f"{untimed} · 1 hour a move")
    page.get_by_role("radio", name="Several of us").check()  # who have no timer
    expect(unusual).to_have_text(untimed)

    page.get_by_role("radio", name="Only me").check()
    page.get_by_role("radio", name="The Hunter").check()
    button(page, "Start now").click()
    table = table_of(page)
    (sight,), settings = table["sights"], table["settings"]
    assert (sight["seat"], settings["bots"]) == (0, "steady")
    assert sight["view"]["options"] == {"towns": 4, "rituals": 3, "spells": "charms"}
    assert [settings[key] for key in ("pace", "timer", "hide_history")] == ["instant", 3600, True]

    page.goto(page.url.split("/t/")[0] + "/new/covens")
    expect(unusual).to_have_text("Spells: charms only")  # the one choice that is remembered


@pytest.mark.server_only("it invites friends")
def test_with_friends_asks_for_a_name_and_waits_for_them(visit):
    page = visit()
    page.get_by_role("link", name="Play with friends").click()
    button(page, "Open the table").click()
    expect(page.get_by_label("Your name", exact=True)).to_be_focused()
    page.keyboard.type("Ann\n")
    expect(button(live(page), "Start, with")).to_contain_text("Three towns")
    assert (table := table_of(page))["settings"]["towns_follow"]
    assert table["options"]["towns"] == 5


@pytest.mark.server_only("it invites friends")
def test_the_towns_follow_only_with_friends_and_only_until_a_number_is_picked(visit):
    page = visit("/new/covens")
    towns = page.get_by_role("group", name="Towns").locator("label:has(:checked)")
    for company, shown in (("Friends", "As many as come"), ("Several of us", "4")):
        page.get_by_role("radio", name=company).check()
        expect(towns).to_have_text(shown)
    page.get_by_role("radio", name="5").check()
    page.get_by_role("radio", name="Friends").check()
    page.get_by_label("Your name", exact=True).fill("Ann")
    button(page, "Open the table").click()
    expect(button(live(page), "Start, with")).to_contain_text("Five towns")
