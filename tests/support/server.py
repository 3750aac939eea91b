"""A real server in a process of its own, and a client for its API."""

import itertools
import json
import os
import re
import socket
import ssl
import subprocess
import sys
import time
from pathlib import Path

import httpx

ROOT = Path(__file__).parents[2]
OPEN_TO_ALL = ("--public-url", "http://attic.test", "--who-opens", "anyone")
_TRUSTS_NOBODY = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # httpx would read certificates each time
_ADDRESSES = (f"192.0.2.{number}" for number in itertools.count(1))


class RunningServer:
    """A visitor's limits are off, unless `flags` or `limits` (new values, by name) say more."""

    def __init__(
        self, database, *flags, port=0, limits=None, env=None, module="seeded", opens_browser=False
    ):
        skip_if_quick()
        self.database, self.flags = database, flags
        self.port = port or (free_port() if "--public-url" in flags else 0)  # it would print none
        self._browser = [] if opens_browser else ["--no-browser"]
        self._module = "altered" if limits else module
        self._env = {
            "WITCHTABLE_VISITOR_LIMITS": "off" if limits is None else "1",
            "ALTERED_LIMITS": json.dumps(limits),
            **(env or {}),
        }
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        command = [
            sys.executable,
            "-m",
            f"tests.support.{self._module}",
            "serve",
            *self._browser,
            *self.flags,
        ]
        command += ["--port", str(self.port), "--database", str(self.database)]
        self._log = self.database.with_suffix(".log")
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                command, stdout=log, stderr=log, cwd=ROOT, env=os.environ | self._env
            )
        try:
            until(lambda: "Ctrl-C" in self.log or self.process.poll() is not None, seconds=180)
        except BaseException:
            self.kill()
            raise
        assert self.process.poll() is None, self.log
        self.port = self.port or int(re.search(r"127\.0\.0\.1:(\d+)", self.log)[1])
        self.url = f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return self._log.read_text("utf-8")

    def client(self, **headers):
        return httpx.Client(base_url=self.url, timeout=60, headers=headers, verify=_TRUSTS_NOBODY)

    def client_from_afar(self):
        """At an address of its own, if the server trusts 127.0.0.1 as its proxy."""
        return self.client(**{"x-forwarded-for": next(_ADDRESSES)})

    def owners_link(self, url=None):
        command = [sys.executable, "-m", "witchtable", "owner-link", "--url", url or self.url]
        command += ["--database", str(self.database)]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        self.process.wait()


def skip_if_quick():
    if os.environ.get("WITCHTABLE_QUICK"):
        import pytest  # which the benchmarks, who use these servers too, do not install

        pytest.skip("`make quick` starts no server.")


def free_port():
    """It is left in TIME_WAIT, so that a server can take it by number, and nobody by chance."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        with socket.create_connection(spare.getsockname()):
            spare.accept()[0].close()
        return spare.getsockname()[1]


def until(condition, seconds=60):
    """The limit only ends a test that would otherwise hang."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return result


class Person:
    """Someone using the API with a key of their own."""

    _ids = itertools.count()

    def __init__(self, http: httpx.Client, code=None):
        self.http, self.code = http, code
        self.key = http.post("/api/keys").json()["key"]

    def request(self, method, path, **more):
        return self.http.request(
            method, path, headers={"authorization": f"Bearer {self.key}"}, **more
        )

    def open(self, game="covens", **settings):
        body = {"game": game, "name": "Ann", "pace": "instant", "bots": "steady", **settings}
        response = self.request("POST", "/api/tables", json=body)
        assert response.is_success, response.text
        self.code = response.json()["code"]
        return self

    def get(self, path=""):
        return self.request("GET", f"/api/tables/{self.code}{path}")

    def see(self):
        return self.get().raise_for_status().json()

    def attempt(self, do, **keys):
        return self.request("POST", f"/api/tables/{self.code}/actions", json={"do": do, **keys})

    def act(self, do, **keys):
        response = self.attempt(do, **keys)
        assert response.is_success, response.text
        return response.json()

    def attempt_move(self, move, **keys):
        turns = (each["turn"] for each in self.see()["sights"] if each["seat"] == move.get("seat"))
        keys = {"id": f"move-{next(self._ids)}", "turn": next(turns, 0), **keys}
        return self.attempt("move", move=move, **keys)

    def move(self, move, **keys):
        response = self.attempt_move(move, **keys)
        assert response.is_success, response.text
        return response.json()

    def asked(self):
        return next((sight for sight in self.see()["sights"] if sight["prompt"]), None)

    def answer(self, rng):
        """Makes one random move, if any is due."""
        if sight := self.asked():
            if sight["prompt"]["kind"] == "look":
                self.act("look", round=sight["view"]["round"])
            else:
                response = self.attempt_move(rng.choice(sight["moves"]))
                assert response.is_success or "already been cast" in response.text, response.text

    def step(self, do, **keys):
        turn = self.see()["sights"][0]["turn"]
        return self.attempt(do, id=f"step-{next(self._ids)}", turn=turn, **keys)

    def story(self):
        return [told["text"] for told in self.see()["history"]]


def short_code_of(http, code):
    return re.search(r'class="short-code">(\w{3} \w{3})<', http.get(f"/t/{code}").text)[1]


def finish(people, rng):
    def over():
        for person in people:
            person.answer(rng)
        return people[0].see()["over"]

    until(over, seconds=180)


def seated(http, *seats, **settings):
    """People in these seats of a three-town game that has begun, with bots in any others."""
    first = Person(http).open(seat=seats[0], options={"towns": 3}, **settings)
    people = [first, *(Person(http, first.code) for _ in seats[1:])]
    for person, seat, name in zip(people[1:], seats[1:], ("Bo", "Cy", "Di"), strict=False):
        person.act("sit", seat=seat, name=name)
    first.act("start")
    return people
