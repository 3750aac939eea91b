"""Each QR code is read off the screen, and followed by a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.nearby import ADDRESS
from tests.support.pages import button, live, open_table, show_tab, sit
from tests.support.qr import read_qr
from tests.support.server import RunningServer

pytestmark = pytest.mark.server_only("a QR code is for another device")


@pytest.fixture
def room(visit, database):
    """The opener's page once phones may join, and the address that they use."""
    with RunningServer(database, module="nearby") as server:
        (ann := visit(server.owners_link())).wait_for_url(f"{server.url}/")
        ann = open_table(ann, seat=0, options={"towns": 3})
        ann.locator("#prompt-panel [data-network]").click()
        yield ann, f"http://{ADDRESS}:{server.port}"


def test_the_lobbys_code_is_the_invitation_at_the_networks_address(room, visit):
    ann, nearby = room
    scanned = read_qr(ann.locator("#prompt-panel .qr"))
    assert scanned == ann.locator("#invite").input_value()
    assert scanned.startswith(f"{nearby}/t/")
    bo = sit(visit(scanned, phone=True), "Bo", "Town 1")
    assert read_qr(bo.locator("#prompt-panel .qr")) == scanned

    show_tab(ann, "Table")
    television = live(visit(ann.locator("#watch-link").input_value()))
    scanned = read_qr(television.locator(".how-to-join .qr"))
    assert scanned.startswith(f"{nearby}/join?code=")
    sit(visit(scanned, phone=True), "Cy", "Town 2")
    expect(ann.locator(".town-2 h2")).to_have_text("Cy")


def test_a_pairing_code_pairs_the_phone_that_scans_it(room, visit):
    ann, nearby = room
    expect(ann.locator("#invite")).to_be_visible()
    ann.goto(ann.url.partition("/t/")[0] + "/devices")
    button(ann, "Pair another device").click()
    scanned = read_qr(ann.locator("#pairing-qr"))
    assert scanned.startswith(f"{nearby}/pair#")
    button(phone := visit(scanned, phone=True), "Pair this device").click()
    expect(phone.locator(".my-tables li")).to_have_count(1)
