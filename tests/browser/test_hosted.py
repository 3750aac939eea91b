"""A club's server: behind nginx, with a passphrase and limits."""

import pytest
from playwright.sync_api import expect

from tests.support.nginx import behind_nginx
from tests.support.pages import button, live, open_table, serious_findings, sit, spills_sideways
from tests.support.qr import read_qr
from tests.support.server import RunningServer

WORDS = "toad and thistle"


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    settings = {"env": {"WITCHTABLE_PASSPHRASE": WORDS}, "limits": {"TABLES_AN_HOUR": [1, 99]}}
    with behind_nginx(tmp_path_factory.mktemp("club"), named=True, **settings) as proxy:
        yield proxy


@pytest.fixture
def arrive(visit, club):
    return lambda url=f"{club.url}/": visit(url, phone=True, ignore_https_errors=True)


def give_passphrase(page, words=WORDS):
    page.get_by_label("Passphrase").fill(words)
    button(page, "Come in").click()


def test_the_passphrase_is_asked_once_and_the_chosen_game_then_begins(arrive, club):
    page = arrive()
    button(page, "Play as the Hunter").click()
    give_passphrase(page, "frog")
    expect(page.locator("#verdict")).to_have_text("That is not the passphrase.")
    assert (serious_findings(page), spills_sideways(page)) == ([], False)
    give_passphrase(page, "Toad and thistle ")
    expect(button(live(page), "I have seen the hands")).to_be_visible()
    assert {(each["secure"], each["path"]) for each in page.context.cookies()} == {
        (True, "/witches")
    }
    page.goto(f"{club.url}/passphrase")
    button(page, "Play as a town").click()
    expect(page.locator("#toasts")).to_contain_text("Too many new tables from you")


def test_a_guest_needs_no_passphrase_and_both_pages_outlast_a_restart(arrive, club):
    ann = arrive(f"{club.url}/new/covens")
    give_passphrase(ann)
    ann.wait_for_selector("#new-table")
    invitation = open_table(ann, seat=1).locator("#invite").input_value()
    assert invitation.startswith(f"{club.url}/t/")
    assert read_qr(ann.locator("#prompt-panel .qr")) == invitation
    bo = sit(arrive(invitation), "Bo", "Town 2")
    ann.evaluate("window.neverReloaded = true")
    club.server.stop()
    assert club.server.process.returncode == 0
    ann.wait_for_selector("body[data-live=off]")
    club.server.start()
    button(live(bo), "Start, with").click()
    expect(ann).to_have_title("Your move · Round 1 · Witchtable")
    assert ann.evaluate("window.neverReloaded")


def test_a_page_too_many_says_so_and_comes_alive_when_there_is_room(visit, database):
    with RunningServer(database, limits={"SOCKETS_AT_ONCE": [1, 9]}) as server:
        first = open_table(visit(server.url))
        second = first.context.new_page()
        second.goto(first.url)
        expect(second.locator("#toasts")).to_contain_text("Too many open pages from you")
        first.close()
        live(second)
