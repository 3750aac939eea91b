"""Two browsers as one person's devices, and turn alerts."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, live, open_table, sit, spills_sideways
from tests.support.server import until

# A browser's own push service is on the internet, so the test's stands in for it.
SUBSCRIBING = """
    const held = () => JSON.parse(localStorage.held ?? "null");
    const unsubscribe = async () => delete localStorage.held;
    const live = (it) => it && { ...it, toJSON: () => it, unsubscribe };
    PushManager.prototype.getSubscription = async () => live(held());
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        localStorage.held = JSON.stringify(await newSubscription(applicationServerKey));
        return live(held());
    };"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({ title, body }) => `${title}: ${body}`)"""
# Asked for its notifications while one is on its way to the screen, Chromium forgets that one.
NOTE_SHOWING = """() => {
    const show = registration.showNotification.bind(registration);
    registration.showNotification = (...what) => show(...what).then(() => (self.hasShown = true));
}"""

# It neither replaces an alert by its tag, nor finds one by it.
LIKE_SAFARI = """() => {
    self.screen = [];
    registration.getNotifications = async (filter) => (filter ? [] : [...screen]);
    registration.showNotification = async (title, { tag }) => {
        screen.push({ title, tag, close() { screen.splice(screen.indexOf(this), 1) } });
    };
}"""
WORKER_SUBSCRIBING = """([made, key]) => {
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        if (applicationServerKey !== key) throw new DOMException("", "NotAllowedError");
        return { ...made, toJSON: () => made };
    };
}"""
SEND_EVENT = """([kind, what]) => new Promise((waitUntil) => {
    const newSubscription = what ? { ...what, toJSON: () => what } : undefined;
    const data = { json: () => what };
    dispatchEvent(Object.assign(new Event(kind), { waitUntil, data, newSubscription }));
})"""


@pytest.fixture(scope="module")
def server(push, tmp_path_factory):
    with push.server_for(tmp_path_factory.mktemp("devices") / "saves.db") as running:
        yield running
    assert "Traceback" not in running.log, running.log


def follow(page, name):
    with page.expect_navigation():  # until the new page's scripts are listening
        page.get_by_role("link", name=name).click()


def close_dialog(page, name):
    with page.expect_navigation():
        button(page, name).click()


def test_a_phone_is_paired_and_removed_and_a_recovery_code_brings_the_games_back(visit):
    laptop = open_table(visit(), game="shroud", title="The salt road", start=True)
    story, phone = laptop.url, open_table(visit(phone=True), seat=1, start=True)
    follow(laptop, "Witchtable: home")
    follow(laptop, "Your devices and alerts")
    button(laptop, "Pair another device").click()
    expect(laptop.get_by_text("in another browser on this computer")).to_be_visible()
    phone.goto(laptop.get_by_label("Pairing link").input_value() + ").")
    expect(phone.locator("#offer")).to_contain_text("It keeps the game that it has")
    button(phone, "Pair this device").click()
    expect(phone.locator(".my-tables li")).to_have_count(2)
    expect(laptop.locator("#pairing")).to_contain_text("is paired, and has all your games")
    close_dialog(laptop, "Done")
    expect(laptop.locator("#devices li")).to_have_count(2)

    button(laptop, "Make a recovery code").click()
    expect(laptop.locator("#recovered")).to_be_visible()
    written = laptop.locator("#recovery-code").inner_text()
    close_dialog(laptop, "I have written it down")
    expect(laptop.locator("#recovery-state")).to_have_text("Your code was made just now.")

    phone.goto(story)
    live(phone)
    button(laptop, "Remove Chrome").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("This story is private")

    phone.wait_for_load_state()
    follow(phone, "Bring my games to this device")
    assert not spills_sideways(phone)
    follow(phone, "I have a code")
    phone.get_by_label("recovery code").fill(written[:-1])
    phone.keyboard.press("Enter")
    expect(phone.locator("#verdict")).to_contain_text("This has 19.")
    phone.get_by_label("recovery code").fill(written.lower().replace("-", " ").replace("0", "o"))
    phone.keyboard.press("Enter")
    button(phone, "Pair this device").click()
    expect(phone.locator(".my-tables li")).to_have_count(2)


@pytest.fixture
def alerted(visit, push):
    """A phone with alerts on, and the list of the subscriptions that it has made."""
    boxes = []
    bo = visit(phone=True, permissions=["notifications"])
    bo.context.add_init_script(SUBSCRIBING)
    bo.context.expose_function(
        "newSubscription", lambda key: boxes.append(push.mailbox(key)) or boxes[-1].subscription
    )
    follow(bo, "Bring your games")
    button(bo, "Turn alerts on").click()
    expect(bo.locator("#alerts-state")).to_contain_text("Alerts are on.")
    return bo, boxes


