"""Where a browser erases a tab's storage, a writer is led to install the app first."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, live, serious_findings

SAFARI = {"vendor": "Apple Computer, Inc.", "platform": "iPhone", "maxTouchPoints": 5}


def posing_as(page, **traits):
    page.tab.add_init_script(
        "".join(
            f"Object.defineProperty(navigator, {name!r}, {{ value: {value!r} }});"
            for name, value in (SAFARI | traits).items()
        )
    )
    return page


@pytest.mark.parametrize(
    ("traits", "step"),
    [
        ({}, "Add to Home Screen"),
        ({"platform": "MacIntel"}, "Add to Home Screen"),
        ({"platform": "MacIntel", "maxTouchPoints": 0}, "Add to Dock"),
    ],
    ids=["iPhone", "iPad", "Mac"],
)
def test_every_way_into_a_first_story_leads_to_installing(new_device, host, traits, step):
    tab = posing_as(new_device(), **traits).tab
    tab.goto(f"{host.url}/")
    for way_in in ("Begin a story", "Learn with a first scene"):
        tab.get_by_text(way_in).click()
        expect(tab.get_by_role("dialog").get_by_role("list")).to_contain_text(step)
        expect(button(tab, "Write in this tab anyway")).to_be_in_viewport(ratio=1)
        assert serious_findings(tab) == []
        button(tab, "I will install it").click()
    assert tab.url == f"{host.url}/"
    expect(tab.locator(".keeping").get_by_role("list")).to_contain_text(step)
    expect(button(tab, "Ask it to keep them")).to_be_hidden()  # which Safari always refuses


def test_a_writer_who_stays_in_the_tab_goes_on_and_is_not_asked_again(new_device, host):
    page = posing_as(new_device())
    page.tab.goto(f"{host.url}/new/shroud")
    button(page, "I will install it").click()
    button(page, "Roll a witch and begin").click()
    button(page, "Write in this tab anyway").click()
    live(page).goto("/").get_by_role("link", name="Begin a story").click()
    button(page, "Roll a witch and begin").click()
    expect(live(page).goto("/").locator(".my-tables li")).to_have_count(2)


def test_the_installed_app_and_a_card_game_are_not_held_up(new_device, host):
    app = posing_as(new_device(), standalone=1).start_story()
    expect(app.goto("/").locator("#erased")).to_be_hidden()
    page = posing_as(new_device())
    page.tab.goto(f"{host.url}/")
    button(page.tab, "Play as a town").click()
    assert "/t/" in live(page).url


def test_of_the_real_engines_only_webkit_is_led_to_install(visitor, where):
    visitor.run("localStorage.clear()")
    visitor.reload().press("Begin a story")
    if where == "site" and visitor.driver.name != "firefox":
        visitor.find("dialog[open]", "install this site as an app")
        visitor.press("Write in this tab anyway")
    assert visitor.arrive("#new-story").shown("dialog[open]") == []


def test_the_installed_app_opens_where_it_was_left_and_a_tab_at_its_address(new_device):
    def launch(app):
        app.tab.goto("about:blank")
        return app.goto("/")

    app = posing_as(new_device(), standalone=1).start_story()
    story, home = app.url, f"{app.root}/"
    assert live(launch(app)).url == story
    tab = app.new_tab().goto("/")
    assert tab.url == home
    assert launch(app.goto("/")).url == home

    app.goto(story).tab.goto("about:blank")
    tab.get_by_role("button", name="Delete:").click()
    tab.wait_for_selector("#just-deleted")
    assert launch(app).url == home
