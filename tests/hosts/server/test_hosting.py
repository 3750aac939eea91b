import contextlib
import json
import os
import random
import re
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.devices import owner_of
from tests.support.server import Person, finish, seated, until


def sql(database, statement):
    with contextlib.closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_a_table_survives_being_killed_again_and_again(own_server, own_http):
    (ann,) = seated(own_http, 1)
    rng = random.Random(1)
    for attempt in range(3):
        sight = until(lambda: ann.asked() or ann.see()["over"])
        if sight is True:
            break
        move = {"move": sight["moves"][-1], "turn": sight["turn"], "id": f"m{attempt}"}
        answer = ann.act("move", **move)
        own_server.kill()  # the bots are in the middle of their moves
        own_server.start()
        assert ann.act("move", **move) == answer
    finish([ann], rng)


def test_bots_play_on_after_a_restart_with_nobody_looking(own_server, own_http, database):
    (ann,) = seated(own_http, 1, pace="easy")
    ann.act("bot", seat=1)
    own_server.kill()
    sql(database, """UPDATE tables SET setup = json_set(setup, '$.preferences.pace', 'instant')""")
    own_server.start()
    until(lambda: sql(database, "SELECT over FROM tables") == [(1,)])


def test_a_move_that_cannot_be_saved_is_not_made_and_play_resumes(own_http, database):
    (ann,) = seated(own_http, 1)
    move = {"do": "nominate", "seat": 1, "first": 1}
    sql(database, "CREATE TRIGGER t BEFORE INSERT ON entries BEGIN SELECT RAISE(FAIL, 'full'); END")
    failed = ann.attempt_move(move, id="same")
    assert failed.status_code == 503
    assert str(database) not in failed.text
    assert "You vote to go first." not in ann.story()
    sql(database, "DROP TRIGGER t")
    ann.move(move, id="same")
    assert "You vote to go first." in ann.story()


def test_a_game_that_no_longer_replays_can_be_exported_and_deleted(own_server, own_http, database):
    (ann,), (bo,) = seated(own_http, 1), seated(own_http, 1)
    own_server.stop()
    sql(database, """UPDATE entries SET body = '{"do": "fly"}' WHERE table_id = 1 AND seq = 9""")
    own_server.start()
    assert ann.get().status_code == 410
    assert {"do": "fly"} in ann.get("/record").json()["moves"]
    assert Person(own_http, ann.code).get("/record").status_code == 403
    assert ann.request("DELETE", f"/api/tables/{ann.code}").status_code == 204
    assert bo.asked()


def test_the_terminal_and_the_browser_share_their_saves(own_server, own_http, run):
    run("play", "covens", "--as", "town", "--seed", 3)
    owner = owner_of(own_server, own_http)
    (code,) = re.findall(r'href="/t/(\w+)"', owner.load())
    assert "Vote who goes first" in owner.load(f"/t/{code}")
    run("resume", typed=["town 1"])
    assert "tap a card to give or swap" in owner.load(f"/t/{code}")

    with httpx.Client(base_url=own_server.url) as program:
        seated(program, 1, 2)
    assert "Round 1, Census" in run("saves").out
    assert "shared with other people" in run("resume", 2).err


def test_a_taken_port_and_a_second_server_get_clear_messages(own_server, run):
    assert f"Port {own_server.port} is taken" in run("serve", "--port", own_server.port).err
    assert "already using" in run("serve", "--port", 0).err


def test_the_api_describes_itself(http):
    described = http.get("/api/openapi.json").json()
    assert {"/api/keys", "/api/tables", "/api/tables/{code}/actions"} <= set(described["paths"])
    assert '"rematch"' in json.dumps(described)


def test_the_example_bot_plays_a_whole_game(server):
    example = Path(__file__).parents[3] / "examples" / "api_bot.py"
    done = subprocess.run(
        [sys.executable, example, server.url], capture_output=True, text=True, check=True
    )
    assert re.search(r"(wins?|nobody wins)\.$", done.stdout.strip())


@pytest.mark.parametrize("url", ["example.org", "ftp://example.org", "https://example.org/?a"])
def test_a_bad_public_url_is_explained(run, url):
    assert "must look like https://" in run("serve", "--port", 0, "--public-url", url).err


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_is_a_clean_stop(own_server):
    own_server.process.send_signal(signal.SIGINT)
    assert own_server.process.wait() == 0
    assert own_server.log.endswith("Press Ctrl-C to stop.\n")
