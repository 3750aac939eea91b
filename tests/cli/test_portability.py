"""What differs between systems: encodings, the forms of paths, and the types of files."""

import codecs
import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import httpx
import pytest

from tests.installed import ASCII, AWKWARD_NAME, STATIC
from tests.support.server import Person, RunningServer
from witchtable.hosts.server.media_types import MEDIA_TYPES
from witchtable.storage.database import files, open_database

PLAY = [sys.executable, "-m", "witchtable", "play", "shroud", "--seed", "1"]
PROSE = "Zoë said “naïve”."
ANSWERS = f"1\n1\n1\nwrite\n{PROSE}\n.\nquit\n"
WINDOWS = {"PYTHONIOENCODING": "cp1252"}


@pytest.mark.parametrize(
    ("settings", "typed"),
    [
        (ASCII, ANSWERS.encode()),
        (WINDOWS, codecs.BOM_UTF8 + ANSWERS.replace("\n", "\r\n").encode()),
    ],
    ids=["UTF-8 in the C locale", "UTF-8 from Notepad"],
)
def test_piped_writing_keeps_its_letters(store, settings, typed):
    done = subprocess.run(PLAY, input=typed, capture_output=True, env=os.environ | settings)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"\\r" not in done.stdout
    assert store.read(1).replay().story(0)[-1] == PROSE


def test_piped_bytes_that_are_not_utf_8_are_marked_and_the_rest_is_kept(store):
    typed = ANSWERS.encode("cp1252")
    subprocess.run(PLAY, input=typed, capture_output=True, env=os.environ | WINDOWS, check=True)
    assert store.read(1).replay().story(0)[-1] == "Zo\ufffd said \ufffdna\ufffdve\ufffd."


def test_typed_writing_keeps_its_letters_in_the_c_locale(store):
    keyboard, terminal = pytest.importorskip("pty").openpty()
    with os.fdopen(keyboard, "wb", buffering=0) as keys, os.fdopen(terminal, "rb") as typed:
        keys.write(ANSWERS.encode())
        subprocess.run(PLAY, stdin=typed, capture_output=True, env=os.environ | ASCII, check=True)
    assert store.read(1).replay().story(0)[-1] == PROSE


def test_a_backup_goes_to_a_folder_that_the_locale_cannot_spell(run, tmp_path):
    run("play", "shroud")
    (folder := tmp_path / AWKWARD_NAME).mkdir()
    command = [sys.executable, "-m", "witchtable", "backup", folder / "games.backup"]
    subprocess.run(command, capture_output=True, env=os.environ | ASCII, check=True)
    assert "Restored 1 game" in run("restore", folder / "games.backup", "--yes").out


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (PurePosixPath("/home/a b/50%?#.db"), "file:///home/a%20b/50%25%3F%23.db"),
        (PureWindowsPath(r"C:\Users\A B\games.db"), "file:///C:/Users/A%20B/games.db"),
        (PureWindowsPath(r"\\nas\club\games.backup"), "file:////nas/club/games.backup"),
    ],
)
def test_sqlite_is_given_any_path_without_a_host(path, address):
    assert files.address_of(path) == address


def test_commits_ask_macos_to_reach_the_disk(database):
    with closing(open_database(str(database))) as opened, opened.transaction(writing=True) as held:
        assert held.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_every_kind_of_static_file_has_a_type_of_ours():
    assert {Path(name).suffix for name in STATIC} == set(MEDIA_TYPES)


def test_a_server_relies_on_neither_the_systems_types_nor_its_locale(database, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        f"import mimetypes\nfor end in {list(MEDIA_TYPES)}: mimetypes.add_type('text/plain', end)"
    )
    settings = ASCII | {"PYTHONPATH": str(tmp_path), "WITCHTABLE_PASSPHRASE": "œil de triton"}
    with RunningServer(database, env=settings) as server, httpx.Client(base_url=server.url) as http:
        static = re.search(r'"(/static/\w+)/', http.get("/").text)[1]
        for name in {Path(name).suffix: name for name in STATIC}.values():
            sent = http.get(static + name).headers["content-type"]
            assert sent.startswith(MEDIA_TYPES[Path(name).suffix])
        permit = Person(http).request("POST", "/api/permits", json={"passphrase": "œil de triton"})
        assert permit.is_success
