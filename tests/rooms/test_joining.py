"""Ways into a room that go wrong: spoken codes, damaged links, no broker and no path."""

from playwright.sync_api import expect

from tests.support.phones import ChromiumPhone

SEATED = "body[data-live=on] .seat.yours"
OPEN_TWICE = """const { set } = Object.getOwnPropertyDescriptor(RTCDataChannel.prototype, "onopen");
    Object.defineProperty(RTCDataChannel.prototype, "onopen", {
        set(heard) { set.call(this, heard && ((event) => [heard(event), heard(event)])); },
    });"""


def knock(phone, code, name="Bo"):
    phone.tab.locator("#code").fill(code)
    phone.tab.locator("#name").fill(name)
    phone.tab.get_by_role("button", name="Ask to join").click()


def is_told(phone, words, where="#waiting"):
    expect(phone.tab.locator(where).filter(visible=True)).to_contain_text(words)


def answer(host, choice):
    host.tab.locator("#room").get_by_role("button", name=choice).click()


def test_a_spoken_code_seats_only_those_whom_the_host_lets_in(world):
    ann, bo = ChromiumPhone(world, "Ann"), ChromiumPhone(world, "Bo")
    link, form = ann.host(towns=3), f"{world.url}/join/"
    code, requests = ann.wait_for(".short-code"), ann.tab.locator("#room .knock")
    bo.open(form)
    knock(bo, "AAA AAA")
    is_told(bo, "No table answers to that code")
    see_through = "rgba(0, 0, 0, 0)"  # on a low screen, it lies over other words
    expect(bo.tab.locator("#waiting")).not_to_have_css("background-color", see_through)

    knock(bo, code.lower(), "<b>Bo</b>")
    expect(requests).to_contain_text("<b>Bo</b> typed the code")
    bo.tab.locator("#name").fill("Bo")  # which withdraws the request
    expect(requests).to_have_count(0)

    bo.tab.get_by_role("button", name="Just watch").click()
    expect(requests).to_contain_text("Bo typed the code, and asks to watch.")
    answer(ann, "Let in")
    bo.wait_for("body.watching[data-live=on]")

    bo.open(form)
    knock(bo, code)
    answer(ann, "Let in")
    bo.wait_for(SEATED)

    bo.open(form)
    for _ in range(5):
        knock(bo, code)
        answer(ann, "Refuse")
        is_told(bo, "The host did not let you in.", "main [role=alert]")
    knock(bo, code)
    is_told(bo, "takes no more requests by code", "main [role=alert]")
    expect(requests).to_have_count(0)

    bo.tab.get_by_role("link", name="Back to your last table").click()
    bo.wait_for(SEATED)
    bo.run("history.back()")
    expect(bo.tab.locator("#code")).to_be_visible()

    bo.open(link[: link.index("#") + 12])
    is_told(bo, "cut short or damaged", "main [role=alert]")
    bo.open(f"{link}).")
    bo.wait_for(SEATED)


def test_a_connection_that_the_browser_opens_twice_asks_the_host_once(world):
    ann, bo = ChromiumPhone(world, "Ann"), ChromiumPhone(world, "Bo")
    ann.host(towns=3)
    bo.open(f"{world.url}/join/")
    for phone in (ann, bo):
        phone.run(OPEN_TWICE)
    knock(bo, ann.wait_for(".short-code"))
    answer(ann, "Let in")
    bo.wait_for(SEATED)
    expect(ann.tab.locator("#room .knock")).to_have_count(0)


def test_a_guest_is_told_what_to_try_and_joins_once_that_is_mended(world):
    ann, bo = ChromiumPhone(world, "Ann"), ChromiumPhone(world, "Bo")
    world.broker.stop()
    world.relay.stop()
    world.network.has_direct_paths = False
    bo.open(ann.host(towns=3))
    is_told(ann, "nobody can join just now", "#room")
    is_told(bo, "The service that connects phones cannot be reached")

    world.broker.start()
    expect(ann.tab.locator("#room")).to_be_hidden()
    is_told(bo, "Try joining the same Wi-Fi, or pass one phone round")

    world.relay.start()
    bo.wait_for("body[data-live=on] #my-name")
    expect(bo.tab.locator("#waiting")).to_be_hidden()
