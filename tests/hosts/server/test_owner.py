"""The command that starts the server opens a browser that is paired with its owner."""

import contextlib
import os
import re
import sys
import threading
import time
from types import SimpleNamespace

import httpx
import pytest

from tests.support.devices import Browser, paired, tables_of, use
from tests.support.server import RunningServer, until
from witchtable.core import limits
from witchtable.hosts.server import browser


@contextlib.contextmanager
def started(database, *flags):
    """Gives a client, and the address at which the command opened a browser."""
    opened, script = database.with_name("opened"), database.with_name("browser.py")
    opened.write_text("")
    script.write_text(f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])")
    env = {"BROWSER": f"{sys.executable} {script} %s"}
    with RunningServer(database, *flags, env=env, opens_browser=True) as server:
        address = until(opened.read_text)
        with server.client() as http:
            if sys.platform == "linux":  # where other users can read the browser's command line
                assert "pair" not in address
                address = http.get(address).headers["location"]
            yield http, address
    assert "pair#" not in server.log


@pytest.fixture
def at_the_terminal(run, store):
    run("play", "shroud", "--seed", 3, typed=[1, 1, 1])
    return store.listings()[0].code


def test_each_browser_that_the_command_opens_has_all_the_owners_games(database, at_the_terminal):
    with started(database) as (http, address):
        first = Browser(http).open("shroud")
        assert use(first, address, "/preview").json()["from_command"]
        assert use(first, address).is_success
        assert use(Browser(http), address).status_code == 403
    with started(database) as (http, address):
        second = Browser(http).open("shroud")
        assert use(second, address).is_success
        phone = paired(second, Browser(http, via="a tunnel"))
        everything = {at_the_terminal, first.code, second.code}
        assert tables_of(Browser(http, key=first.key)) == tables_of(phone) == everything
        phone.code = at_the_terminal
        assert phone.asked()


def test_the_owners_link_is_refused_through_a_proxy(database):
    with started(database) as (http, address):
        for header in ("x-forwarded-for", "forwarded", "via", "x-real-ip"):
            visitor = Browser(http, **{header: "127.0.0.1"})
            assert "only on the computer" in use(visitor, address).text
        assert use(Browser(http), address).is_success


def test_the_owner_is_one_person_at_home_and_at_each_public_address(database, at_the_terminal):
    begun = {at_the_terminal}
    for public in ("http://monday.test", None, "http://friday.test/witches/", None):
        with started(database, *(("--public-url", public) if public else ())) as (http, address):
            assert address.startswith(f"{(public or str(http.base_url)).rstrip('/')}/pair#")
            owner = Browser(http, **({"x-forwarded-for": "192.0.2.1"} if public else {}))
            assert use(owner, address, "/preview").json()["at_server"] == (not public)
            use(owner, address).raise_for_status()
            assert tables_of(owner) == begun
            begun.add(owner.open("shroud").code)
            assert use(Browser(http), address).status_code == 403


def test_at_a_terminal_the_public_link_that_is_printed_is_the_one_that_the_browser_uses_up(
    run, monkeypatch
):
    opened = []
    monkeypatch.setattr(browser, "open_browser", lambda link, _: opened.append(link))
    monkeypatch.setattr("witchtable.hosts.server.run.Server.run", lambda self, _: self._ready())
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    printed = run("serve", "--port", 0, "--public-url", "https://evening.test").out
    assert re.findall(r"\S+/pair#\S+", printed) == until(lambda: opened)
    assert "for you alone" in printed


def test_coming_from_loopback_makes_nobody_the_owner_of_a_public_server(database, at_the_terminal):
    """A bare tunnel adds no header, and its visitor may claim any Host."""
    with started(database, "--public-url", "http://evening.test") as (http, _):
        for headers in ({}, {"host": "localhost"}, {"x-forwarded-for": "127.0.0.1"}):
            stranger = Browser(http, **headers)
            assert tables_of(stranger) == set()
            opening = stranger.request("POST", "/api/tables", json={"game": "covens"})
            assert opening.status_code == 403


def test_the_command_makes_a_link_for_a_server_that_has_no_screen(place, run, monkeypatch):
    def link():
        return run("owner-link", "--url", "http://club.test/").out.strip()

    with (
        RunningServer(place, "--public-url", "http://club.test") as server,
        server.client() as http,
    ):
        assert "`witchtable owner-link`" in server.log
        replaced, latest = link(), link()
        assert latest.startswith("http://club.test/pair#")
        assert use(Browser(http), replaced).status_code == 403
        assert use(owner := Browser(http), latest, "/preview").json()["from_command"]
        assert use(owner, latest).is_success
        assert use(Browser(http), latest).status_code == 403
        assert owner.open().code

        with monkeypatch.context() as earlier:
            earlier.setattr("witchtable.cli.owner_link.time", SimpleNamespace(time=long_ago))
            stale = link()
        assert use(Browser(http), stale).status_code == 403
    assert "pair#" not in server.log


def test_no_link_is_made_that_could_not_work(place, run):
    assert "No server is using" in run("owner-link").err
    assert not list(place.folder.glob("*.db*"))
    run("play", "shroud", "--seed", 3, typed=[1, 1, 1])
    assert "No server is using" in run("owner-link").err
    for command in (["owner-link"], ["seat-link", 1]):
        assert "must look like https://" in run(*command, "--url", "club.test").err


def long_ago():
    return time.time() - limits.PAIRING_MINUTES * 60


def test_seeming_to_be_near_opens_none_of_the_terminals_games(database, at_the_terminal):
    with started(database) as (http, address):
        near = Browser(http, at_the_terminal)  # as through a tunnel that adds no header
        assert (tables_of(near), near.get("/record").status_code) == (set(), 403)
        use(near, address).raise_for_status()
        assert (tables_of(near), near.get("/record").status_code) == ({at_the_terminal}, 200)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lists each socket's user.")
def test_another_user_who_goes_where_the_browser_was_sent_is_not_told_the_link(monkeypatch):
    opened, link, home = [], "http://home.test/pair#secret", "http://home.test/"
    monkeypatch.setattr("webbrowser.open", opened.append)
    opening = threading.Thread(target=browser.open_browser, args=(link, home), daemon=True)
    opening.start()
    (address,) = until(lambda: opened)
    with monkeypatch.context() as as_another:
        other = os.getuid() + 1
        as_another.setattr("os.getuid", lambda: other)
        as_another.setattr(browser, "_ROOT", other)
        assert httpx.get(address).headers["location"] == home
    assert httpx.get(address).headers["location"] == link
    until(lambda: not opening.is_alive())


def test_where_sockets_are_not_listed_the_browser_is_given_the_link(monkeypatch, tmp_path):
    monkeypatch.setattr("webbrowser.open", (opened := []).append)
    monkeypatch.setattr(browser, "_SOCKETS", tmp_path / "none")
    browser.open_browser("the link", "home")
    assert opened == ["the link"]
