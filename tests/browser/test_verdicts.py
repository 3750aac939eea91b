"""Dice and cards in the journal, as they fall and once the story has moved on."""

from playwright.sync_api import expect

from tests.support.pages import button, live, resize, serious_findings, spills_sideways
from tests.support.shroud import in_scene
from tests.support.story_page import open_story

NOTE_FALLS = """() => {
    window.falls = [];
    document.addEventListener("animationstart", ({ animationName }) => falls.push(animationName));
}"""
WANT = "To read the harbour book unseen, before Agathe comes back up the stairs"


def with_the_card_to_come():
    """Its file opens with real dice, since it stops before a draw."""
    nell = in_scene()
    nell.reach(skill=True, want="To read the book")
    nell.throw(4, 3)
    return nell


def turn_up_the_fox(page):
    page.evaluate(NOTE_FALLS)
    page.get_by_label("What came up").fill("fox")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_have_text("Barely")


def test_a_verdict_falls_once_is_heard_and_lies_still_after_a_reload(visit):
    page = open_story(visit(phone=True), with_the_card_to_come().game)
    turn_up_the_fox(page)
    page.wait_for_function("() => ['tumble', 'turn-up', 'stamp'].every((it) => falls.includes(it))")
    heard = page.locator("#announcer p", has_text="Barely")
    expect(heard).to_have_count(1)
    expect(heard).to_contain_text("What is the way round that nobody has tried?")
    page.wait_for_timeout(1_500)
    page.locator(".latest").get_by_role("button", name="Someone new?").click()
    page.get_by_role("dialog").get_by_label("Name", exact=True).fill("Mab")
    button(page.get_by_role("dialog"), "Save").click()
    expect(page.locator(".latest .recall")).to_contain_text("Fox is the card of Mab.")
    expect(page.locator(".falling")).to_have_count(0)
    page.reload()
    expect(live(page).locator(".verdict")).to_have_text("Barely")
    expect(page.locator(".falling")).to_have_count(0)


def test_with_reduced_motion_a_verdict_is_simply_there_and_leaves_room_to_write(visit):
    page = open_story(visit(phone=True, reduced_motion="reduce"), with_the_card_to_come().game)
    turn_up_the_fox(page)
    assert page.evaluate("[falls, document.getAnimations()]") == [[], []]
    assert page.locator(".latest").bounding_box()["height"] <= 180  # of 230 above a keyboard
    expect(page.locator(".result")).to_be_hidden()
    page.locator(".verdict").click()
    expect(page.get_by_text("With +1, that makes 8")).to_be_visible()
    assert (serious_findings(page), spills_sideways(page)) == ([], False)


def test_an_earlier_roll_is_quiet_but_whole_and_only_the_latest_card_can_be_redrawn(visit):
    nell = in_scene()
    nell.roll(4, 5, "DJ", want=WANT)
    nell.ask("D10 reversed")
    page = open_story(visit(phone=True, reduced_motion="reduce"), nell.game)
    line, dialog = page.locator(".gist").last, page.get_by_role("dialog")
    expect(line).to_have_text(f"{WANT} Barely: Cunning")
    assert line.evaluate("(it) => parseFloat(getComputedStyle(it).fontSize)") >= 15
    assert line.evaluate("(it) => it.lastElementChild.scrollWidth <= it.clientWidth")
    line.click()
    button(page.locator("#journal"), "Fox").click()
    expect(dialog.get_by_text("Reversed: Cynicism")).to_be_visible()
    expect(dialog.get_by_role("button", name="Redraw")).to_have_count(0)
    page.keyboard.press("Escape")
    button(page.locator("#journal"), "Serpent reversed").click()
    expect(dialog.locator("li:visible").nth(2)).to_have_text("Who has already sold you?")
    button(dialog, "Redraw").click()
    expect(page.locator(".falling [data-card]:not([data-card=D10])")).to_be_visible()


def test_above_a_keyboard_a_verdict_its_cost_and_the_line_being_written_are_all_in_view(visit):
    nell = in_scene()
    nell.reach(skill=True, fuel=1, want="To read the book")
    nell.throw(4, 3)
    page = open_story(visit(phone=True), nell.game)
    resize(page, {"width": 360, "height": 330})
    turn_up_the_fox(page)
    expect(page.get_by_label("Write what happens")).to_be_focused()
    page.keyboard.type("She reads it.")  # while the dice still fall
    expect(page.get_by_label("Write what happens")).to_have_text("She reads it.")
    page.wait_for_function("""() => {
        const box = (selector) => document.querySelector(selector).getBoundingClientRect();
        return box(".drawn").top >= box(".witch-strip").bottom
            && box("#writing-line").bottom <= box("#bar").top;
    }""")
