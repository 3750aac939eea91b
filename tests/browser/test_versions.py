"""Choosing between versions, bringing back deleted words, and files that hold unsent ones."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    button,
    downloaded,
    open_table,
    serious_findings,
    small_phone,
    spills_sideways,
)
from tests.support.story_page import composer, status

MAB = {"do": "character", "seat": 0, "name": "Mab", "about": "Keeps bees."}


def act(page, do, **keys):
    return page.evaluate(
        """async (action) => {
            const headers = { "x-csrf-token": document.documentElement.dataset.csrf };
            const how = { method: "POST", headers, body: JSON.stringify(action) };
            return (await (await fetch(`${document.body.dataset.api}/actions`, how)).json()).place;
        }""",
        {"do": do, **keys},
    )


def contest(page, *texts):
    for at, text in enumerate(texts, 5):
        place = act(page, "paragraph", id=texts[0], seat=0, text=text, version={f"tab {at}": at})
    return place


def side(page, tab):
    page.locator("#open-side").click()
    page.get_by_role("tab", name=tab).click()


def test_the_list_leads_to_two_versions_and_the_dropped_one_can_come_back(visit):
    page = open_table(small_phone(visit), game="shroud", start=True)
    contest(page, "She ran to the <b>mill</b>.", "She walked to the <b>mill</b>.")
    side(page, "Story")
    page.locator(".unsettled a").click()
    expect(page.locator("#journal .versions mark")).to_have_text(["walked", "ran"])
    assert (serious_findings(page), spills_sideways(page)) == ([], False)
    button(page, "Keep this one").last.click()
    expect(page.locator("#journal .prose")).to_have_text(["She ran to the <b>mill</b>."])
    expect(page.locator(".unsettled")).to_have_count(0)
    side(page, "Manage")
    page.get_by_text("Deleted (1)").click()
    expect(page.locator("#deleted li")).to_contain_text("30 days left She walked")
    button(page, "Bring back").click()
    expect(page.locator("#deleted")).to_have_count(0)
    expect(page.locator("#toasts")).to_contain_text("both versions are shown")
    page.locator("#side .close-drawer").click()
    button(page, "Keep both").click()
    expect(page.locator("#journal .paragraph > .prose p")).to_have_count(2)


@pytest.mark.server_only
def test_a_forms_first_try_changes_nothing_when_it_arrives_after_the_second(visit):
    page, lost = open_table(small_phone(visit), game="shroud", start=True), []
    act(page, "move", id="mab", move=MAB)
    side(page, "Story")
    button(page, "Edit Mab").click()
    page.route("**/actions", lambda it: (lost.append(it.request.post_data_json), it.abort()))
    page.get_by_label("About them").fill("Keeps wasps.")
    page.locator("#character .primary").click()
    expect(page.locator("#character")).to_contain_text("cannot be reached")
    page.unroute("**/actions")
    page.get_by_label("About them").fill("Keeps bees.")
    page.locator("#character .primary").click()
    expect(page.locator("#character")).to_be_hidden()
    act(page, **lost[0])
    act(page, "move", id="tom", move=MAB | {"name": "Tom", "about": "Late."})
    expect(page.locator("#lists li small")).to_have_text(["Keeps bees.", "Late."])


@pytest.mark.server_only
def test_a_download_holds_a_paragraph_that_cannot_be_saved_and_first_sends_one_that_can(visit):
    page = open_table(small_phone(visit), game="shroud", start=True)
    page.route("**/actions", lambda it: it.fulfill(status=507, json={"error": "It is full."}))
    draft = {"id": "a", "seat": 0, "text": "Unsent.", "version": {"tab": 5}, "begun": 1}
    keep = "(draft) => localStorage.setItem(`paragraph ${location.pathname} a`, draft)"
    page.evaluate(keep, json.dumps(draft))
    side(page, "Manage")
    for control in (page.get_by_text("The whole story as one file"), button(page, "Markdown")):
        assert "Unsent." in downloaded(page, control).read_text()
    page.goto(f"{page.url}/read")
    expect(page.locator("#unsent-notice")).to_be_visible()
    page.unroute("**/actions")
    page.reload()
    expect(page.locator(".prose")).to_have_text("Unsent.")


def test_a_writer_is_told_when_words_from_an_earlier_visit_turn_out_to_be_a_second_version(visit):
    page = open_table(small_phone(visit), game="shroud", start=True)
    place = contest(page, "She ran.")
    draft = {"id": "a", "seat": 0, "place": place, "text": "She hid.", "version": {"bus": 9}}
    keep = "(draft) => localStorage.setItem(`paragraph ${location.pathname} a`, draft)"
    page.evaluate(keep, json.dumps(draft | {"after": None, "topic": "", "begun": 1}))
    page.reload()
    expect(page.locator("#toasts")).to_contain_text("Both versions are kept")


@pytest.mark.server_only
def test_the_words_that_a_paragraph_is_not_saved_are_clear_of_the_bar(visit):
    page = open_table(small_phone(visit), game="shroud", start=True)
    page.route("**/actions", lambda it: it.abort())
    composer(page).press_sequentially("The ferry had not run since the frost. " * 5)
    expect(status(page)).to_contain_text("Not saved yet")
    notice = status(page).bounding_box()
    assert notice["y"] + notice["height"] <= page.locator("#bar").bounding_box()["y"]
