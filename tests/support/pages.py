"""Working a page as a person would."""

import contextlib

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.support.server import Person, finish, until

ASKED = "#prompt-panel [data-prompt]:not([aria-busy]):has(.why)"
PICKS = '[data-prompt] [data-pick]:not([aria-pressed=true]), .target[data-pick$=" hunt"]'
MOVES = ".play :is([data-action*=turn], [data-action*=look])"


def live(page):
    page.wait_for_selector("body[data-live=on]")
    return page


def open_table(page, **settings):
    """A short cut past the form, with no pauses for bots."""
    code = page.evaluate(
        """async (body) => {
            const { base, csrf } = document.documentElement.dataset;
            const headers = { "x-csrf-token": csrf };
            const how = { method: "POST", headers, body: JSON.stringify(body) };
            return `${base}/t/${(await (await fetch(`${base}/api/tables`, how)).json()).code}`;
        }""",
        {"game": "covens", "name": "Ann", "pace": "instant", **settings},
    )
    page.goto(page.evaluate("location.origin") + code)
    return live(page)


def play_on(page, game, seat, pace="instant"):
    """A table against bots, at that game's position."""
    url = page.evaluate(
        """async ([record, wanted]) => {
            const { base, csrf } = document.documentElement.dataset;
            const post = async (path, body) => {
                const how = { method: "POST", headers: { "x-csrf-token": csrf }, body };
                return (await (await fetch(`${base}/api/${path}`, how)).json()).code;
            };
            const path = `tables/${await post("reviews", record)}/play-on`;
            return `${location.origin}${base}/t/${await post(path, JSON.stringify(wanted))}`;
        }""",
        [game.record(), {"position": game.position, "seat": seat, "pace": pace}],
    )
    page.goto(url)
    return live(page)


def button(page, name):
    return page.get_by_role("button", name=name)


def write(page, text):
    page.get_by_label("Write what happens").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("#journal .prose:visible").last).to_have_text(text)


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path()


def show_tab(page, name):
    """On a phone, the card table's tabs lie behind its menu."""
    if page.locator("#menu").is_visible():
        page.locator("#menu").click()
    page.get_by_role("tab", name=name).click()


def sit(page, name, seat):
    live(page).get_by_label("Your name").fill(name)
    button(page, f"Sit as {seat}").click()
    expect(
        page.locator(f'.seat.yours[data-spot="{seat[-1] if "Town" in seat else 0}"]')
    ).to_be_visible()
    return page


def two_towns(visit, address="/", **settings):
    ann = open_table(visit(address), seat=1, options={"towns": 3}, **settings)
    bo = sit(visit(ann.url), "Bo", "Town 2")
    button(ann, "Start, with").click()
    for page in (ann, bo):
        page.wait_for_selector(ASKED)
    return ann, bo


def nominate(page, name):
    button(page, "Vote who goes first").click()
    button(page, f"Vote for {name}").click()


def answer(page, rng):
    """Taps one of the choices on offer, if there are any."""
    if not page.locator(ASKED).count():
        return
    # An update can take a choice away at any moment; the caller then tries again.
    with contextlib.suppress(PlaywrightTimeout):
        if picks := page.locator(PICKS).filter(visible=True).all():
            rng.choice(picks).click(timeout=5_000)
        if choices := page.locator(MOVES).filter(visible=True).all():
            rng.choice(choices).click(timeout=5_000)


def play_out(pages, rng, each_turn=answer):
    def over():
        for page in pages:
            each_turn(page, rng)
        return all(page.locator(".result").count() for page in pages)

    until(over, seconds=400)


def skip_to_the_end(pages, server, rng):
    """Each taps a few choices. The rest goes through the API, since drawing a game is slow."""
    for page in pages * 3:
        until(lambda: any(each.locator(f"{ASKED}, .result").count() for each in pages))
        answer(page, rng)
    urls = [page.url for page in pages]
    with server.client() as http:
        people = [Person(http, url.rpartition("/")[2]) for url in urls]
        for person, page in zip(people, pages, strict=True):
            (person.key,) = (
                c["value"] for c in page.context.cookies() if c["name"] == "witchtable"
            )
            page.goto("about:blank")
        finish(people, rng)
    for page, url in zip(pages, urls, strict=True):
        page.goto(url)
        expect(live(page).locator(".result")).to_be_visible()


def serious_findings(page):
    found = Axe().run(page).response["violations"]
    return [
        (finding["id"], [node["html"][:150] for node in finding["nodes"]])
        for finding in found
        if finding["impact"] in ("serious", "critical")
    ]


def spills_sideways(page):
    """On a wide screen a tab's panel scrolls by itself, so the page would not show it."""
    return page.locator("html, [role=tabpanel]").evaluate_all(
        "(boxes) => boxes.some((box) => box.scrollWidth > box.clientWidth)"
    )


def sent_profile(page):
    """The browser's copy of the profile, once every change has been merged into it."""
    is_unsent = "(key) => key.startsWith('profile change')"
    page.wait_for_function(
        f"() => localStorage.profile && !Object.keys(localStorage).some({is_unsent})"
    )
    return page.evaluate("JSON.parse(localStorage.profile)")


def compose(page, text):
    """What an input method does, short of committing."""
    keyboard = page.context.new_cdp_session(page)
    caret = {"selectionStart": len(text), "selectionEnd": len(text)}
    keyboard.send("Input.imeSetComposition", {"text": text, **caret})
    return keyboard


def saved_by(page, name, path):
    with page.expect_download() as download:
        page.get_by_text(name, exact=True).click()
    download.value.save_as(path)
    return path


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return live(tab)


def resize(page, size):
    """A page hears of its new size only as it draws its next frame."""
    page.set_viewport_size(size)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def small_phone(visit, **settings):
    page = visit(phone=True, **settings)
    page.set_viewport_size({"width": 360, "height": 640})
    return page


def go_home(page):
    page.get_by_role("link", name="Witchtable: home").click()
    expect(page.locator("main.home")).to_be_visible()
    return page
