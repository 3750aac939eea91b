import random
import re

from playwright.sync_api import expect

from tests.support.covens import play
from tests.support.layout import layout_faults
from tests.support.pages import (
    ASKED,
    button,
    live,
    open_table,
    play_on,
    play_out,
    resize,
    serious_findings,
    show_tab,
    spills_sideways,
)
from tests.support.positions import at_travel

ANALYSIS_MS = 300_000  # its worker gives way to every other test


def test_an_upload_can_be_stepped_through_at_once_then_studied_and_shared(visit, records):
    page = visit(phone=True, color_scheme="light")
    page.route("**/findings?*", lambda route: route.fulfill(status=503, json={"error": "Busy."}))
    page.get_by_label("Review a game from its file").set_input_files(records / "covens-coven.json")
    expect(page.locator("#working")).to_have_text("Busy.")
    button(page, "Last step").tap()
    expect(page.locator("#told")).to_contain_text("The coven is whole.")
    page.unroute("**/findings?*")
    button(page, "Try again").tap()
    page.get_by_role("slider").tap(timeout=ANALYSIS_MS)
    expect(page.locator("#told")).not_to_contain_text("The coven is whole.")
    expect(page.locator("#told-all")).to_contain_text("The towns began")
    page.get_by_label("The Hunter's side").tap()
    expect(page.locator("#chart-title")).to_contain_text("The Hunter's chance to win")
    for name in ("First step", "Step on", "First big moment", "Next big moment", "Why?"):
        button(page, name).tap()
    expect(page.locator(".points li").nth(1)).to_be_in_viewport(ratio=1)
    expect(page.locator(".points li").nth(1)).to_be_focused()
    show_tab(page, "Steps")
    button(page, "The Hunter hunts Town 2.").first.tap()
    expect(page.locator(".odds .hunted th")).to_have_text("Town 2")
    expect(page.locator(".board .backs")).to_have_count(0)
    assert (serious_findings(page), spills_sideways(page)) == ([], False)

    page.get_by_label("Whose eyes").select_option("0")
    expect(page.locator("#told")).to_contain_text("The Hunter hunts Town 2.")
    expect(page.locator(".board .backs")).to_have_count(4)
    button(page, "Link to this moment").tap()
    friend = visit(page.locator("#moment-link").input_value(), color_scheme="dark")
    expect(friend.locator(".odds .hunted th")).to_have_text("Town 2")
    expect(friend.get_by_label("The Hunter's side")).to_be_checked()
    assert friend.locator(".board").inner_html() == page.locator(".board").inner_html()
    assert serious_findings(friend) == []


def test_a_finished_game_is_reviewed_and_played_on_by_keyboard(visit):
    page = open_table(visit(reduced_motion="reduce"), seat=1, start=True, bots="random")
    play_out([page], random.Random(1))
    old = page.url
    page.get_by_role("link", name="Review the game").press("Enter")
    slider = page.get_by_role("slider")
    expect(slider).to_have_attribute("aria-valuenow", "1", timeout=ANALYSIS_MS)
    expect(page.locator("#told-all")).to_contain_text("You began")
    for key in ("End", "Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(slider).to_have_attribute("aria-valuenow", "2")
    expect(page.locator("#step-2")).to_have_attribute("aria-current", "step")
    page.keyboard.press("End")
    expect(button(page, "Step on")).to_be_disabled()
    show_tab(page, "Steps")
    expect(page.locator(".step-list [aria-current]")).to_be_in_viewport()
    page.locator("#step-3").press("Enter")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#step-2")).to_be_focused()
    button(page, "Play on from here").press("Enter")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r"/t/\w+$"))
    assert page.url != old
    expect(live(page).locator(".seat.yours")).to_contain_text("the Hunter")
    page.wait_for_selector(ASKED)
    page.get_by_role("link", name="Witchtable: home").click()
    expect(page.locator("a[aria-label^=Review]")).to_have_count(1)


def test_a_loser_sees_one_thing_to_do_differently_and_is_you_through_any_eyes(visit):
    game = at_travel(["folk folk", "nature crystal", "love love"], "folk folk love", 1)
    play(game, "1 swap folk", "2 swap crystal", "3 ask 1", "1 answer folk")
    play(game, "0 hunt 1", "reveal folk", "0 rehome 2", "0 hunt 1", "reveal folk")
    page = play_on(visit(phone=True), game, seat=0)
    resize(page, {"width": 360, "height": 640})
    play_out([page], random.Random(1))
    first, _, third = page.locator("#board .town h2").all_inner_texts()
    page.get_by_role("link", name="Review the game").tap()
    takeaway = page.locator(".takeaway")
    better = f"you chose to hunt {first}. It was better to hunt {third}."
    expect(takeaway).to_contain_text(better, timeout=ANALYSIS_MS)
    expect(takeaway).to_be_in_viewport(ratio=1)
    button(page, "Show me").tap()
    expect(page.locator("#told")).to_contain_text(
        re.compile(rf"You hunt {first}\..*Better: Hunt {third}\.", re.DOTALL)
    )
    expect(page.locator(".town.lit")).to_be_in_viewport(ratio=1)
    expect(page.locator(".chip")).to_have_count(3)
    page.get_by_label("Whose eyes").select_option(label=f"{third}'s eyes")
    page.get_by_label("The towns' side").tap()
    expect(page.locator("#told-all")).to_contain_text(re.compile("The towns began.*your choices"))
    expect(page.locator(".board .backs")).to_have_count(2)
    expect(page.locator(".town-3 .open-hand")).to_contain_text("Love")
    expect(page.locator(".chip")).to_have_count(0)
    expect(page.locator("#told")).to_contain_text(f"You hunt {first}.")
    expect(page.locator(".seat.yours")).to_have_attribute("data-spot", "0")
    expect(takeaway).to_contain_text(better)
    assert serious_findings(page) == []
    for width, height in ((360, 640), (768, 1024), (1024, 768), (1366, 768)):
        resize(page, {"width": width, "height": height})
        # Each by itself, since on a phone the others scroll beneath `.now`.
        for part in (".takeaway", "#board", ".now", ".chart", ".tools", ".side"):
            assert layout_faults(page, part) == [], (width, part)
        assert not spills_sideways(page)
