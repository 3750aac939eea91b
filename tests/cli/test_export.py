import shutil
import zipfile

import pytest


@pytest.fixture
def story(records, tmp_path):
    return shutil.copy(records / "shroud-playtest.json", tmp_path / "story.json")


@pytest.mark.parametrize(
    ("form", "first"),
    [("markdown", "---"), ("HTML", "<!doctype html>"), ("lonelog", "---")],
)
def test_a_story_goes_to_standard_output_or_a_file(run, story, tmp_path, form, first):
    printed = run("export", story, "--as", form)
    assert (printed.status, printed.out.splitlines()[0], printed.err) == (0, first, "")
    assert run("export", story, "--as", form, "-o", tmp_path / "out").out == ""
    assert (tmp_path / "out").read_text("utf-8") == printed.out


def test_a_number_is_a_saved_game_unless_a_file_has_that_name(run, story, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    elsewhere = ("--database", tmp_path / "other.db")
    run("play", "shroud", "--seed", 3, *elsewhere, typed=[1, 1, 1])
    command = ("export", 1, "--as", "markdown", "--fiction-only")
    assert run(*command, *elsewhere).out.endswith("\n# Ondine Pell\n\n## Scene 1\n")
    run("play", typed=[])  # which makes the usual database, with no game in it
    assert run(*command).err == "There is no saved game 1. `witchtable saves` lists them.\n"
    shutil.copy(story, "1")
    assert "\n# Lucian Fell\n" in run(*command, *elsewhere).out


def test_an_obsidian_folder_is_a_zip_and_needs_a_name(run, story, tmp_path):
    assert "Name it with -o" in run("export", story, "--as", "obsidian").err
    assert run("export", story, "--as", "obsidian", "-o", tmp_path / "out.zip").status == 0
    assert "Lucian Fell/Scenes/01 Scene.md" in zipfile.ZipFile(tmp_path / "out.zip").namelist()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (
            '{"format": 1, "game": "covens", "options": {}, "moves": []}',
            "This is Curses & Covens, and only a Death Shroud story can be exported.",
        ),
        (None, "The file cannot be read: no such file or directory."),
        ('{"format": 1, "game": "chess", "options": {}, "moves": []}', "There is no game"),
    ],
)
def test_what_is_no_story_gets_one_line_and_overwrites_nothing(run, tmp_path, text, complaint):
    record, output = tmp_path / "record.json", tmp_path / "out.md"
    if text:
        record.write_text(text)
    output.write_text("kept")
    result = run("export", record, "--as", "markdown", "-o", output)
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert result.err.startswith(f"{record}: {complaint}")
    assert output.read_text() == "kept"


def test_the_record_is_never_overwritten(run, story, tmp_path):
    before, link = story.read_bytes(), tmp_path / "link.md"
    link.symlink_to(story)
    for output in (story, link):
        result = run("export", story, "--as", "markdown", "-o", output)
        assert result.status == 1
        assert result.err == f"{output} is where the story itself is kept. Give -o another file.\n"
    assert story.read_bytes() == before


def test_the_saved_games_are_never_overwritten(run, database):
    run("play", "shroud", "--seed", 3, typed=[1, 1, 1])
    assert run("export", 1, "--as", "html", "-o", database).status == 1
    assert "Ondine Pell" in run("saves").out
