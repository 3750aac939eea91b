"""Every place that takes a file, given every file that belongs somewhere else."""

import gzip
import io
import json
import random
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

import witchtable
from tests.support.in_process_device import device_client
from tests.support.server import Person
from witchtable.games.shroud.exports import export, export_folder
from witchtable.storage.backups import back_up
from witchtable.tables.local import Saves

ROOT = Path(__file__).parents[2]
STORY = ROOT / "tests/records/shroud-two-witches.json"
BACKUP = (ROOT / "tests/formats/everything-1.json").read_text("utf-8")
PICTURE = (ROOT / "src/witchtable/web/static/icons/192.png").read_bytes()
NOISE = random.Random(1).randbytes(300_000)

# What each is called, and words of what to do. With None, it is where to get the right file.
TOLD = {
    "obsidian": ("a zipped Obsidian folder", "open the file in it that ends in .json"),
    "zip": ("a zip file", "Unpack it"),
    "gzip": ("a compressed file", "Unpack it"),
    "docx": ("a document", None),
    "png": ("a picture", None),
    "large jpeg": ("a picture", None),
    "webp": ("a picture", None),
    "heic": ("a picture", None),
    "svg": ("a picture", None),
    "pdf": ("a PDF", None),
    "rtf": ("rich text", "plain text"),
    "html": ("a web page", "only for reading"),
    "markdown": ("a Markdown or Lonelog export", "only for reading"),
    "lonelog": ("a Markdown or Lonelog export", "only for reading"),
    "server's backup": ("a server's backup", "`witchtable restore`"),
    "database": ("a database", "--database"),
    "backup": ("a player's backup", '"Restore from a file"'),
    "backup in utf-16": ("a player's backup", '"Restore from a file"'),
    "backup with puzzles": ("a player's backup", '"Restore from a file"'),
    "record": ("a record", '"Open a story from its file"'),
    "spells": ("a spell file", "--spells"),
}
BACKUPS = {name for name in TOLD if name.startswith("backup")}
DATABASES = {"server's backup", "database"}
# What each place asks for, the files that it takes, and words of where to get one.
ROUTES = {
    "/api/backup": ("a player's backup or a record", {"record", *BACKUPS}, '"Save everything"'),
    "/api/stories": ("a record", {"record"}, '"The whole story as one file"'),
    "/api/reviews": ("a record", {"record"}, '"Download the record"'),
    "/api/spells": ("a spell file", {"spells"}, ".toml"),
}
COMMANDS = {
    "replay {}": ROUTES["/api/stories"],
    "review {}": ROUTES["/api/reviews"],
    "export {} --as html": ROUTES["/api/stories"],
    "play covens --spells {}": ROUTES["/api/spells"],
    "simulate covens --games 1 --spells {}": ROUTES["/api/spells"],
    "restore {} --yes": ("a server's backup", DATABASES, "`witchtable backup`"),
    "saves --database {}": ("a database", DATABASES, "in which the games are saved"),
}


def zipped(name):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(name, "{}")
    return packed.getvalue()


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, story = tmp_path_factory.mktemp("files"), witchtable.load(STORY)
    Saves(str(folder / "saves.db")).close()
    back_up(str(folder / "saves.db"), folder / "copy.db")
    with closing(sqlite3.connect(folder / "other.db")) as other:
        other.execute("CREATE TABLE shopping (item)")
    days = {str(day): {"answer": "1", "right": True} for day in range(3_000)}
    with_puzzles = {"puzzle_results": {"format": 1, "days": days}} | json.loads(BACKUP)
    return {
        "obsidian": export_folder(story, fiction_only=False),
        "zip": zipped("story.json"),
        "gzip": gzip.compress(STORY.read_bytes()),
        "docx": zipped("[Content_Types].xml"),
        "png": PICTURE,
        "large jpeg": b"\xff\xd8\xff\xe1" + NOISE,
        "webp": (ROOT / "docs/pictures/shroud.webp").read_bytes(),
        "heic": b"\0\0\0\x18ftypheic" + NOISE[:99],
        "svg": (ROOT / "src/witchtable/web/static/art/logo.svg").read_bytes(),
        "pdf": b"%PDF-1.7\n" + NOISE[:99],
        "rtf": rb"{\rtf1\ansi [[tiles]]}",
        **{
            form: export(story, form, fiction_only=False, art=lambda _: b"").encode()
            for form in ("html", "markdown", "lonelog")
        },
        "server's backup": (folder / "copy.db").read_bytes(),
        "database": (folder / "other.db").read_bytes(),
        "backup": BACKUP.encode(),
        "backup in utf-16": BACKUP.encode("utf-16"),
        "backup with puzzles": json.dumps(with_puzzles).encode(),
        "record": STORY.read_bytes(),
        "spells": (ROOT / "examples/spells.toml").read_bytes(),
    }


