import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import typer.main
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.nginx import behind_nginx, changed, printed
from tests.support.server import ROOT, Person, free_port, seated
from witchtable import cli

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


def test_every_setting_has_a_variable_and_the_hosting_page_names_both():
    page = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    settings = typer.main.get_command(cli.app).commands["serve"].params
    settings = [each for each in settings if each.name != "bot"]  # which is never read from there
    variables = {each.opts[0]: f"WITCHTABLE_{each.name.upper()}" for each in settings}
    assert dict(re.findall(r"^\| `(--[\w-]+)` \| `(\w+)", page, re.MULTILINE)) == variables
    for each in settings:  # the database's is read by every command that opens one
        assert each.envvar == variables[each.opts[0]] or each.name == "database"


@pytest.mark.parametrize("command", [(), ("serve",)])
def test_the_environment_is_read_with_or_without_the_commands_name(run, monkeypatch, command):
    monkeypatch.setenv("WITCHTABLE_TRUSTED_PROXIES", "nginx")
    assert 'such as 10.0.0.0/8, not "nginx"' in run(*command).err


def test_a_flag_wins_over_its_variable(run, monkeypatch):
    monkeypatch.setenv("WITCHTABLE_GAMES", "chess")
    assert '"go"' in run("serve", "--games", "go").err


def test_a_game_that_is_no_longer_offered_keeps_its_record_to_itself(own_server, own_http):
    ann = Person(own_http).open("shroud")
    assert ann.get("/record").status_code == 200
    own_server.stop()
    own_server.flags = ("--games", "covens")
    own_server.start()
    assert "does not offer" in ann.get("/record").json()["error"]


@posix_only
def test_sigterm_closes_sockets_and_the_store_and_waits_for_no_straggler(own_server, own_http):
    (ann,) = seated(own_http, 1)
    ann.act("bot", seat=1)
    with (
        connect(f"ws://127.0.0.1:{own_server.port}/t/{ann.code}/live") as live,
        socket.create_connection(("127.0.0.1", own_server.port)) as straggler,
    ):
        straggler.sendall(
            b"POST /api/qr HTTP/1.1\r\nhost: localhost\r\ncontent-length: 9\r\n"
            b"expect: 100-continue\r\n\r\n"
        )
        assert straggler.recv(12) == b"HTTP/1.1 100"
        own_server.stop()
        with pytest.raises(ConnectionClosed, match="1012"):
            list(live)
    assert own_server.process.returncode == 0
    assert own_server.log.endswith("Press Ctrl-C to stop.\n")
    assert not Path(f"{own_server.database}-wal").exists()


@pytest.fixture
def unit(tmp_path):
    here = {"/opt/witchtable/bin": Path(sys.executable).parent, "/var/lib/witchtable": tmp_path}
    return changed(printed("ini"), {**here, "=8000": f"={free_port()}"})


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_finds_no_fault_in_the_printed_unit(unit, tmp_path):
    (path := tmp_path / "witchtable.service").write_text(unit)
    command = ["systemd-analyze", "verify", path]
    verdict = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "witchtable" not in verdict.stderr


@posix_only
def test_the_printed_units_command_serves_with_its_variables(unit, tmp_path):
    command = shlex.split(re.search(r"^ExecStart=(.*)", unit, re.MULTILINE)[1])
    env = dict(re.findall(r"^Environment=(\w+)=(.*)", unit, re.MULTILINE))
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "Witchtable is at https://example.org/witches\n"
            health = httpx.get(f"http://127.0.0.1:{env['WITCHTABLE_PORT']}/witches/healthz")
        finally:
            process.terminate()
    assert (health.json(), process.returncode) == ({"status": "ok"}, 0)
    assert (tmp_path / "games.db").exists()


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    with behind_nginx(folder, "--who-opens", "anyone", limits={"TABLES_AN_HOUR": [9, 2]}) as proxy:
        yield proxy


def visiting(proxied, source):
    """From another of this computer's own addresses."""
    if sys.platform != "linux":
        pytest.skip("Only Linux has all of 127.0.0.0/8.")
    transport = httpx.HTTPTransport(verify=proxied.trust, local_address=source)
    return httpx.Client(base_url=proxied.url, transport=transport, timeout=60)


def test_through_nginx_links_cookies_and_sockets_use_the_public_address(proxied):
    with visiting(proxied, "127.0.0.2") as http:
        home = http.get(proxied.url, follow_redirects=True)
        assert {"Path=/witches", "Secure"} <= set(home.headers["set-cookie"].split("; "))
        for link in re.findall(r'(?:href|src)="(/[^"]*)"', home.text):
            assert http.get(home.url.join(link)).status_code == 200, link
        opened = Person(http).request("POST", "/api/tables", json={"game": "covens"}).json()
    assert opened["url"] == f"{proxied.url}/t/{opened['code']}"
    url, origin = opened["url"].replace("https", "wss"), proxied.url.removesuffix("/witches")
    with connect(f"{url}/live", ssl=proxied.trust, origin=origin) as live:
        assert "regions" in json.loads(live.recv())
    logs = [path.read_text() for path in proxied.server.database.parent.glob("*.log")]
    assert len(logs) == 3
    assert opened["code"] not in "".join(logs)


def test_through_nginx_each_visitor_has_their_own_address_and_cannot_forge_one(proxied):
    def opening(source, forged):
        with visiting(proxied, source) as http:
            http.headers["x-forwarded-for"] = forged
            return Person(http).request("POST", "/api/tables", json={"game": "covens"}).status_code

    assert [opening("127.0.0.3", f"192.0.2.{number}") for number in range(3)] == [201, 201, 429]
    assert opening("127.0.0.4", "127.0.0.3") == 201
    assert "Refused 127.0.0.3" in proxied.server.log


def test_through_nginx_a_large_story_can_be_imported(proxied):
    moves = [{"do": "write", "seat": 0, "text": "a" * 100_000}] * 20
    with visiting(proxied, "127.0.0.5") as http:
        story = {"format": 1, "game": "shroud", "moves": moves}
        assert Person(http).request("POST", "/api/stories", json=story).status_code == 201
