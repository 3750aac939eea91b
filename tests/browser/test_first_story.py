"""The recovery code that comes with a guest's first story."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import watch
from tests.support.pages import button, live, open_table, serious_findings, spills_sideways, write


@pytest.fixture
def newcomer(browser, server):
    faults = []
    with browser.new_context(viewport={"width": 360, "height": 640}) as context:
        page = watch(context, faults, newcomer=True).new_page()
        page.goto(server.url)
        yield page
    assert faults == []


def code_on(page):
    expect(offer := button(page, "Get a recovery code")).to_be_in_viewport(ratio=1)
    expect(page.locator("dialog[open]")).to_have_count(0)  # which would cover the new witch
    offer.click()
    expect(field := page.get_by_label("Your recovery code")).to_be_visible()
    return field.input_value()


def test_the_code_that_comes_with_a_first_story_leads_back_to_it(newcomer):
    page = open_table(newcomer, game="shroud", start=True)
    code, address = code_on(page), page.locator("#first-code-address").inner_text()
    assert (serious_findings(page), spills_sideways(page)) == ([], False)
    assert page.get_by_label("Your recovery code").evaluate(
        "it => it.scrollWidth <= it.clientWidth"
    )
    expect(button(page, "I have kept it")).to_be_in_viewport(ratio=1)
    button(page, "Later").click()
    write(page, "The salt road ran north.")
    page.reload()
    assert code_on(page) == code
    button(page, "I have kept it").click()
    page.wait_for_function("() => localStorage['recovery code kept']")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.reload()
    write(live(page), "Nobody stopped her.")
    assert not [url for url in asked if url.endswith("/api/devices/first-code")]

    page.context.clear_cookies()
    page.goto(f"http://{address}")
    page.get_by_label("recovery code").fill(code)
    page.keyboard.press("Enter")
    button(page, "Pair this device").click()
    page.locator(".my-tables a").click()
    write(live(page), "She came back.")
    expect(page.locator(".prose").first).to_have_text("The salt road ran north.")


def test_a_writer_who_joins_gets_one_but_not_a_learner_or_a_card_player(newcomer, visit):
    for settings in ({"game": "shroud", "lesson": "story"}, {"seat": 1, "start": True}):
        assert not open_table(newcomer, **settings).locator("#first-code").count()
    newcomer.goto(open_table(visit(), game="shroud", seat=0, options={"witches": 2}).url)
    newcomer.get_by_label("Your name").fill("Bo")
    button(newcomer, "Join as").click()
    assert len(code_on(newcomer)) == 24
