import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import witchtable
from witchtable import cli
from witchtable.games.covens.rules.spell_file import parse_spells
from witchtable.games.covens.rules.spells import tiles_of

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CHANGELOG = ROOT / "CHANGELOG.md"
TUNNEL = ROOT / "src/witchtable/hosts/server/inviting/tunnel.md"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def run_example(page, folder):
    command = [sys.executable, "-c", blocks(page, "python")[0]]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


def test_the_readmes_ten_lines_play_and_save_a_whole_game(tmp_path):
    assert len(blocks("README.md", "python")[0].splitlines()) <= 10
    printed = run_example("README.md", tmp_path)
    saved = witchtable.load(tmp_path / "game.json")
    assert saved.over
    assert printed.splitlines()[-1] == saved.status


def test_the_library_example_runs(tmp_path):
    assert "That move does not fit here" in run_example("docs/library.md", tmp_path)


def test_the_library_page_names_the_whole_public_interface():
    page = (ROOT / "docs" / "library.md").read_text("utf-8")
    public = [*witchtable.__all__, *(name for name in dir(witchtable.Game) if name[0] != "_")]
    assert [name for name in public if not re.search(rf"`{name}\b", page)] == []


def test_the_library_shows_no_other_names():
    assert [name for name in dir(witchtable) if name[0] != "_"] == sorted(witchtable.__all__)


def test_the_example_record_and_spell_file_load():
    assert witchtable.loads(blocks("docs/records.md", "json")[0]).summary()["woods"] == "ritual"
    assert parse_spells(blocks("docs/spells.md", "toml")[0])[0]["curse"]["name"] == "Long Night"


def test_the_rulings_page_is_what_the_product_shows(run):
    page = (ROOT / "docs" / "rulings.md").read_text("utf-8")
    assert run("rulings", "--markdown").out == page, "Run `make docs`."


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("covens", "games/covens/web/how_to_play.md"),
        ("shroud", "games/shroud/web/how_to_play.md"),
    ],
)
def test_the_copied_pages_are_what_the_product_shows(name, source):
    shown = Path(witchtable.__file__).parent / source
    page = (ROOT / "docs" / f"{name}.md").read_text("utf-8")
    assert shown.read_text("utf-8") == page, f"Edit {shown}, and run `make docs`."


@pytest.mark.parametrize("page", [*PAGES, CHANGELOG], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("page", [*PAGES, CHANGELOG, TUNNEL], ids=lambda page: page.name)
def test_every_command_and_flag_that_is_shown_exists(page):
    for line in re.findall(r"(?:^|`)witchtable ([^`#\n]+)", page.read_text("utf-8"), re.MULTILINE):
        command, words = typer.main.get_command(cli.app), line.split()
        while hasattr(command, "commands") and words and words[0][0].isalpha():
            command = command.commands[words.pop(0)]
        flags = {"--help", *(flag for option in command.params for flag in option.opts)}
        assert set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", line)) <= flags, line


def test_every_page_is_in_the_readmes_table():
    listed = re.findall(r"^\| \[.*?\]\(docs/(\w+\.md)\)", PAGES[0].read_text("utf-8"), re.MULTILINE)
    assert sorted(listed) == [page.name for page in PAGES[1:]]


def test_the_contributors_page_names_only_files_that_exist():
    page = (ROOT / "docs" / "contributing.md").read_text("utf-8")
    paths = [
        path for path in re.findall(r"`(\w+/[\w./]*)`", page) if not re.search("candles|NAME", path)
    ]
    package = ROOT / "src" / "witchtable"
    folders = (ROOT, package, package / "games/covens", package / "games/shroud")
    assert paths
    assert [path for path in paths if not any((each / path).exists() for each in folders)] == []


def test_the_api_page_shows_the_example_bot_that_the_tests_run():
    assert blocks("docs/api.md", "python") == [
        (ROOT / "examples" / "api_bot.py").read_text("utf-8")
    ]


def test_the_example_bot_plays(run, tmp_path, monkeypatch):
    (tmp_path / "docs_bot.py").write_text(blocks("docs/library.md", "python")[1])
    monkeypatch.syspath_prepend(tmp_path)
    result = run("simulate", "covens", "--games", 5, "--hunter", "docs_bot:Greedy")
    assert result.out.startswith("5 games: a docs_bot:Greedy Hunter")


def test_each_measuring_spell_file_holds_one_house_spell_on_its_own_tile():
    house = {spell.key: (t.icons, spell) for t in tiles_of("house") for spell in (t.charm, t.curse)}
    for name, (icons, spell) in house.items():
        spells = witchtable.load_spells(ROOT / "examples" / "one-spell" / f"{name}.toml")
        (tile,) = witchtable.new_game("covens", spells=spells).view(0).options.spells
        assert (tile.icons, tile.charm.effects, tile.charm.house) == (
            icons,
            spell.effects,
            spell.house,
        )
        assert tile.curse == tile.charm
