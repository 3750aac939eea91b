"""Nothing is lost on a device: to a crash, a second tab, a lack of room, or a later release."""

import json
import random

import pytest
from playwright.sync_api import expect

import witchtable
from tests.formats import keep_device
from tests.formats.facts import holds
from tests.support.chromium import OwnChromium
from tests.support.disks import small_disk
from tests.support.framed import Framed
from tests.support.pages import button, downloaded, live, open_table, sent_profile, show_tab, write
from tests.support.server import until
from tests.support.site import BASE
from tests.support.story_page import status
from witchtable.storage.rows import DAY

KILLS = 6
# It notes each entry as the page itself would show it: once it has been acknowledged.
PLAY_ON = """(round) => void (async () => {
    const { api } = document.body.dataset;
    const { act } = await import(`${document.documentElement.dataset.static}/api.js`);
    for (let number = 0; ; number++) {
        const [id, text] = [`${round}-${number}`, `Paragraph ${round}.${number}`];
        const { place } = await act({ do: "paragraph", id, seat: 0, text: "Draft" });
        await act({ do: "paragraph", id, seat: 0, text, place, was: ["Draft"] });
        noteDone(place, { do: "write", text });
        const { position, sights: [{ turn, moves }] } = await (await fetch(api)).json();
        const [move] = moves;
        await act({ do: "move", turn, move });
        noteDone(position, { do: move.do });
    }
})()"""
COUNT_THE_WORK = """() => {
    self.work = [];
    for (const name of ["get", "getAll", "put", "add", "delete", "openCursor"]) {
        const real = IDBObjectStore.prototype[name];
        IDBObjectStore.prototype[name] = function (value, ...more) {
            work.push([this.name, name, JSON.stringify(value).length]);
            return real.call(this, value, ...more);
        };
    }
}"""
REFUSE = """(refusing) => {
    self.transaction ??= IDBDatabase.prototype.transaction;
    const refuse = () => { throw new DOMException("", "SecurityError"); };
    IDBDatabase.prototype.transaction = refusing ? refuse : self.transaction;
}"""
HAS_SPARE = """async (root) => {
    const cache = await caches.open(`spare of witchtable ${new URL(root).pathname}/`);
    return (await cache.keys(`${root}/spare`)).length;
}"""
# Chromium goes by the room that it last found, for 30 seconds or until it is asked for more.
ASK_FOR_MEGABYTES = """(megabytes) => new Promise((tell) => {
    const large = new Blob(Array(megabytes).fill(new Blob([new Uint8Array(1e6)])));
    const opening = indexedDB.open("too large");
    opening.onupgradeneeded = () => {
        const { transaction, result } = opening;
        result.createObjectStore("files").put(large, 0);
        transaction.onabort = transaction.oncomplete = () => tell(transaction.error?.name);
    };
})"""
OPEN_STORY = """async ([root, body]) =>
    (await (await fetch(`${root}/api/stories`, { method: "POST", body })).json()).code"""
DELETE = "fetch(document.body.dataset.api, { method: 'DELETE' }).then(({ status }) => status)"
AGE_THE_DELETED = """(seconds) => new Promise(async (done) => {
    const [{ name }] = (await indexedDB.databases()).filter(({ version }) => version > 1);
    indexedDB.open(name).onsuccess = ({ target: { result } }) => {
        const transaction = result.transaction(["tables", "entries"], "readwrite");
        const tables = transaction.objectStore("tables");
        tables.getAll().onsuccess = ({ target }) => {
            for (const row of target.result.filter((each) => each.deleted)) {
                tables.put({ ...row, deleted: row.deleted - seconds });
            }
        };
        const counts = [tables.count(), transaction.objectStore("entries").count()];
        transaction.oncomplete = () => done(counts.map((each) => each.result));
    };
})"""


def entries(page):
    return page.api("/record")[1]["moves"]


def profile_in(folder, **settings):
    (folder / "profile/Default").mkdir(parents=True)
    (folder / "profile/Default/Preferences").write_text(json.dumps({"profile": settings}))
    return folder / "profile"


def paragraph(text):
    return {"do": "paragraph", "id": text, "seat": 0, "text": text}


def test_a_browser_that_is_killed_again_and_again_loses_nothing_done(browser, host, tmp_path):
    done, story, rng = {}, None, random.Random(1)
    for kill in range(KILLS + 1):
        with OwnChromium(browser.browser_type, tmp_path / "profile") as own:
            page = Framed(own.context.new_page(), host.url)
            story = (live(page.goto(story)) if story else page.start_story()).url
            stored = entries(page)
            assert [at for at, entry in done.items() if not holds(stored[at], entry)] == []
            if kill < KILLS:
                page.expose_function("noteDone", done.__setitem__)
                page.evaluate(PLAY_ON, kill)
                enough = len(done) + rng.randrange(4, 20)
                while len(done) < enough:
                    page.wait_for_timeout(rng.uniform(0, 20))
    assert len(done) >= 4 * KILLS


