"""The broker and the relays that a site is built for."""

import json
import re
import runpy
import sys

import msgspec
import pytest

from tools.sitebuild import assembling
from tools.sitebuild.rooms import PUBLIC_BROKER, PUBLIC_ICE_SERVERS, PUBLIC_ROOMS, chosen_rooms
from witchtable.core.errors import BadOptions

RELAY = {"urls": ["turn:relay.example.org:3478?transport=tcp"], "username": "é", "credential": "b"}


@pytest.fixture
def built(tmp_path, monkeypatch):
    """Runs the command without Pyodide, and gives the site's text files."""
    facts = {"routes": ["", "t"], "static": "static/x", "home": '<meta charset="utf-8"></body>'}
    facts |= {"drawn": {}, "base": "/base"}
    archives = dict.fromkeys(["app.bundle", "libraries.bundle", "bots.bundle"], b"[]\n")
    archives |= {"stdlib.zip": b"", "libraries.zip": b""}
    monkeypatch.setattr(assembling, "fetched", lambda: tmp_path)
    monkeypatch.setattr(assembling, "check_fallback", lambda _: None)
    monkeypatch.setattr(assembling, "licences", lambda _: "")
    monkeypatch.setattr(assembling, "_pyodide", lambda _: {})
    monkeypatch.setattr(assembling, "_packed", lambda *_: (facts, archives))

    def build(*flags):
        out = tmp_path / "site"
        monkeypatch.setattr(sys, "argv", ["make site", "--out", str(out), *map(str, flags)])
        runpy.run_module("tools.sitebuild", run_name="__main__")
        files = (each for each in out.rglob("*.*") if each.suffix in (".html", ".js", ".txt"))
        return {each.relative_to(out).as_posix(): each.read_text("utf-8") for each in files}

    return build


def rooms_in(site):
    (script,) = (text for name, text in site.items() if name.endswith("/release.js"))
    return json.loads(re.search(r"RELEASE = (.*);", script)[1])["rooms"]


def reached_by(site):
    """By the policies of the first visit's page, the service worker's pages and the guest's."""
    files = (site.get(name, "") for name in ("index.html", "service-worker.js", "join/index.html"))
    return [found for text in files for found in re.findall("connect-src ([^;]*);", text)]


def test_the_defaults_are_those_of_peerjs(built):
    site = built()
    (peerjs,) = (text for name, text in site.items() if name.endswith("/peerjs.js"))
    servers = re.search(r"iceServers:(\[.*?}\])", peerjs)[1]
    assert rooms_in(site)["iceServers"] == json.loads(re.sub(r"(?<=[{,])(\w+):", r'"\1":', servers))
    host, port = re.search(r'CLOUD_HOST="(.*?)".*?CLOUD_PORT=(\d+)', peerjs).groups()
    assert rooms_in(site)["broker"] == {
        "host": host,
        "port": int(port),
        "path": "/",
        "secure": True,
    }
    assert reached_by(site) == [f"'self' wss://{host}"] * 3
    assert "through peerjs.com and google.com. " in site["join/index.html"]


def test_the_scripts_the_policy_and_the_notice_follow_the_flags(built, tmp_path):
    (file := tmp_path / "ice.json").write_text(json.dumps([RELAY]))
    site = built("--broker", "https://broker.example.org:8443/peers", "--ice-servers", file)
    broker = {"host": "broker.example.org", "port": 8443, "path": "/peers/", "secure": True}
    assert (rooms_in(site)["broker"], rooms_in(site)["iceServers"]) == (broker, [RELAY])
    assert reached_by(site) == ["'self' wss://broker.example.org:8443"] * 3
    assert "through broker.example.org and relay.example.org. " in site["join/index.html"]
    assert [name for name in site if "peerjs.com" in site[name] and "vendor" not in name] == []


def test_none_means_no_stun_and_no_relay(built):
    rooms = rooms_in(built("--ice-servers", "none"))
    assert (rooms["iceServers"], "through peerjs.com. " in rooms["notice"]) == ([], True)


def test_a_site_with_only_the_story_has_no_broker_and_no_page_to_join(built):
    site = built("--games", "shroud")
    assert (rooms_in(site), reached_by(site)) == ({"notice": ""}, ["'self'"] * 2)
    assert [name for name in site if "join/" in name or "guest/" in name] == []


def test_a_bad_flag_builds_nothing(built, tmp_path, capsys):
    with pytest.raises(SystemExit):
        built("--broker", "broker.example.org")
    assert "--broker takes an address such as wss://" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    "broker",
    ["", "ftp://a.org", "wss://a.org:0", "wss://a.org:99999", "wss://a.org; x *", 'wss://a.org/"'],
)
def test_a_broker_that_a_policy_could_not_name_is_refused(broker):
    with pytest.raises(BadOptions, match="--broker takes"):
        chosen_rooms(broker, None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_servers_opens_however_it_was_saved(tmp_path, encoding):
    text = json.dumps([RELAY], ensure_ascii=False, indent=2).replace("\n", "\r\n")
    (file := tmp_path / "ice.json").write_bytes(text.encode(encoding))
    assert msgspec.to_builtins(chosen_rooms(PUBLIC_BROKER, str(file)).ice_servers) == [RELAY]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "cannot be read: no such file"),
        ("", "is not a JSON list of ICE servers"),
        ('[{"urls": "stun:a.org"},]', "trailing comma"),
        ('{"iceServers": []}', "Expected `array`, got `object`"),
        ('[{"url": "stun:a.org"}]', "unknown field `url`"),
        ('[{"urls": []}]', "a server with no address"),
        ('[{"urls": "a.org:3478"}]', "a.org:3478 is not an address"),
        ('[{"urls": "stun:a.org:70000"}]', "is not an address"),
        ('[{"urls": "stun:a.org?transport=udp"}]', "is not an address"),
        ('[{"urls": "turn:a.org?transport=tls"}]', "is not an address"),
        ('[{"urls": "turn:a.org", "username": "a"}]', "needs a username and a credential"),
    ],
)
def test_a_bad_file_of_servers_is_refused_with_the_cause(tmp_path, text, cause):
    file = tmp_path / "ice.json"
    if text is not None:
        file.write_text(text)
    with pytest.raises(BadOptions, match=cause):
        chosen_rooms(PUBLIC_BROKER, str(file))


def test_another_broker_alone_keeps_the_public_relays_and_says_so():
    rooms = chosen_rooms("ws://127.0.0.1:9000", None)
    assert (rooms.origin, rooms.ice_servers) == ("ws://127.0.0.1:9000", PUBLIC_ICE_SERVERS)
    assert "through 127.0.0.1, google.com and peerjs.com. " in rooms.notice
    assert chosen_rooms(PUBLIC_BROKER, None) == PUBLIC_ROOMS
