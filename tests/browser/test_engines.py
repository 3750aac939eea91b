"""Both games in Firefox and WebKit, and the ways in which those differ from Chromium."""

import random

import pytest
from playwright.sync_api import expect
from selenium.webdriver import Keys

import witchtable
from tests.support.pages import ASKED, open_table

PROSE = "The frost came early, and the well sang."
CHANGED = PROSE.replace("well", "old well")
LINE = "#writing-line [role=textbox]"
NOTE_DROPS = """window.drops = [];
    const note = () => document.body.dataset.live === "off" && window.drops.push("off");
    new MutationObserver(note).observe(document.body, { attributeFilter: ["data-live"] });"""


def write(visitor, text):
    visitor.click(LINE)
    visitor.type(text + Keys.ENTER)
    visitor.find("#journal .prose", text)


@pytest.mark.parametrize(("role", "width"), [("a town", 1366), ("the Hunter", 500)])
def test_a_game_of_covens_plays_to_its_end(visitor, role, width):
    visitor.driver.set_window_size(width, 860)
    visitor.press(f"Play as {role}")
    visitor.live().find(ASKED)
    if is_narrow := visitor.shown("#menu"):
        visitor.click("#menu")
    visitor.click("[role=tab]", "Table")
    visitor.press("Instant")
    visitor.find("[aria-pressed=true]", "Instant")
    if is_narrow:
        visitor.press("Back to the table")
    visitor.play_covens_out(random.Random(1))
    visitor.click("summary", "Save or share")
    assert witchtable.load(visitor.download("Download the record")).over
    assert visitor.faults == []


def test_a_story_is_written_linked_changed_rolled_reloaded_and_exported(visitor):
    visitor.begin_story()
    write(visitor, PROSE)
    visitor.type("Then [[Mab")
    visitor.click(".names button", "New character")
    visitor.type(" came." + Keys.ENTER)
    visitor.find("#journal .prose .name", "Mab")
    visitor.tap_before("#journal .prose p", "well")
    visitor.type("old ")
    visitor.type(Keys.ESCAPE)
    visitor.find("#journal .prose", CHANGED)
    visitor.click("#open-roll")
    visitor.click("#throw")
    result = visitor.until(lambda: visitor.find("#journal summary:has(.die)").text)  # once it lands
    visitor.click(LINE)
    visitor.type("Half a sent")
    assert visitor.faults == []

    visitor.reload().live()
    assert visitor.find("#journal summary:has(.die)").text == result
    visitor.find("#journal .prose", "Half a sent")
    assert [each.text for each in visitor.shown(".prose")] == [
        CHANGED,
        "Then Mab came.",
        "Half a sent",
    ]
    visitor.click("[role=tab]", "Manage")
    export = visitor.download("Markdown")
    assert export.suffix == ".md"
    assert CHANGED in export.read_text("utf-8")
    assert visitor.faults == []


def test_no_download_drops_the_socket(visitor):
    visitor.begin_story()
    visitor.run(NOTE_DROPS)
    visitor.click("[role=tab]", "Manage")
    visitor.download("Lonelog")
    visitor.download("The whole story as one file")
    visitor.press("End the story")
    assert visitor.download("Keep it as a page").suffix == ".html"
    visitor.press("Take it up again")
    visitor.find("#open-roll")  # which only a socket can have brought
    assert visitor.run("return window.drops") == []


def test_back_shows_the_home_page_as_it_now_is(visitor):
    visitor.press("Play as a town")
    visitor.live().driver.back()
    assert "Curses & Covens" in visitor.find(".my-tables li").text


def test_back_returns_to_the_place_in_a_story_which_is_live_again(visitor):
    visitor.driver.set_window_size(1366, 500)
    visitor.begin_story()
    write(visitor, PROSE)
    # The editor shows its caret only in the next frame, which would undo an earlier scroll.
    visitor.run(
        """const drawn = () => new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
        drawn().then(() => scrollTo(0, 120)).then(drawn)
            .then(() => document.querySelector(".brand").click());"""
    )
    visitor.arrive(".home").driver.back()
    visitor.live().until(lambda: visitor.run("return scrollY") == 120, "The place was lost")
    visitor.press("Next scene")
    visitor.find("#journal .scene", "Scene 2")
    assert visitor.faults == []


def test_the_storys_lesson_needs_nothing_that_an_old_safari_lacks(visit):
    page = visit()
    page.add_init_script("delete Element.prototype.checkVisibility")
    open_table(page, game="shroud", lesson="story")
    lit = page.locator("[data-prompt]:not([aria-busy]) .taught")
    # To light a form's button, the coach asks if it shows.
    while not (control := lit.element_handle()).get_attribute("data-by"):
        control.click()
        page.wait_for_function("(it) => !it.isConnected || !it.matches('.taught')", arg=control)
    expect(lit).to_be_visible()


KEEP_SAVING = """const { static: files } = document.documentElement.dataset;
    import(`${files}/api.js`).then(async ({ act }) => {
        for (let id = 0; id < 50; id++) {
            await act({ do: "paragraph", id: `rain-${id}`, seat: 0, text: "Rain." });
        }
    });"""


def test_a_story_that_is_left_for_another_site_and_opened_again_can_be_saved(visitor):
    visitor.begin_story()
    write(visitor, PROSE)
    story = visitor.driver.current_url
    visitor.run(KEEP_SAVING)
    visitor.driver.get("about:blank")
    visitor.go(story.removeprefix(visitor.base_url)).live().press("Next scene")
    visitor.find("#journal .scene", "Scene 2")
