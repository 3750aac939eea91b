import contextlib
import logging
import sqlite3

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.server import Person, RunningServer
from witchtable.hosts.server.logs import RedactingFormatter
from witchtable.storage.errors import StoreError
from witchtable.tables.errors import BrokenTable
from witchtable.tables.keys import new_code, new_key

PRIVATE = "Zanzibar"


def test_the_fullest_log_locates_faults_and_holds_nothing_of_anyones(database):
    server = RunningServer(database, "--log-level", "debug", module="failing")
    with server, httpx.Client(base_url=server.url, timeout=60) as http:
        ann = Person(http).open("shroud", name=PRIVATE, title=PRIVATE, start=True)
        ann.act("paragraph", id="one", seat=0, text=PRIVATE)
        secrets = [PRIVATE, ann.key, ann.code, ann.act("key")["key"]]
        assert ann.get(f"/search?q={PRIVATE}").status_code == 500
        assert ann.get(f"/{PRIVATE}").status_code == 404
        url, headers = f"ws://127.0.0.1:{server.port}/t/{ann.code}/live", {}
        headers["authorization"] = f"Bearer {ann.key}"
        with connect(url, additional_headers=headers) as live:
            assert live.recv() == '{"error":"Something went wrong on the server."}'
        with contextlib.closing(sqlite3.connect(database)) as raw, raw:
            raw.execute(
                "CREATE TRIGGER t BEFORE INSERT ON entries BEGIN SELECT RAISE(FAIL, 'full'); END"
            )
        assert ann.attempt("paragraph", id="two", seat=0, text=PRIVATE).status_code == 503
        for _ in range(30):
            ann.get("/search?q=again")
    assert [each for each in secrets if each in server.log] == []
    for useful in (
        "INFO 127.0.0.1 opened game 1 (shroud).",
        "DEBUG 127.0.0.1 POST /api/tables/{code}/actions 200 ",
        "ERROR GET /api/tables/{code}/search failed.",
        "ERROR WS /t/{code}/live failed.",
        'failing.py", line 10, in fail',
        "KeyError\nwhich led to:\n",
        "full",
        "INFO Witchtable has stopped.",
    ):
        assert useful in server.log
    assert server.log.count("search failed.") < 20


@pytest.mark.parametrize(
    ("name", "message", "given", "written"),
    [
        ("uvicorn.error", "%s returned %d", (PRIVATE, 3), "uvicorn.error: ... returned 3"),
        (
            "asyncio",
            f"Exception in callback f('{PRIVATE}')",
            (),
            "asyncio: Exception in callback f",
        ),
        ("asyncio", f"Never retrieved\nfuture: {PRIVATE}", (), "asyncio: Never retrieved"),
        ("witchtable", "%s and %s", (new_key(), new_code()), "[hidden] and [hidden]"),
        ("witchtable", "%s %s", (PRIVATE,), "%s %s"),
        ("witchtable", "%s", (ValueError(PRIVATE),), "ValueError"),
        ("witchtable", "%s", (StoreError(f"It is full.\nDETAIL: {PRIVATE}"),), "It is full."),
        (
            "witchtable",
            "%s",
            (BrokenTable(f"Game 3 no longer replays. Move 17: {PRIVATE} has no Fuel."),),
            "Game 3 no longer replays. Move 17",
        ),
    ],
    ids=range(8),
)
def test_what_is_left_of_a_message(name, message, given, written):
    record = logging.LogRecord(name, logging.ERROR, "", 0, message, given, None)
    assert RedactingFormatter().format(record).partition(" ERROR ")[2] == written
