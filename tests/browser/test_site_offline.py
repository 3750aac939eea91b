"""Getting the static site onto a device, playing with its host gone, and taking a new release."""

import random
import shutil
import subprocess
import sys
import threading

import pytest
from playwright.sync_api import expect

import witchtable
from tests.support.pages import (
    ASKED,
    button,
    downloaded,
    live,
    open_table,
    play_out,
    serious_findings,
    show_tab,
    write,
)
from tests.support.server import ROOT, until
from tests.support.site import BASE, FileHost

UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    while (registration.installing) await new Promise((wake) => setTimeout(wake, 50));
    return Boolean(registration.waiting);
}"""


def go_home(page):
    page.get_by_role("link", name="Witchtable: home").click()
    page.wait_for_selector(".home")


def test_both_games_are_played_to_their_ends_with_the_host_stopped(new_device, host):
    page, asked = new_device(), []
    page.context.on("request", lambda request: asked.append(request.url))
    page.install()
    host.stop()

    open_table(page.reload(), seat=1, start=True, bots="cunning")
    play_out([page], random.Random(1))
    assert page.locator(".remark.plan").count()  # the bots have talked
    page.get_by_text("Save or share this game").click()
    record = downloaded(page, page.get_by_role("link", name="Download the record"))
    assert witchtable.load(record).over

    open_table(page, game="shroud", start=True)
    button(page, "Open a scene").click()
    write(page, "The frost came early.")
    page.locator("#open-side").click()
    show_tab(page, "More")
    button(page, "End the story").click()
    page.wait_for_selector("#ending-title")
    keepsake = downloaded(live(page.reload()), page.get_by_text("Keep it as a page").first)
    assert "The frost came early." in keepsake.read_text("utf-8")
    assert [url for url in asked if not url.startswith((host.url, "blob:", "data:"))] == []


def test_a_story_fetches_no_bots_and_a_card_game_waits_for_them(new_device, host, site):
    page = new_device().start_story()
    write(page, "Rain.")
    go_home(page)
    expect(page.get_by_text("The bots are not on this device yet")).to_be_visible()
    assert [path for path in host.asked if "bots." in path or not path.startswith(BASE)] == []

    host.stop()
    page.get_by_role("radio", name="Cunning").check()
    button(page, "Play as a town").click()
    expect(page.tab.get_by_text("Your game waits for them")).to_be_visible()
    # The app asks for them too, and its failure must not count against the next try.
    assert page.tab.evaluate("fetch('python/bots.bundle').then(() => false, () => true)")
    with FileHost(site, port=host.port):
        button(page.tab, "Try again").click()
        page.wait_for_selector(ASKED)
    expect(page.tab.locator("#waiting")).to_be_hidden()
    go_home(page)
    expect(page.locator("#bots-to-fetch")).to_be_hidden()


def test_a_tap_on_a_first_visit_waits_with_progress_and_then_opens_its_game(new_device, site):
    flowing = threading.Event()

    def pace(_):
        if "bots." in slow.asked[-1]:
            flowing.wait(60)

    with FileHost(site, pace) as slow:
        page = new_device()
        page.tab.goto(f"{slow.url}/")
        button(page.tab, "Play as a town").click()
        expect(page.tab.locator("#waiting")).to_contain_text(" MB")
        assert 0 <= page.tab.locator("progress").evaluate("(bar) => bar.position") < 1
        flowing.set()
        page.wait_for_selector(ASKED)
        assert page.tab.url.startswith(f"{slow.url}/t/")
        assert page.title().startswith("Your move")
        assert serious_findings(page.tab) == []


def test_a_download_that_was_cut_short_says_so_and_goes_on_from_there(new_device, host, tmp_path):
    whole, host.folder = host.folder, shutil.copytree(host.folder, tmp_path / "site")
    (bundle,) = host.folder.glob("python/app.*")
    bundle.write_bytes(bundle.read_bytes()[:100_000])
    page = new_device()
    page.tab.goto(f"{host.url}/")
    expect(page.tab.get_by_text("could not be fetched whole")).to_be_visible()
    host.folder = whole
    button(page.tab, "Try again").click()
    page.wait_for_selector(".home")
    assert sum("pyodide.asm.wasm" in path for path in host.asked) == 1


def test_a_link_to_any_page_works_on_a_first_visit(new_device, host):
    page = new_device()
    page.tab.goto(f"{host.url}/rulings#ritual-count")
    expect(page.locator("#ritual-count")).to_be_in_viewport()
    assert page.url == f"{host.url}/rulings#ritual-count"


def test_a_browser_that_cannot_run_it_is_told_what_it_needs(new_device, host):
    page = new_device().tab
    page.add_init_script("delete window.WebAssembly")
    page.goto(f"{host.url}/")
    expect(page.get_by_text("a recent browser, with WebAssembly")).to_be_in_viewport()
    expect(page.locator("#waiting")).to_be_hidden()


@pytest.fixture
def stories_only(site, tmp_path):
    out = tmp_path / "stories"
    command = [sys.executable, "-m", "sitebuild", "--games", "shroud", "--out", out]
    subprocess.run(command, cwd=ROOT, check=True)
    return out


def test_a_new_release_takes_over_only_when_whole_and_at_a_quiet_moment(
    new_device, host, stories_only
):
    assert not list(stories_only.glob("python/bots.*"))
    page = new_device().start_story()
    write(page, "Before.")
    story, cards = page.url, button(page, "Play as a town")

    (script,) = stories_only.glob("device/*/release.js")
    whole, host.folder = script.read_bytes(), stories_only
    script.write_bytes(whole[:-10])
    assert not page.tab.evaluate(UPDATE)
    script.write_bytes(whole)
    host.asked.clear()
    until(lambda: page.tab.evaluate(UPDATE))
    assert not [path for path in host.asked if "pyodide" in path]  # which has not changed
    host.stop()

    write(page, "Meanwhile.")
    other = page.new_tab().goto(story)
    go_home(page)
    expect(cards).to_be_visible()  # the other tab is in the middle of a story
    other.close()
    page.goto(story)
    go_home(page)
    expect(cards).to_have_count(0)
    page.locator(".my-tables a").click()
    expect(page.locator(".prose")).to_have_text(["Before.", "Meanwhile."])
    assert len(page.tab.evaluate("caches.keys()")) == 1
