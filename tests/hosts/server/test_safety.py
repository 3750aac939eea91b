import re

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.server import Person, seated

QUICK_GAME = {"game": "covens", "start": True}


def token(http):
    return re.search(r'data-csrf="(\w+)"', http.get("/").text)[1]


def test_a_cookie_alone_changes_nothing(http):
    csrf = token(http)
    assert http.post("/api/tables", json=QUICK_GAME).status_code == 403
    assert (
        http.post("/api/tables", json=QUICK_GAME, headers={"x-csrf-token": "0"}).status_code == 403
    )
    assert (
        http.post("/api/tables", json=QUICK_GAME, headers={"x-csrf-token": csrf}).status_code == 201
    )


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1"])
def test_requests_and_sockets_from_another_site_are_refused(http, server, origin):
    headers = {"x-csrf-token": token(http), "origin": origin}
    assert "other sites" in http.post("/api/tables", json=QUICK_GAME, headers=headers).text
    http.cookies.clear()
    code = Person(http).open().code
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{server.port}/t/{code}/live", origin=origin)


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:1", 200), ("[::1]:1", 200), ("other.example", 403), ("127.0.0.1.example", 403)],
)
def test_on_loopback_only_local_names_are_answered(http, host, status):
    assert http.get("/healthz", headers={"host": host}).status_code == status


@pytest.mark.parametrize("path", ["/", "/rulings", "/nowhere", "/t/nowhere", "/api/tables/x"])
def test_every_answer_has_a_strict_content_security_policy(http, path):
    policy = http.get(path).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_the_cookie_is_out_of_reach_of_scripts_and_other_sites(http):
    cookie = http.get("/").headers["set-cookie"].lower()
    assert "httponly" in cookie
    assert "samesite=lax" in cookie


def test_keys_are_in_neither_the_database_nor_the_log(http, server):
    (ann,) = seated(http, 1)
    secrets = [ann.key, ann.act("key")["key"]]
    stored = b"".join(path.read_bytes() for path in server.database.parent.iterdir())
    assert ann.code.encode() in stored
    assert not any(secret.encode() in stored for secret in secrets)
    assert ann.code not in server.log


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b"[]", 400),
        (b'{"do": "fly"}', 400),
        (b"[" * 100_000, 400),
        (b" " * 2_000_000, 413),
    ],
    ids=["cut", "list", "unknown", "deep", "huge"],
)
def test_a_malformed_request_gets_a_sentence(http, body, status):
    ann = Person(http).open()
    response = ann.request("POST", f"/api/tables/{ann.code}/actions", content=body)
    assert (response.status_code, list(response.json())) == (status, ["error"])


def test_markup_in_names_and_talk_stays_text(http):
    ann = Person(http).open(seat=1, name="<i>Ann</i>", start=True)
    ann.move({"do": "say", "seat": 1, "text": '"><script>alert(1)</script>\n```'})
    page = ann.http.get(f"/t/{ann.code}").text
    assert "&lt;i&gt;Ann" in page
    assert "<script>alert" not in page
    assert "<i>Ann" not in page