def test_a_file_is_saved_in_few_rows_and_any_of_its_paragraphs_can_be_changed(new_device):
    page, game = new_device().start_story(), witchtable.new_game("shroud")
    texts = [f"Paragraph {number}. {'Rain. ' * 400}".strip() for number in range(40)]
    for text in texts:
        game.play({"do": "write", "seat": 0, "text": text})
    page.in_worker(COUNT_THE_WORK)
    live(page.goto(f"{page.root}/t/{page.evaluate(OPEN_STORY, [page.root, game.record()])}"))
    added = [each for each in page.in_worker("work") if each[:2] == ["entries", "add"]]
    assert 1 < len(added) < len(texts) / 5
    for place in range(0, 40, 3):  # which takes in a row's first, middle and last
        change = paragraph(f"Changed {place}.") | {"place": place, "was": [texts[place]]}
        assert page.api("/actions", change)[0] == 200
        texts[place] = change["text"]
    assert [each["text"] for each in entries(live(page.reload()))] == texts


def test_a_save_is_the_same_work_in_a_long_story_as_in_a_short_one(new_device, records):
    page, work = new_device().start_story(), []
    page.in_worker(COUNT_THE_WORK)
    for paragraphs in (1, 3_000):
        game = witchtable.load(records / "shroud-playtest.json")
        for _ in range(paragraphs):
            game.play({"do": "write", "seat": 0, "text": "The rain went on. " * 5})
        code = page.evaluate(OPEN_STORY, [page.root, game.record()])
        live(page.goto(f"{page.root}/t/{code}")).in_worker("work.length = 0")
        assert page.api("/actions", paragraph("And on."))[0] == 200
        work.append(page.in_worker("work"))
    short, long = work
    assert [each[:2] for each in short] == [each[:2] for each in long]
    assert 0 < sum(each[2] for each in long) < sum(each[2] for each in short) + 20


def test_two_tabs_follow_each_other_and_never_fork_a_game(new_device):
    first = new_device().start_story()
    second = live(first.new_tab().goto(first.url))
    write(first, "One.")
    expect(second.locator(".prose")).to_have_text(["One."])

    # As if each were quicker than the news from the other.
    for tab in (first, second):
        tab.in_worker("BroadcastChannel.prototype.postMessage = () => {}; 0")
    (sight,) = first.api("")[1]["sights"]
    move = {"do": "move", "turn": sight["turn"], "move": {"do": "scene", "seat": 0}}
    assert first.api("/actions", move | {"id": "first"})[0] == 200
    assert second.api("/actions", move | {"id": "second"})[0] == 409
    expect(second.locator("#journal .scene")).to_have_text("Scene 1")
    write(first, "Two.")
    write(second, "Three.")
    expect(live(first.reload()).locator(".prose")).to_have_text(["One.", "Two.", "Three."])
    assert [entry["do"] for entry in entries(first)].count("scene") == 1


def test_a_full_device_says_so_offers_what_is_in_hand_and_goes_on_with_room(new_device, host):
    page = new_device()
    tools, origin = page.context.new_cdp_session(page.tab), host.url.removesuffix(BASE)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 200e6})
    write(page.start_story(), "Kept.")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    assert page.tab.evaluate(ASK_FOR_MEGABYTES, 200) == "QuotaExceededError"
    typed = random.Random(1).randbytes(45_000).hex(" ", 8)
    page.get_by_label("Write what happens").fill(typed)
    expect(page.tab.get_by_role("alert")).to_contain_text("no room left")
    expect(status(page)).to_contain_text("Not saved yet.")
    assert downloaded(page, button(page.tab, "what I am typing")).read_text("utf-8") == typed
    in_hand = witchtable.load(downloaded(page, button(page.tab, "Download this game")))
    assert in_hand.story(0)[-2:] == ["Kept.", typed]
    page.locator("#open-side").press("Enter")
    show_tab(page, "Manage")
    whole = page.get_by_text("The whole story as one file")
    assert witchtable.load(downloaded(page, whole)).story(0)[-2:] == ["Kept.", typed]

    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    expect(status(page)).to_have_text("Saved")
    expect(page.tab.locator("#trouble")).to_be_hidden()
    assert entries(live(page.reload()))[-1]["text"] == typed


