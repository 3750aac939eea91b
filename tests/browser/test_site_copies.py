"""Reopening shows a copy of the page, which takes typing and taps before Python has started."""

import threading

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    ASKED,
    button,
    live,
    nominate,
    open_table,
    write,
)
from tests.support.server import until
from tests.support.site import FileHost
from tests.support.story_page import composer, paragraphs, prose, status, tap

# While the flag is set, the page holds back its call to start Python.
HOLD_PYTHON = """{
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ports) {
        if (message.name !== "start" || !localStorage.held) return post.call(this, message, ports);
        window.startPython = () => post.call(this, message, ports);
    };
}"""
FIRST_VISITS_PAGE = """window === top && document.addEventListener("readystatechange",
    () => document.body.append(document.createElement("main")), { once: true })"""
COPIES = """async () => {
    const name = (await caches.keys()).find((each) => each.startsWith("copies of"));
    const cache = name && (await caches.open(name));
    const read = async ({ url }) => [url, (await (await cache.match(url))?.text()) ?? ""];
    return Object.fromEntries(await Promise.all(((await cache?.keys()) ?? []).map(read)));
}"""
IS_CURRENT = """async (url) => {
    const files = performance.getEntriesByType("resource").map(({ name }) => name);
    const { copyOf } = await import(files.find((name) => name.endsWith("/copies.js")));
    return (await copyOf(url)) ?? null;
}"""


@pytest.fixture
def page(new_device):
    page = new_device()
    page.tab.context.add_init_script(HOLD_PYTHON)
    return page


def copy_of(page, url):
    return page.tab.evaluate(IS_CURRENT, url)


def copied(page, url, words=""):
    until(lambda: (copy := copy_of(page, url)) and words in copy)


def own_moves(page):
    """Once there is a choice to make, since a page makes an only move by itself."""
    page.wait_for_selector(ASKED)
    return page.api("")[1]["sights"][0]["turn"]


def reopen_without_python(page, url):
    page.tab.evaluate("localStorage.held = 1")
    page.tab.goto("about:blank")
    page.tab.goto(url)
    page.tab.wait_for_function("() => Boolean(window.startPython)")


def start_python(page):
    page.tab.evaluate("delete localStorage.held, startPython()")
    live(page)


def test_a_story_is_read_and_written_before_python_and_nothing_deleted_is_shown(page):
    story, home = page.start_story().url, f"{page.root}/"
    write(page, "Nightshade.")
    write(page, "Wolfsbane.")
    tap(page, "Wolfsbane.")
    page.keyboard.press("Control+a")
    page.keyboard.press("Backspace")
    composer(page).click()
    until(lambda: paragraphs(page) == ["Nightshade.", ""] or paragraphs(page) == ["Nightshade."])
    copied(page, story, "Nightshade.")
    copied(page, home, story.rpartition("/t/")[2])
    assert "Wolfsbane" not in str(page.tab.evaluate(COPIES))
    assert "<title>Witchtable</title>" in copy_of(page, story)

    reopen_without_python(page, home)
    page.locator(".my-tables a").click()
    expect(prose(page)).to_have_text(["Nightshade."])
    composer(page).click()
    page.keyboard.type("Thyme.")
    expect(status(page)).not_to_contain_text("Saved")
    reopen_without_python(page, story)  # and it is closed again before Python has started
    expect(page.get_by_text("Thyme.")).to_be_visible()
    start_python(page)
    until(lambda: [each for each in paragraphs(page) if each] == ["Nightshade.", "Thyme."])
    copied(page, story, "Thyme.")

    page.goto("/").get_by_role("button", name="Delete:").click()
    page.wait_for_selector("#just-deleted")
    until(lambda: list(page.tab.evaluate(COPIES)) == [home])
    copied(page, home)
    assert story.rpartition("/t/")[2] not in copy_of(page, home)

    reopen_without_python(page, home)
    button(page, "Switch between dark and light").click()
    expect(page.locator("#deleted")).to_be_hidden()
    page.tab.evaluate("delete localStorage.held, startPython()")
    expect(page.locator("#deleted")).to_be_visible()


def test_the_first_visits_page_gives_way_to_the_copy_if_it_is_shown_again(page):
    home = f"{page.start_story().root}/"
    copied(page, home, "my-tables")
    page.tab.add_init_script(FIRST_VISITS_PAGE)
    reopen_without_python(page, home)
    expect(page.tab.frame_locator("iframe").locator(".my-tables li")).to_have_count(1)


def test_a_tap_on_a_copy_is_made_once_and_never_for_another_prompt(page):
    page.install()
    table = open_table(page, game="covens", seat=1, start=True, bots="random").url
    assert own_moves(page) == 0  # the bots vote only after a person has
    copied(page, table)

    reopen_without_python(page, table)
    nominate(page, "You")
    expect(page.tab.locator("#waiting")).to_be_visible()
    key, kept = until(lambda: page.tab.evaluate(_WAITING_TAP))
    page.tab.evaluate("delete localStorage.held")
    live(page.reload())
    assert (sent := own_moves(page)) > 0
    assert page.tab.evaluate(_WAITING_TAP) is None

    stale = kept.replace('\\"id\\":\\"', '\\"id\\":\\"another')
    assert stale != kept
    page.tab.evaluate("([key, tap]) => (localStorage[key] = tap)", [key, stale])
    live(page.reload())
    assert own_moves(page) == sent

    position = page.api("")[1]["position"]
    copied(page, table, f'data-position="{position}"')  # where a recap starts
    page.goto("/rulings")
    assert page.evaluate(_SLOW_DOWN, table.replace("/t/", "/api/tables/")) == 200
    assert copy_of(page, table) is None

    shared = open_table(page.goto("/"), game="covens", sharing={"1": "Ann", "2": "Bo"}).url
    nominate(page, "Ann")
    copied(page, f"{page.root}/", shared.rpartition("/t/")[2])
    assert shared not in page.tab.evaluate(COPIES)


_WAITING_TAP = "Object.entries(localStorage).find(([key]) => key.endsWith('waiting tap')) ?? null"
_SLOW_DOWN = """async (api) => {
    const body = JSON.stringify({ do: "configure", pace: "easy" });
    return (await fetch(`${api}/actions`, { method: "POST", body })).status;
}"""


def test_on_a_first_visit_the_forms_and_rules_work_while_python_arrives(new_device, site):
    flowing, sent = threading.Event(), threading.local()

    def pace(_):
        sent.pieces = getattr(sent, "pieces", 0) + 1
        if sent.pieces > 60:  # a megabyte, which only Python's files are
            flowing.wait(120)

    with FileHost(site, pace) as slow:
        page = new_device()
        page.tab.goto(f"{slow.url}/")
        page.tab.get_by_role("link", name="Begin a story").click()
        button(page, "Roll a witch and begin").click()
        expect(page.locator("[data-working]")).to_have_text("Roll a witch and begin")
        expect(page.tab.locator("#waiting")).to_contain_text("Your choice will open")
        flowing.set()
        expect(composer(live(page))).to_be_visible()
