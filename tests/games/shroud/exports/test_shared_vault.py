"""Several stories in one Obsidian vault, whose help says that a path starts at the vault's root."""

import io
import json
import re
import zipfile

import pytest

import witchtable
from tests.support.shroud import in_scene
from witchtable.games.shroud.exports import export, export_folder

LINK = re.compile(r"(?<!\\)\[\[([^|\]]+)")


def story(title, story_id):
    nell = in_scene()
    nell.do("title", text=title)
    nell.do("character", name="Tom", about="He keeps [[the mill]].")
    nell.do("place", name="The Mill")
    nell.do("thread", text="The debt")
    nell.do("write", text="Tom spoke of [[the debt]] at the Mill, and of [[Nobody]].")
    return witchtable.loads(json.dumps(json.loads(nell.game.record()) | {"id": story_id}))


def notes(game, fiction_only=False):
    with zipfile.ZipFile(io.BytesIO(export_folder(game, fiction_only=fiction_only))) as folder:
        return {path: folder.read(path).decode() for path in folder.namelist() if ".md" in path}


@pytest.mark.parametrize("fiction_only", [False, True])
@pytest.mark.parametrize(
    "stories",
    [
        [("The Mill", None), ("The Ferry", None)],
        [("The Mill", "story-0001"), ("The Mill", "story-0002")],
        [("", "a"), ("", "b")],
        [("What? #1", "a"), ("What: 1", "b")],
        [("Characters", "a"), ("魔女" * 100, "b")],
    ],
    ids=["two titles", "one title", "no titles", "titles that make one name", "awkward titles"],
)
def test_every_link_leads_to_a_note_of_its_own_story(stories, fiction_only):
    first, second = (notes(story(*each), fiction_only) for each in stories)
    assert not {path.casefold() for path in first} & {path.casefold() for path in second}
    for own in (first, second):
        assert {f"{path}.md" for text in own.values() for path in LINK.findall(text)} == set(own)


def test_a_story_that_is_exported_again_has_the_same_folder():
    game = story("The Mill", "a")
    before = set(notes(game))
    game.play({"do": "write", "seat": 0, "text": "Later."})
    assert set(notes(game)) == before
    assert "The Mill (ca9781)/Characters/Tom.md" in before


@pytest.mark.parametrize("form", ["markdown", "lonelog"])
def test_a_story_as_one_note_links_to_no_other(form):
    """The copies in a writer's folder are these, and that folder may be in a vault."""
    text = export(story("The Mill", "a"), form, fiction_only=False, art=bytes)
    assert "Nobody" in text
    assert LINK.findall(text) == []