@pytest.mark.parametrize("while_away", [False, True])
def test_a_story_can_be_deleted_from_a_full_disk_and_saving_comes_back(
    browser, host, tmp_path, while_away
):
    # Unless it has agreed to keep a site's storage, Chromium erases that to make room.
    agreed = {"durable_storage": {f"http://127.0.0.1:{host.port},*": {"setting": 1}}}
    with (
        small_disk(tmp_path / "disk", "400m") as disk,
        OwnChromium(
            browser.browser_type, profile_in(disk.folder, content_settings={"exceptions": agreed})
        ) as own,
    ):
        page = Framed(own.context.new_page(), host.url).start_story().fetched()
        kept = page.url
        open_table(page, game="shroud", start=True)
        until(lambda: page.tab.evaluate(HAS_SPARE, host.url))
        if while_away:
            story = page.url
            page.goto("about:blank")
            disk.fill()
            live(page.goto(story))
        else:
            disk.fill(leaving=200_000)
            noise = (random.Random(each).randbytes(20_000).hex(" ", 8) for each in range(300))
            answers = (page.api("/actions", paragraph(text) | {"id": text[:16]}) for text in noise)
            refusal = next(answer for status, answer in answers if status != 200)
            assert "no room left" in refusal["error"]
        assert page.evaluate(DELETE) == 204
        page.wait_for_selector("main.sheet")  # which says that the table has gone
        page.get_by_role("link", name="Back to your tables").click()
        page.get_by_text("Deleted (1)").click()
        page.tab.once("dialog", lambda question: question.accept())
        page.get_by_role("button", name="Erase now").click()
        expect(page.locator("main.home:not(:has(#deleted))")).to_be_visible()
        expect(page.tab.locator("#trouble")).to_be_hidden()
        write(live(page.goto(kept)), "And on.")
        assert entries(live(page.reload()))[-1]["text"] == "And on."


def test_a_story_deleted_in_one_tab_closes_in_another_and_is_erased_after_30_days(new_device):
    page = new_device().start_story()
    write(page, "The mill was dark.")
    story, other = page.url, live(page.new_tab().goto(page.url))
    assert page.evaluate(DELETE) == 204
    button(other, "Bring back").click()
    expect(other.locator("#journal")).to_contain_text("The mill was dark.")
    assert live(other).evaluate(DELETE) == 204
    other.tab.close()
    page.tab.evaluate(AGE_THE_DELETED, 30 * DAY - 3600)
    expect(page.goto(story).locator("main")).to_contain_text("for less than a day")
    assert all(page.tab.evaluate(AGE_THE_DELETED, 3600))
    expect(page.reload().locator("main")).to_contain_text("There is no such table")
    assert page.tab.evaluate(AGE_THE_DELETED, 0) == [0, 0]


def test_storage_that_is_blocked_in_a_game_undoes_the_move_and_keeps_secrets(new_device):
    page = open_table(new_device().install(), seat=0, start=True, bots="steady")
    before = page.locator("[data-prompt] h2").inner_text()
    page.in_worker(REFUSE, True)
    page.locator("#prompt-panel [data-action]").first.click()
    expect(page.tab.get_by_role("alert")).to_contain_text("not letting Witchtable use its storage")
    expect(page.locator("#toasts")).to_contain_text("nothing can be saved")
    assert not button(page.tab, "Download this game").count()
    assert page.locator("[data-prompt] h2").inner_text() == before
    page.in_worker(REFUSE, False)
    page.locator("#prompt-panel [data-action]").first.click()
    expect(page.tab.locator("#trouble")).to_be_hidden()


def test_a_browser_that_blocks_all_storage_says_so(browser, host, tmp_path):
    blocked = profile_in(tmp_path, default_content_setting_values={"cookies": 2})
    with OwnChromium(browser.browser_type, blocked) as own:
        page = own.context.new_page()
        page.goto(f"{host.url}/")
        expect(page.get_by_text("Allow this site to store data")).to_be_in_viewport()


def test_the_home_page_says_whether_the_browser_will_keep_the_games(browser, host, tmp_path):
    with OwnChromium(browser.browser_type, tmp_path / "profile") as own:
        page = own.context.new_page()
        page.goto(f"{host.url}/")
        expect(page.get_by_text("has not agreed to keep them")).to_be_visible()
        expect(page.get_by_text("Put Witchtable on your home screen")).to_be_visible()
        button(page, "Ask it to keep them").click()
        expect(page.get_by_text("It said no.")).to_be_visible()
        tools = own.browser.new_browser_cdp_session()
        tools.send("Browser.grantPermissions", {"permissions": ["durableStorage"]})
        button(page, "Ask it to keep them").click()
        expect(page.get_by_text("has agreed to keep them")).to_be_visible()
        assert page.evaluate("navigator.storage.persisted()")
        until(
            lambda: (
                not page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")[
                    "installabilityErrors"
                ]
            )
        )


@pytest.mark.parametrize("sample", keep_device.SAMPLES, ids=lambda sample: sample.name)
def test_what_any_release_stored_opens_whole(new_device, host, sample):
    page = new_device(storage_state=keep_device.stored_in(sample, host))
    page.tab.goto(f"{host.url}/")
    known = json.loads(sample.with_suffix(".facts.json").read_text("utf-8"))
    expect(page.locator(".my-tables li")).to_have_count(len(known))
    for code, facts in known.items():
        live(page.goto(f"{host.url}/t/{code}"))
        assert holds(keep_device.facts_of(page), facts)
    write(page, "And on.")
    page.evaluate("localStorage.clear()")
    assert ("theme" in sent_profile(page.reload())["settings"]) == (sample.name != "device-1.json")
    expect(status(page)).not_to_contain_text("Not saved")
    assert entries(live(page.reload()))[-1]["text"] == "And on."
