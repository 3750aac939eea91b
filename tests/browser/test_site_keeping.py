"""Carrying games between a device and a server, and into a folder."""

import json
import time

import pytest
from playwright.sync_api import expect

import witchtable
from tests.support.folders import FILES, PICKER
from tests.support.pages import (
    ASKED,
    button,
    downloaded,
    live,
    open_table,
    saved_by,
    show_tab,
    write,
)
from tests.support.travelling import file_of


def test_everything_goes_to_a_server_and_comes_back_further_on(
    new_device, visit_server, server, tmp_path
):
    phone = open_table(new_device().install(), seat=1, start=True, bots="cunning")
    phone.wait_for_selector(ASKED)
    write(open_table(phone, game="shroud", start=True, title="The Mill"), "On the phone.")
    file = saved_by(phone.goto("/"), "Save everything", tmp_path / "all.json")

    laptop = visit_server()
    laptop.get_by_label("Restore from a file").set_input_files(file)
    expect(laptop.get_by_text("Restored: 2 games.")).to_be_visible()
    laptop.locator(".my-tables a", has_text="The Mill").click()
    write(live(laptop), "On the laptop.")
    laptop.goto(server.url)
    saved_by(laptop, "Save everything", file)

    phone.get_by_label("Restore from a file").set_input_files(file)
    expect(phone.locator("#backup-report")).to_have_text("Brought together with the file: 1 game.")
    expect(phone.locator(".my-tables li")).to_have_count(2)
    phone.locator(".my-tables a", has_text="The Mill").click()
    expect(phone.locator(".prose")).to_have_text(["On the phone.", "On the laptop."])

    phone.goto("/").evaluate(f"() => {{ {PICKER} }}")
    button(phone, "Choose a folder").click()
    expect(phone.get_by_text("Every story has been copied")).to_be_visible()
    assert ["On the laptop." in text for text in phone.evaluate(FILES).values()] == [True, True]

    newcomer = new_device()
    newcomer.tab.goto(f"{newcomer.root}/")  # on the first visit's own page
    newcomer.tab.get_by_label("Restore from a file").set_input_files(file)
    expect(newcomer.get_by_text("Restored: 1 game.")).to_be_visible()


def test_the_file_of_a_deleted_story_brings_it_back(new_device, tmp_path):
    (file := tmp_path / "all.json").write_text(json.dumps(file_of(None)))
    page = new_device().install()
    page.get_by_label("Restore from a file").set_input_files(file)
    page.locator(".my-tables [data-delete]").click()
    expect(page.locator("[data-bring-back]").first).to_be_attached()
    page.get_by_label("Restore from a file").set_input_files(file)
    expect(page.locator("#backup-report")).to_have_text("Brought back from Deleted: 1 game.")


def test_a_long_story_is_exported_and_read_with_no_host_and_no_bots(
    new_device, host, records, tmp_path
):
    game = witchtable.load(records / "shroud-playtest.json")
    for number in range(300):
        game.play({"do": "write", "seat": 0, "text": f"Paragraph {number}. {'Rain. ' * 150}"})
    game.save(tmp_path / "long.json")
    page = new_device()
    page.tab.goto(f"{host.url}/")
    page.tab.get_by_label("Open a story from its file").set_input_files(tmp_path / "long.json")
    live(page).locator("#open-side").click()
    host.stop()
    show_tab(page, "Manage")
    assert "Paragraph 299." in downloaded(page, button(page, "Markdown")).read_text("utf-8")
    assert len(page.workers) == 2
    show_tab(page, "Story")
    page.get_by_role("link", name="Read it as a book").click()
    expect(page.locator(".book .prose").last).to_contain_text("Paragraph 299.")


def test_a_restore_keeps_the_order_and_dates_of_the_tables(new_device, tmp_path):
    days_ago = [time.time() - (days + 0.1) * 24 * 60 * 60 for days in (2, 5, 3)]
    (file := tmp_path / "all.json").write_text(json.dumps(file_of(*days_ago)))
    page = new_device().install()
    page.get_by_label("Restore from a file").set_input_files(file)
    expect(page.locator(".my-tables li")).to_contain_text(["Story 0", "Story 2", "Story 1"])
    expect(page.locator(".my-tables li")).to_contain_text(
        ["2 days ago", "3 days ago", "5 days ago"]
    )


def test_only_webkit_itself_offers_the_file_when_a_scene_ends(site, where, visitor):
    if where == "server":
        pytest.skip("A server keeps its own copy.")
    visitor.begin_story()
    visitor.click("#open-more")
    visitor.press("End scene")
    visitor.find("#next-scene", "Open a scene")
    if visitor.run("return 'mozInnerScreenX' in window"):
        assert visitor.shown("#reminder") == []
        return
    visitor.find("#reminder p", "may erase your story")
    assert "end_scene" in visitor.download("Save a file now").read_text("utf-8")
    visitor.press("Yes, I have it")
    visitor.until(lambda: not visitor.shown("#reminder"), "The reminder stayed")
    assert visitor.faults == []
