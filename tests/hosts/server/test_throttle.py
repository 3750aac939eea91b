"""The limits on a visitor, at a real server. Each test comes from an address of its own."""

import json
import socket

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.devices import Browser
from tests.support.server import Person, RunningServer, seated, until

LIMITS = {
    "TABLES_AN_HOUR": [3, 5],
    "UNFINISHED_TABLES": [2, None],
    "SOCKETS_AT_ONCE": [2, 3],
    "MEGABYTES_AN_HOUR": [2, 3],
    "UPLOADS_AN_HOUR": [4, 20],
    "UPLOADS_AT_ONCE": [1, 4],
    "UPLOADED_MOVES_AN_HOUR": [50, 500],
    "QR_CODES_AN_HOUR": [3, 9],
    "MOST_UPLOADS_IN_HAND": 1,
    "MOST_STORY_MOVES": 200,
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    database = tmp_path_factory.mktemp("throttle") / "limited.db"
    with RunningServer(database, "--trusted-proxies", "127.0.0.1", limits=LIMITS) as running:
        yield running
    assert "Traceback" not in running.log


@pytest.fixture
def http(server):
    with server.client_from_afar() as client:
        yield client


def opening(person, **more):
    return person.request("POST", "/api/tables", json={"game": "covens", **more})


def importing(person, notes=0):
    moves = [{"do": "title", "seat": 0, "text": "Bell"}] * notes
    record = {"format": 1, "game": "shroud", "moves": moves}
    return person.request("POST", "/api/stories", json=record)


def deleting(person, opened, erase="true"):
    path = f"/api/tables/{opened.json()['code']}?erase={erase}"
    person.request("DELETE", path).raise_for_status()


def listen(server, person):
    headers = {"authorization": f"Bearer {person.key}"}
    headers["x-forwarded-for"] = person.http.headers["x-forwarded-for"]
    url = f"ws://127.0.0.1:{server.port}/api/tables/{person.code}/live"
    return connect(url, additional_headers=headers)


def test_new_tables_and_imports_count_by_key_and_by_address_but_failures_do_not(http, server):
    ann = Person(http)
    for _ in range(4):
        assert opening(ann, seat=9).status_code == 403
    for way in (opening, importing, opening):
        deleting(ann, way(ann))
    for refused in (opening(ann), importing(ann)):
        assert refused.status_code == 429
        assert "new tables from you: the limit is 3 an hour" in refused.json()["error"]
        assert 0 < int(refused.headers["retry-after"]) <= 1_200
    assert [opening(Person(http)).status_code for _ in range(3)] == [201, 201, 429]
    assert f"Refused {http.headers['x-forwarded-for']}: Too many new tables" in server.log


def test_unfinished_tables_are_limited_until_one_goes(http):
    ann = Person(http)
    first, _, refused = (opening(ann) for _ in range(3))
    assert (refused.status_code, refused.headers.get("retry-after")) == (429, None)
    assert "You have 2 unfinished tables" in refused.text
    deleting(ann, first)
    assert opening(ann).status_code == 201


@pytest.mark.parametrize("kind", [Browser, Person])
def test_deleted_tables_count_until_a_person_erases_one(http, kind):
    ann = kind(http)
    first, _ = opening(ann), opening(ann)
    deleting(ann, first, erase="false")
    assert "2 unfinished tables, counting deleted ones" in opening(ann).text
    assert len(ann.request("GET", "/api/deleted-tables").json()) == 1
    deleting(ann, first)
    assert opening(ann).status_code == 201


def test_a_rematch_counts_once(http):
    (ann,) = seated(http, 1)
    ann.act("bot", seat=1)
    until(lambda: ann.see()["over"])
    for _ in range(2):
        (code,) = {ann.act("rematch")["code"] for _ in range(3)}
        ann.request("DELETE", f"/api/tables/{code}").raise_for_status()
    assert ann.attempt("rematch").status_code == 429


def test_a_socket_too_many_is_told_why_and_a_closed_one_makes_room(http, server):
    ann = Person(http).open()

    def admitted():
        with listen(server, ann) as another:
            return "error" not in json.loads(another.recv())

    with listen(server, ann), listen(server, ann), listen(server, ann) as third:
        assert "the limit is 2 at once" in json.loads(third.recv())["error"]
        with pytest.raises(ConnectionClosed, match="4429"):
            third.recv()
    until(admitted)


def test_what_is_sent_is_counted_whatever_it_is(http):
    ann, padded = Person(http), json.dumps({"url": "a"}).ljust(900_000)
    answers = [ann.request("POST", "/api/qr", content=padded) for _ in range(3)]
    assert [each.status_code for each in answers] == [200, 200, 429]
    assert "megabytes" in answers[-1].text


def test_qr_codes_are_limited_because_they_are_slow_to_draw(http):
    ann = Person(http)
    statuses = [ann.request("POST", "/api/qr", json={"url": "a"}).status_code for _ in range(4)]
    assert statuses == [200, 200, 200, 429]


def test_uploads_count_even_when_they_fail(http):
    ann = Person(http)
    statuses = [ann.request("POST", "/api/spells", content="?").status_code for _ in range(5)]
    assert statuses == [400, 400, 400, 400, 429]


def test_the_moves_in_imports_are_limited_each_and_together(http):
    ann = Person(http)
    assert "201 moves and notes, and the limit is 200" in importing(ann, 201).text
    assert importing(ann, 40).status_code == 201
    assert "uploaded moves" in importing(ann, 40).text
    assert len(ann.request("GET", "/api/tables").json()) == 1


def begin_upload(server, person, size):
    client = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    client.sendall(
        f"POST /api/stories HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {person.key}\r\n"
        f"x-forwarded-for: {person.http.headers['x-forwarded-for']}\r\n"
        f"content-length: {size}\r\nexpect: 100-continue\r\n\r\n".encode()
    )
    return client


def test_a_record_past_the_limit_is_refused_before_any_of_it_is_sent(http, server):
    with begin_upload(server, Person(http), 50_000_001) as client:
        assert client.recv(12) == b"HTTP/1.1 413"


def test_a_file_of_no_stated_size_is_cut_off_at_the_limit(http):
    refused = http.post("/api/spells", content=iter([b"#" * 60_000] * 2))
    assert (refused.status_code, "limit of 0.1 MB" in refused.text) == (413, True)


def test_a_stalled_upload_holds_its_senders_place_and_nobody_elses(http, server):
    ann, bo = Person(http), Person(http)
    with begin_upload(server, ann, 1_000) as client:
        assert client.recv(12) == b"HTTP/1.1 100"
        assert "uploads from you: the limit is 1 at once" in importing(ann).text
        assert importing(bo).status_code == 201
    until(lambda: importing(ann).status_code == 201)


def test_too_many_requests_get_json_a_page_or_a_closed_socket(database):
    limits = {"REQUESTS_A_MINUTE": [1, 3]}
    with RunningServer(database, limits=limits) as server, httpx.Client() as http:
        # With no proxy to trust, a forged address changes nothing.
        asked = (
            http.get(f"{server.url}/api/nowhere", headers={"x-forwarded-for": f"192.0.2.{number}"})
            for number in range(100)
        )
        refused = next(each for each in asked if each.status_code != 404)
        assert "requests from your network: the limit is 3 a minute" in refused.json()["error"]
        page = until(lambda: (got := http.get(server.url)).status_code == 429 and got)
        assert "<p>Too many requests from" in page.text
        assert 0 < int(page.headers["retry-after"]) <= 60
        assert "default-src 'none'" in page.headers["content-security-policy"]
        with connect(f"ws://127.0.0.1:{server.port}/t/x/live") as live:
            assert "Too many requests" in live.recv()
    assert server.log.count("name it in --trusted-proxies") == 1
