"""The button that lets phones on this computer's network join."""

import httpx
import pytest

from tests.support.devices import Browser, owner_of
from tests.support.nearby import ADDRESS
from tests.support.server import RunningServer

BUTTON = "Let phones on this network join"


@pytest.fixture
def home(database):
    with RunningServer(database, module="nearby") as server, server.client() as http:
        yield owner_of(server, http).open(seat=1), f"http://{ADDRESS}:{server.port}"
    assert "Traceback" not in server.log, server.log


def lobby_of(person):
    return person.load(f"/t/{person.code}")


def test_there_is_no_link_until_phones_can_use_it_and_none_after(home):
    ann, nearby = home

    def is_shut():
        with pytest.raises(httpx.ConnectError):
            httpx.get(nearby)
        page = lobby_of(ann)
        return BUTTON in page and not any(it in page for it in ('id="invite"', "short-code"))

    assert is_shut()
    for _ in range(2):
        ann.request("POST", "/api/network").raise_for_status()
    assert f'id="invite" value="{nearby}/t/{ann.code}"' in lobby_of(ann)
    with httpx.Client(base_url=nearby) as phone:
        Browser(phone, ann.code).act("sit", seat=2, name="Bo")
        assert phone.get("/", headers={"host": "evil.test"}).is_client_error
        ann.request("DELETE", "/api/network").raise_for_status()
        with pytest.raises(httpx.TransportError):
            phone.get("/")
    assert is_shut()
    assert ann.see()["seats"][2]["name"] == "Bo"


def test_it_is_neither_offered_nor_obeyed_from_a_phone_or_through_a_proxy(home):
    ann, nearby = home
    proxied = Browser(ann.http, via="a tunnel").open(seat=1)
    assert "data-network" not in lobby_of(proxied)
    assert proxied.request("POST", "/api/network").status_code == 403
    ann.request("POST", "/api/network").raise_for_status()
    with httpx.Client(base_url=nearby) as http:
        phone = Browser(http).open(seat=1)
        assert "data-network" not in lobby_of(phone)
        assert phone.request("DELETE", "/api/network").status_code == 403


def test_a_browser_that_only_seems_to_be_here_cannot_press_it(home):
    stranger = Browser(home[0].http)  # as through a tunnel that adds no header
    for method in ("POST", "DELETE"):
        refused = stranger.request(method, "/api/network")
        assert (refused.status_code, "owner-link" in refused.text) == (403, True)


def test_another_site_cannot_press_it(home):
    ann, _ = home
    ann.headers["x-csrf-token"] = "wrong"
    assert ann.request("POST", "/api/network").status_code == 403


def test_a_server_with_a_public_address_has_no_such_button(database):
    server = RunningServer(database, "--public-url", "http://attic.test")
    with server, server.client() as http:
        ann = owner_of(server, http).open(seat=1)
        assert "data-network" not in lobby_of(ann)
        assert ann.request("POST", "/api/network").status_code == 403