def check(refusal, name, wanted, source):
    called, to_do = TOLD[name]
    assert f"That is {called}, not {wanted}. " in refusal, name
    assert (to_do or source) in refusal, name


@pytest.fixture(params=["server", "device"])
def person(request):
    if request.param == "server":
        yield Person(request.getfixturevalue("http"))
    else:
        with device_client() as client:
            yield client


def test_every_route_names_the_file_and_says_what_to_do(person, files):
    for route, (wanted, taken, source) in ROUTES.items():
        for name in TOLD.keys() - taken:
            refused = person.request("POST", route, content=files[name])
            assert refused.status_code in (400, 413)
            check(refused.json()["error"], name, wanted, source)
        unknown = person.request("POST", route, content=NOISE[:999]).json()["error"]
        assert unknown.startswith(f"That is some other program's file, not {wanted}.")
    assert person.request("GET", "/api/tables").json() == []


def test_no_other_route_takes_a_file():
    with device_client() as client:
        handlers = [(each.path, getattr(each, "route_handlers", ())) for each in client.routes]
    unbounded = {
        path for path, own in handlers if any(each.request_max_body_size is None for each in own)
    }
    assert unbounded == set(ROUTES)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_names_the_file_and_says_what_to_do(run, files, tmp_path, command):
    wanted, taken, source = COMMANDS[command]
    for name in TOLD.keys() - taken:
        (file := tmp_path / "picked").write_bytes(files[name])
        result = run(*(word.format(file) for word in command.split()))
        assert (result.status, file.read_bytes()) == (1, files[name])
        check(" ".join(result.err.split()), name, wanted, source)


def test_a_passphrase_file_must_be_text(run, tmp_path):
    (tmp_path / "picked").write_bytes(PICTURE)
    result = run("serve", "--no-browser", "--port", 0, "--passphrase-file", tmp_path / "picked")
    assert "That is a picture, not plain text." in " ".join(result.err.split())


def test_a_file_past_the_limit_is_named_too(run, tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.write(PICTURE)
        file.truncate(60_000_000)
    assert "That is a picture, not a record." in run("replay", tmp_path / "huge").err


@pytest.mark.parametrize(
    ("route", "name", "label"),
    [
        ("/api/stories", "covens-coven", "Review a game from its file"),
        ("/api/backup", "covens-coven", "Review a game from its file"),
        ("/api/reviews", "shroud-playtest", "Open a story from its file"),
    ],
)
def test_the_other_games_record_is_sent_to_its_own_place(http, records, route, name, label):
    refused = Person(http).request("POST", route, content=(records / f"{name}.json").read_bytes())
    assert f'"{label}"' in refused.json()["error"]
    assert label in http.get("/").text


def test_a_damaged_file_of_the_right_kind_is_still_told_its_line():
    with pytest.raises(witchtable.BadRecord, match="damaged at line 3"):
        witchtable.loads(b'{"format": 1, "game": "shroud",\n"moves": [\n\0\0\0')
