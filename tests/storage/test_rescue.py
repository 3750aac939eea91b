"""Where the service on the hosting page leaves games that it has to rescue."""

import os
import re
import shutil
import sys
from contextlib import closing

import pytest

from tests.support.nginx import printed
from tests.support.server import Person, RunningServer, until
from witchtable.tables.local import Saves


def test_the_printed_units_temporary_folder_is_one_that_systemd_keeps():
    unit = printed("ini")
    kept = re.search(r"^CacheDirectory=(.*)", unit, re.MULTILINE)[1]
    assert f"\nEnvironment=TMPDIR=/var/cache/{kept}\n" in unit


@pytest.mark.skipif(sys.platform == "win32", reason="Windows deletes no file that is open.")
def test_games_whose_folder_is_deleted_are_there_after_the_server_has_stopped(tmp_path):
    state, cache = tmp_path / "state", tmp_path / "cache"
    state.mkdir(), cache.mkdir()
    homeless = {"TMPDIR": str(cache), "HOME": os.devnull, "XDG_DATA_HOME": ""}
    with RunningServer(state / "games.db", env=homeless) as server:
        with server.client() as http:
            Person(http).open("shroud")
        shutil.rmtree(state)
        until(lambda: list(cache.glob("*-rescued-*.db")))
    (copy,) = cache.glob("*-rescued-*.db")
    with closing(Saves(str(copy))) as rescued:
        assert len(rescued.listings()) == 1