def test_an_alert_is_shown_once_the_table_is_left_and_goes_when_it_is_opened(
    visit, alerted, server
):
    ann, (bo, boxes) = open_table(visit(), seat=1, options={"towns": 3}), alerted
    devtools, workers = bo.context.new_cdp_session(bo), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda it: workers.extend(it["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    assert devtools.send("Page.getAppManifest")["errors"] == []

    bo.goto(ann.url)
    sit(bo, "Bo", "Town 2")
    button(ann, "Start, with").click()
    expect(bo).to_have_title("Your move · Round 1 · Witchtable")
    bo.wait_for_timeout(1_000)
    assert boxes[0].tries == []
    bo.evaluate("""Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"))""")
    (alert,) = until(lambda: boxes[0].messages)
    (worker,) = {each["registrationId"] for each in workers if each["scopeURL"] == f"{server.url}/"}
    pushed = {"origin": server.url, "registrationId": worker, "data": json.dumps(alert)}
    (notifier,) = bo.context.service_workers
    notifier.evaluate(NOTE_SHOWING)
    devtools.send("ServiceWorker.deliverPushMessage", pushed)
    until(lambda: notifier.evaluate("self.hasShown"))
    assert bo.evaluate(SHOWN) == ["Your move: Curses & Covens"]

    # No test can tap a notification, so the worker is sent the event, and asked where it would go.
    bo.goto(server.url)
    opened = notifier.evaluate("""async () => {
        const [notification] = await registration.getNotifications();
        const tap = Object.assign(new Event("notificationclick"), { waitUntil() {} });
        tap.notification = { tag: notification.tag, close() {} };
        return new Promise((tell) => ((clients.openWindow = tell), dispatchEvent(tap)));
    }""")
    bo.goto(opened)
    assert live(bo).url == ann.url
    until(lambda: not bo.evaluate(SHOWN))

    # A subscription that the server has dropped is replaced at the next visit.
    bo.evaluate("""fetch("/api/alerts", {
        method: "DELETE", headers: { "x-csrf-token": document.documentElement.dataset.csrf } })""")
    bo.goto(f"{server.url}/devices")
    expect(bo.locator("#alerts-state")).to_contain_text("Alerts are on.")
    assert len(boxes) == 2
    button(bo, "Turn alerts off").click()
    expect(bo.locator("#alerts-state")).to_have_text("Alerts are off on this device.")
    assert bo.request.get(f"{server.url}/api/alerts").json()["endpoint"] is None


def test_a_new_alert_closes_the_old_one_even_where_tags_are_ignored(alerted):
    (notifier,) = alerted[0].context.service_workers
    notifier.evaluate(LIKE_SAFARI)
    for tag, title in (("a", "First"), ("b", "Other"), ("a", "Second")):
        notifier.evaluate(SEND_EVENT, ["push", {"title": title, "body": "", "tag": tag}])
    assert notifier.evaluate("screen.map((it) => it.title)") == ["Other", "Second"]
    notifier.evaluate("() => { registration.getNotifications = () => Promise.reject(Error()) }")
    notifier.evaluate(SEND_EVENT, ["push", {"title": "Third", "body": "", "tag": "a"}])
    assert notifier.evaluate("screen.at(-1).title") == "Third"


def test_a_subscription_that_the_browser_changes_is_renewed_with_no_page_open(
    alerted, push, server
):
    bo, (first,) = alerted
    (notifier,) = bo.context.service_workers
    bo.goto("about:blank")

    def endpoint():
        return bo.request.get(f"{server.url}/api/alerts").json()["endpoint"]

    given, made = (push.mailbox(first.server_key).subscription for _ in range(2))
    notifier.evaluate(WORKER_SUBSCRIBING, [made, first.server_key])
    notifier.evaluate(SEND_EVENT, ["pushsubscriptionchange", given])
    assert endpoint() == given["endpoint"]
    notifier.evaluate(SEND_EVENT, ["pushsubscriptionchange", None])  # as in Firefox before 137
    assert endpoint() == made["endpoint"]
    notifier.evaluate(WORKER_SUBSCRIBING, [None, None])  # permission has been withdrawn
    notifier.evaluate(SEND_EVENT, ["pushsubscriptionchange", None])
    assert endpoint() is None


def test_an_iphone_is_told_to_install_the_app(visit):
    page = visit(phone=True)
    page.add_init_script("delete window.Notification; navigator.standalone = false")
    follow(page, "Bring your games")
    expect(page.locator("#alerts-state")).to_contain_text("only from the Home Screen")
    expect(page.get_by_text("it counts as another device")).to_be_visible()
