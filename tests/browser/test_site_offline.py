"""Getting the static site onto a device, playing with its host gone, and taking a new release."""

import gzip
import random
import re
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
    go_home,
    live,
    nominate,
    open_table,
    play_out,
    serious_findings,
    show_tab,
    write,
)
from tests.support.server import ROOT, until
from tests.support.site import BASE, FileHost
from witchtable.games.covens.bots.phrases import FAILED

UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    while (registration.installing) await new Promise((wake) => setTimeout(wake, 50));
    return Boolean(registration.waiting);
}"""
RELEASES = "caches.keys().then((names) => names.filter((name) => name.startsWith('witchtable')))"
REVIEW = """async ([root, body]) =>
    (await (await fetch(`${root}/api/reviews`, { method: "POST", body })).json()).code"""
WAITS = "Whatever needs them waits"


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
    show_tab(page, "Manage")
    button(page, "End the story").click()
    page.wait_for_selector("#ending-title")
    keepsake = downloaded(live(page.reload()), page.get_by_text("Keep it as a page").first)
    assert "The frost came early." in keepsake.read_text("utf-8")
    assert [url for url in asked if not url.startswith((host.url, "blob:", "data:"))] == []


def test_a_visit_that_only_opens_a_story_brings_bots_and_reviews_too(new_device, host, records):
    page = new_device().start_story().fetched()
    assert [path for path in host.asked if not path.startswith(BASE)] == []
    host.stop()
    go_home(page.reload())
    button(page, "Play as a town").click()
    page.wait_for_selector(ASKED)
    record = (records / "covens-coven.json").read_text("utf-8")
    page.goto(f"{page.root}/t/{page.evaluate(REVIEW, [page.root, record])}/review")
    page.get_by_role("slider").wait_for(timeout=300_000)
    expect(page.tab.locator("#waiting")).to_be_hidden()


@pytest.fixture
def cut_short(new_device, host, tmp_path):
    """A story on a device whose first visit ended before the bots had come."""
    host.folder = shutil.copytree(host.folder, tmp_path / "site")
    next(host.folder.glob("python/bots.*")).unlink()
    page = new_device().start_story()
    write(page, "Rain.")
    expect(page.tab.locator("#waiting")).to_be_hidden()
    go_home(page)
    return page


def test_steady_bots_play_before_the_others_have_come_and_a_hint_waits(cut_short, host, site):
    page = cut_short
    host.stop()
    open_table(page, seat=1, start=True, bots="steady").wait_for_selector(ASKED)
    position = page.api("")[1]["position"]
    nominate(page, "yourself")
    until(lambda: page.api("")[1]["position"] > position + 1)
    assert FAILED not in str(page.api("")[1]["history"])
    expect(page.tab.locator("#waiting")).to_be_hidden()

    open_table(page, seat=1, start=True, bots="steady").wait_for_selector(ASKED)
    page.locator("#ask-hint").click()
    expect(page.tab.get_by_text(WAITS)).to_be_visible()
    with FileHost(site, port=host.port):
        page.tab.evaluate("dispatchEvent(new Event('online'))")
        page.wait_for_selector(".advice button")
    expect(page.tab.locator("#waiting")).to_be_hidden()


def test_a_game_whose_bots_talk_opens_once_they_have_come(cut_short, host, site):
    page = cut_short
    host.stop()
    page.get_by_label("The bots that you play with").select_option("cunning")
    button(page, "Play as a town").click()
    expect(page.tab.get_by_text(WAITS)).to_be_visible()
    with FileHost(site, port=host.port):
        page.tab.evaluate("document.querySelector('#waiting button').click()")
        page.wait_for_selector(".remark.plan", state="attached")
    show_tab(page, "Table")
    go_home(page)
    expect(page.locator(".my-tables li")).to_have_count(2)


def test_a_game_with_no_bots_does_not_wait_for_them(cut_short, host):
    page = cut_short
    host.stop()
    sharing = dict(enumerate(["Ann", "Bo", "Cy", "Di"]))
    open_table(page, start=True, sharing=sharing, options={"towns": 3})
    for number in range(2):
        sight = next(each for each in page.api("")[1]["sights"] if each["moves"])
        move = {"do": "move", "id": f"m{number}", "turn": sight["turn"], "move": sight["moves"][0]}
        assert page.api("/actions", move)[0] == 200
    expect(page.tab.locator("#waiting")).to_be_hidden()


def release_anew(site, out):
    """The same site as a later release, whose large files have other names."""
    shutil.copytree(site, out)
    for file in out.glob("python/*.bin"):
        file.rename(file.with_suffix(".new"))
    worker = out / "service-worker.js"
    script = re.sub(r'("python/[\w.]+)\.bin"', r'\1.new"', worker.read_text("utf-8"))
    worker.write_text(script.replace('"id": "', '"id": "new'), "utf-8")
    return out


def test_bots_that_left_with_their_release_come_with_the_next(cut_short, host, site, tmp_path):
    page = cut_short
    host.folder = release_anew(site, tmp_path / "next")
    open_table(page, seat=1, start=True, bots="steady").wait_for_selector(ASKED)
    with page.tab.expect_event("load"):
        page.locator("#ask-hint").click()
    assert live(page).api("/hint?seat=1")[0] == 200
    assert [name for name in page.tab.evaluate(RELEASES) if " new" not in name] == []
    expect(page.tab.locator("#waiting")).to_be_hidden()


def test_a_release_that_is_slow_to_take_over_says_so_and_keeps_trying(
    cut_short, host, site, tmp_path
):
    page = cut_short
    slow = release_anew(site, tmp_path / "next")
    held_back = "caches.has('go').then((may) => may && skipWaiting())"
    worker = slow / "service-worker.js"
    worker.write_text(worker.read_text("utf-8").replace("skipWaiting()", held_back), "utf-8")
    host.folder = slow
    open_table(page, seat=1, start=True, bots="steady").wait_for_selector(ASKED)
    page.locator("#ask-hint").click()
    expect(page.tab.get_by_text("is about to take over")).to_be_in_viewport()
    with page.tab.expect_event("load"):
        page.tab.evaluate("void caches.open('go')")
    assert live(page).api("/hint?seat=1")[0] == 200


def test_a_first_visit_that_a_release_overtakes_goes_on_with_it(new_device, host, site, tmp_path):
    host.folder = shutil.copytree(site, tmp_path / "site")
    next(host.folder.glob("python/app.*")).unlink()
    page = new_device()
    page.tab.goto(f"{host.url}/")
    expect(page.tab.get_by_text("could not be fetched whole")).to_be_visible()
    host.folder = release_anew(site, tmp_path / "next")
    button(page.tab, "Try again").click()
    page.wait_for_selector(".home")


def test_a_tap_on_a_first_visit_waits_with_progress_and_then_opens_its_game(new_device, site):
    flowing = threading.Event()

    def pace(_):
        if "bots.bundle" in slow.asked[-1]:
            flowing.wait(60)

    with FileHost(site, pace) as slow:
        page = new_device()
        page.tab.goto(f"{slow.url}/")
        page.tab.get_by_label("The bots that you play with").select_option("cunning")
        button(page.tab, "Play as a town").click()
        expect(page.tab.locator("#waiting")).to_contain_text(re.compile("cunning bots.* MB"))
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
    command = [sys.executable, "-m", "tools.sitebuild", "--games", "shroud", "--out", out]
    subprocess.run(command, cwd=ROOT, check=True)
    return out


def test_a_new_release_takes_over_only_when_whole_and_at_a_quiet_moment(
    new_device, host, stories_only
):
    assert not list(stories_only.glob("python/bots.*"))
    page = new_device().start_story()
    write(page, "Before.")
    story, cards = page.url, button(page, "Play as a town")

    (shell,) = stories_only.glob("shell.*")
    whole, host.folder = shell.read_bytes(), stories_only
    shell.write_bytes(gzip.compress(gzip.decompress(whole)[:-10]))
    assert not page.tab.evaluate(UPDATE)
    shell.write_bytes(whole)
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
    assert len(page.tab.evaluate(RELEASES)) == 1
