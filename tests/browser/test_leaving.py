"""Downloads and Back, neither of which may cost the reader the page."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import witchtable
from tests.support.pages import button, live, open_table, show_tab

EXAMPLE = Path(witchtable.__file__).parent / "games/shroud/web/static/example.json"


def story(visit):
    page = visit()
    page.get_by_label("Open a story from its file").set_input_files(EXAMPLE)
    return live(page)


def read_from(page, place):
    page.evaluate(
        """(place) => new Promise((done) => {
            scrollTo(0, place);
            requestAnimationFrame(() => done());
        })""",
        place,
    )


def scroll_of(page):
    return page.evaluate("new Promise((tell) => requestAnimationFrame(() => tell(scrollY)))")


def test_a_download_that_fails_says_why_and_leaves_the_page(visit):
    page = open_table(visit(), game="shroud", start=True)
    show_tab(page, "Manage")
    page.route("**/export?*", lambda route: route.fulfill(status=429, json={"error": "Not now."}))
    button(page, "Lonelog").click()
    expect(page.locator("#toasts")).to_have_text("Not now.")
    page.route("**/record", lambda route: route.abort())
    page.get_by_role("link", name="The whole story as one file").click()
    expect(page.locator("#toasts")).to_contain_text("cannot be reached")
    expect(page.locator("#composer")).to_be_visible()


def test_a_download_is_named_in_any_script(visit):
    page = open_table(visit(), game="shroud", start=True, title="魔女")
    show_tab(page, "Manage")
    with page.expect_download() as download:
        button(page, "Markdown").click()
    assert download.value.suggested_filename == "魔女.md"


@pytest.mark.server_only("a device offers no API")
def test_a_link_to_the_api_that_is_no_file_is_followed(visit):
    page = visit()
    page.get_by_role("link", name="API", exact=True).click()
    page.wait_for_url("**/api/openapi.json")


def test_back_finds_the_place_in_a_story_and_a_reload_finds_its_end(visit):
    page = story(visit)
    end = scroll_of(page)
    read_from(page, 300)
    page.locator(".brand").dispatch_event("click")
    page.wait_for_selector(".home")
    page.go_back()
    assert scroll_of(live(page)) == 300
    page.reload()
    assert scroll_of(live(page)) > end / 2 > 300


@pytest.mark.parametrize("which", [0, -1], ids=["latest", "first"])
def test_back_undoes_a_jump_within_a_story(visit, which):
    page = story(visit)
    link = page.locator(".scenes a").nth(which)
    heading = page.locator(f"#{link.get_attribute('href').split('#')[1]}")
    read_from(page, 1_500)
    expect(heading).not_to_be_in_viewport()
    link.dispatch_event("click")
    scene = scroll_of(page)
    assert 0 <= heading.evaluate("(it) => it.getBoundingClientRect().top") < 150
    expect(page.locator("h2.scene").nth(-1 - which)).to_be_in_viewport(ratio=1)
    assert scene > 1_500 if which == 0 else 0 < scene < 1_000
    read_from(page, 0)
    page.go_back()
    assert scroll_of(page) == 1_500
    link.dispatch_event("click")
    assert scroll_of(page) == scene
