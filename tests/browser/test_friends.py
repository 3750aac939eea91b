"""Friends in one room, across town, and over a week."""

import random

import pytest
from playwright.sync_api import expect

from tests.support.nearby import ADDRESS
from tests.support.pages import (
    ASKED,
    button,
    live,
    nominate,
    open_table,
    serious_findings,
    show_tab,
    sit,
    skip_to_the_end,
    spills_sideways,
    two_towns,
)
from tests.support.proxy import tls_proxy
from tests.support.server import RunningServer

OPENS_A_TABLE = "[data-open], [href*='/new/'], label:has([type=file]), #open-example"

pytestmark = pytest.mark.server_only("friends have devices of their own")


def say(page, words):
    show_tab(page, "Talk")
    page.get_by_label("Say something").fill(words)
    button(page, "Say").click()


def test_in_one_room_with_a_television(visit, database):
    with RunningServer(database, module="nearby") as server:
        (ann := visit(server.owners_link())).wait_for_url(f"{server.url}/")
        ann = open_table(ann, seat=0, options={"towns": 3}, bots="steady")
        assert not ann.locator("#prompt-panel .qr, .short-code, #invite").count()
        ann.locator("#prompt-panel [data-network]").click()
        nearby = f"http://{ADDRESS}:{server.port}"
        expect(ann.locator("#invite")).to_have_value(ann.url.replace(server.url, nearby))
        show_tab(ann, "Table")
        television = live(visit(ann.locator("#watch-link").input_value()))
        short = television.locator(".how-to-join .short-code").inner_text()

        bo = visit(nearby, phone=True)
        bo.get_by_role("link", name="Join by code").click()
        bo.get_by_label("A table's code").fill(short.lower())
        button(bo, "Join").click()
        say(sit(bo, "Bo", "Town 1"), "<b>Pizza?</b>")
        expect(television.locator(".talk .remark")).to_have_text("Bo<b>Pizza?</b>")
        assert (serious_findings(bo), spills_sideways(bo)) == ([], False)

        stranger = sit(visit(bo.url, phone=True), "Mal", "Town 2")
        ann.get_by_role("listitem").filter(has_text="Mal").get_by_role("button").click()
        expect(stranger.locator("main")).to_contain_text("You were removed")

        button(ann, "Start, with").click()
        expect(television.locator(".how-to-join")).to_have_count(0)
        assert not television.locator("main :is(input, select, [data-action]):visible").count()
        assert serious_findings(television) == []
        skip_to_the_end([ann, bo], server, random.Random(1))
        expect(television.locator(".result")).to_be_visible()
        button(ann, "Rematch").click()
        expect(television.locator(".how-to-join")).to_be_visible()


def test_a_television_can_come_by_the_invitation_and_take_no_seat(visit, server):
    ann = open_table(visit(server.url), seat=0, options={"towns": 3}, bots="steady")
    television = live(visit(ann.url))
    television.get_by_role("link", name="Just watch, or use as a TV").click()
    expect(television.get_by_text("The players are taking their seats.")).to_be_visible()
    button(ann, "Start, with").click()
    expect(television.locator(".town")).to_have_count(3)
    assert not television.locator("main [data-action]:visible").count()
    expect(television.locator(".talk .plan")).to_be_visible()
    plan = television.locator(".talk .plan p > bdi").inner_text()
    expect(television.locator(".side").get_by_text(plan).locator("visible=true")).to_have_count(1)


def test_a_television_stops_at_once_when_its_link_is_changed(visit, server):
    ann, bo = two_towns(visit)
    show_tab(ann, "Table")
    old = ann.locator("#tv-view").get_attribute("href")
    television = live(visit(old))
    button(ann, "Replace the links").click()
    expect(ann.locator("#tv-view")).not_to_have_attribute("href", old)
    expect(television.locator(".town")).to_have_count(0)
    assert not button(bo, "Replace the links").count()


def test_across_town_through_a_tunnel(visit, database):
    with tls_proxy() as tunnel:
        public = f"https://evening.test:{tunnel.port}"
        with RunningServer(database, "--public-url", public, port=tunnel.upstream_port) as server:
            ann = visit(server.owners_link(public), ignore_https_errors=True)
            expect(ann.locator("#offer")).to_contain_text("for whoever runs this server")
            button(ann, "Pair this device").click()
            expect(button(ann, "Play as a town")).to_be_visible()
            open_table(ann, seat=0, options={"towns": 3}, bots="steady")
            link = ann.locator("#invite").input_value()
            assert link.startswith(f"{public}/t/")
            assert not ann.locator("[data-network]").count()
            bo = sit(visit(f"{link}).", phone=True, ignore_https_errors=True), "Bo", "Town 1")
            button(ann, "Start, with").click()
            skip_to_the_end([ann, bo], server, random.Random(1))
            expect(button(bo, "Rematch")).to_be_visible()
            bo.get_by_role("link", name="Review the game").click()
            expect(bo.get_by_label("Whose eyes")).to_be_visible()
            expect(bo.locator("#play-on")).to_be_hidden()

            for path in ("/", "/new/covens", "/rules/covens", "/rules/shroud", "/example/shroud"):
                bo.goto(public + path)
                assert not bo.locator(OPENS_A_TABLE).locator("visible=true").count(), path
                assert (serious_findings(bo), spills_sideways(bo)) == ([], False)


def test_over_a_week_an_order_plays_for_me_and_another_device_tells_me_so(visit, server):
    ann, bo = two_towns(visit, bots="random")
    bo.set_viewport_size({"width": 360, "height": 640})
    show_tab(bo, "Talk")
    bo.get_by_text("Leave a standing order").click()
    button(bo, "Set: follow").click()
    expect(bo.locator(".orders-left")).to_contain_text("Vote as Ann does")
    assert (serious_findings(bo), spills_sideways(bo)) == ([], False)
    assert not ann.locator(".orders-left").count()
    table, cookies = bo.url, bo.context.storage_state()["cookies"]
    bo.goto("about:blank")

    nominate(ann, "yourself")
    ann.wait_for_selector(f"{ASKED}:has(#why-travel), {ASKED}:has(button.card-choice)")
    laptop = live(visit(table, storage_state={"cookies": cookies, "origins": []}))
    expect(laptop.locator("#recap")).to_contain_text("You vote for Ann to go first.")
    laptop.keyboard.press("Enter")
    button(laptop, "Cancel: Vote").click()
    expect(laptop.locator(".orders-left")).to_have_count(0)


def test_this_round_can_be_copied(visit, server):
    ann, _ = two_towns(visit)
    ann.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button(ann, "Copy this round").click()
    ann.locator("#round-dialog").get_by_role("button", name="Copy").click()
    expect(ann.locator("#toasts")).to_contain_text("opied")
    copied = ann.evaluate("navigator.clipboard.readText()")
    assert copied == ann.locator("#round-text").input_value()
    assert "Round 1" in copied
