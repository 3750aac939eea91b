"""A server that the internet can reach: what strangers, friends and its owner may do."""

import random
import re

import pytest

from tests.support.devices import Browser, link_of, owner_of, paired, remove, use
from tests.support.server import Person, RunningServer, finish
from witchtable.core import limits
from witchtable.web.access.openers import Openers

PUBLIC = ("--public-url", "http://evening.test")
UPLOADS = ("/api/stories", "/api/reviews", "/api/backup")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RunningServer(tmp_path_factory.mktemp("public") / "saves.db", *PUBLIC) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="module")
def owner(server):
    with server.client() as http:
        yield owner_of(server, http)


def opening(person):
    return person.request("POST", "/api/tables", json={"game": "covens"}).status_code


def invited_by(owner, http):
    friend = Browser(http)
    friend.code = owner.open(seat=1, options={"towns": 3}).code
    friend.load(f"/t/{friend.code}")
    friend.act("sit", seat=0, name="Bo")
    return friend


def test_a_stranger_can_open_and_upload_nothing(http, records):
    record = (records / "shroud-playtest.json").read_bytes()
    for stranger in (Person(http), Browser(http)):
        answers = [stranger.request("POST", path, content=record) for path in UPLOADS]
        for path, body in (
            ("/api/tables", {"game": "covens"}),
            ("/api/tables", {"game": "covens", "lesson": "town"}),
            ("/api/stories/together", {"game": "shroud"}),
        ):
            answers.append(stranger.request("POST", path, json=body))
        for answer in answers:
            assert (answer.status_code, "Only this server's owner" in answer.text) == (403, True)


def test_the_owners_devices_and_programs_can_until_they_are_removed(owner, http, records):
    program = paired(owner, Person(http))
    record = (records / "shroud-playtest.json").read_bytes()
    assert program.request("POST", "/api/stories", content=record).status_code == 201
    assert (opening(owner), opening(program)) == (201, 201)
    remove(owner, program).raise_for_status()
    assert opening(program) == 403


def test_an_invited_friend_plays_reviews_and_rematches_but_opens_nothing_else(owner, http):
    friend = invited_by(owner, http)
    friend.act("start")
    finish([owner, friend], random.Random(1))
    assert friend.get("/review").status_code == 200
    playing_on = {"position": 30, "seat": 0}
    path = f"/api/tables/{friend.code}/play-on"
    assert friend.request("POST", path, json=playing_on).status_code == 403
    friend.code = friend.act("rematch")["code"]
    assert any(seat["yours"] for seat in friend.see()["seats"])
    assert opening(friend) == 403


def test_a_stranger_is_told_how_to_join_and_every_link_there_works(owner, http):
    stranger = Browser(http)
    home = stranger.load()
    assert "Only this server's owner opens tables here" in home
    assert "data-open=" not in home
    for link in re.findall(r'<a [^>]*href="(/[^"]*)"', home):
        assert stranger.request("GET", link).status_code == 200, link
    form = stranger.request("GET", "/new/shroud")
    assert (form.status_code, "by invitation" in form.text) == (403, True)
    assert "data-open=" in owner.load()
    assert "data-guest" not in owner.load("/new/shroud")


def test_the_host_can_let_anyone_open_tables(database):
    server = RunningServer(database, *PUBLIC, "--who-opens", "anyone")
    with server, server.client() as http:
        assert opening(Person(http)) == 201


def test_a_passphrase_and_owner_only_contradict_each_other(run, monkeypatch):
    monkeypatch.setenv("WITCHTABLE_PASSPHRASE", "toad and thistle")
    assert "A passphrase lets others" in run("serve", "--who-opens", "owner", "--port", 0).err


@pytest.mark.parametrize(
    ("address", "may"),
    [
        *((near, True) for near in ("127.0.0.1", "10.0.0.5", "100.64.0.9", "::/56", "fd00::/56")),
        *((far, False) for far in ("11.0.0.1", "2600::/56", "unknown")),
    ],
)
def test_with_no_public_address_only_those_on_a_private_network_may(address, may):
    assert Openers.NEARBY.include(address, is_owner=False) == may
    assert Openers.NEARBY.include(address, is_owner=True)


@pytest.mark.parametrize("trust", [("--trusted-proxies", "127.0.0.1"), ()])
def test_a_server_that_was_meant_for_one_room_refuses_the_internet(database, trust):
    with RunningServer(database, *trust) as server:
        for address, status in (("192.168.1.5", 201), ("11.0.0.1", 403), ("::1, 11.0.0.1", 403)):
            with server.client(**{"x-forwarded-for": address}) as http:
                assert opening(Person(http)) == status


def test_a_forged_address_buys_no_guesses_and_those_with_links_are_not_shut_out(database):
    with RunningServer(database, *PUBLIC) as server, server.client() as http:
        owner = owner_of(server, http)
        friend = invited_by(owner, http)
        short = "".join(re.search(r'short-code">(.*?)<', owner.load(f"/t/{owner.code}"))[1].split())

        def guesses(number):
            forged = {"x-forwarded-for": f"192.0.2.{number}"}
            joining = http.get("/join", params={"code": "AAAAAA"}, headers=forged)
            return joining.status_code, use(Browser(http, **forged), "0" * 12).status_code

        joins, pairings = zip(*map(guesses, range(80)), strict=True)
        # One more is earned back each minute.
        assert 0 <= joins.count(404) - limits.WRONG_SHORT_CODES_AN_HOUR.by_address < 5
        assert 0 <= pairings.count(403) - limits.WRONG_CODES_AN_HOUR.by_address < 5
        assert {*joins, *pairings} == {403, 404, 429}

        refusals = [http.get("/join", params={"code": "AAAAAA"}).text for _ in range(3)]
        assert "link still works" in "".join(refusals)
        assert friend.request("GET", "/join", params={"code": short}).status_code == 302
        assert use(Browser(http), link_of(friend)["url"]).is_success
        assert use(Browser(http), server.owners_link()).is_success
        assert invited_by(owner, http).see()


def test_a_stranger_cannot_use_up_what_friends_need_to_move(database):
    server = RunningServer(database, *PUBLIC, limits={"MEGABYTES_AN_HOUR": [None, 1]})
    with server, server.client() as http:
        owner = owner_of(server, http)
        friend, stranger = invited_by(owner, http), Browser(http)
        assert stranger.request("GET", f"/t/{'a' * 20}").status_code == 404
        sent = [stranger.request("POST", "/api/qr", content=b" " * 300_000) for _ in range(5)]
        assert sent[-1].status_code == 429
        for person in (friend, owner):
            assert person.request("POST", "/api/qr", content=b" " * 300_000).status_code == 400
