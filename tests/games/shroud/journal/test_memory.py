"""What a story remembers of its cards, visions and people, and how it leaves."""

import io
import re
import zipfile

import pytest
import yaml

import witchtable
from tests.support.shroud import TRAITS, at_rest, in_scene
from witchtable.games.shroud.exports import export, export_folder
from witchtable.games.shroud.journal.appearances import appearances
from witchtable.games.shroud.journal.ending import ending_of
from witchtable.games.shroud.journal.gist import gist_of
from witchtable.games.shroud.journal.memory import Memory
from witchtable.games.shroud.journal.moments import Moment, journal_of
from witchtable.games.shroud.journal.paging import Pager
from witchtable.games.shroud.journal.story import story_of
from witchtable.games.shroud.web.reading import EXAMPLE


class Remembering:
    """Follows one game, as a table does."""

    def __init__(self, player):
        self.game = player.game
        self.memory = Memory(self.game, Pager(self.game))

    @property
    def story(self):
        return story_of(self.game.timeline())

    def recall(self, card):
        return self.memory.recall(card, self.game.position, self.story)

    def visions(self):
        cards = self.game.view(0).witches[0].visions
        return self.memory.waiting_visions(cards)


def test_a_card_recalls_whose_it_is_where_it_fell_and_the_sentence_about_them():
    nell = at_rest()
    seen = Remembering(nell)
    nell.scene("C6", "C7", "H9 reversed")
    nell.do("scene_title", scene=1, text="The Ferry")
    nell.do("write", text="The river was high.")
    assert seen.recall("H9").last.words == "The river was high."
    nell.do("write", text="Nobody spoke. Mab wanted *no* fare.")
    nell.do("character", name="Mab", card="H9")
    nell.do("place", name="The ferry", card="C6")
    nell.do("thread", text="Why no fare?", card="H9")
    recall = seen.recall("H9")
    assert [each.name for _, each in recall.owners] == ["Mab", "Why no fare?"]
    last = recall.last
    assert (last.scene.heading, last.role) == ("Scene 1: The Ferry", "as the who")
    assert (last.drawn.meaning, last.words) == ("Temptation", "Mab wanted no fare.")
    assert [each.name for _, each in seen.recall("C6").owners] == ["The ferry"]


def test_what_was_undone_deleted_or_written_in_a_later_scene_is_not_recalled():
    nell = in_scene()
    seen = Remembering(nell)
    nell.ask("D7")
    nell.do("write", text="A wolf.")
    assert seen.recall("D7").last.words == "A wolf."
    nell.game.amend(nell.game.position - 1, {"do": "write", "seat": 0, "text": ""})
    nell.do("undo", count=2)
    assert seen.recall("D7").last is None
    nell.do("redo")
    nell.scene("C9", "C10", "CQ")
    nell.do("write", text="Elsewhere.")
    assert (seen.recall("D7").last.role, seen.recall("D7").last.words) == ("as an answer", "")


def test_a_vision_keeps_its_own_words_or_in_an_older_story_those_written_next():
    nell = at_rest()
    seen = Remembering(nell)
    nell.do("write", text="A fishing town.", topic="where")
    assert seen.visions()[0].words == ""
    nell.do("write", text="She woke early.")
    assert (seen.visions()[0].words, seen.visions()[0].is_told) == ("She woke early.", False)
    nell.scene("C6", "C7", "C8")
    nell.do("write", text="A judge with wet shoes.", topic="vision:2")
    assert (seen.visions()[0].words, seen.visions()[0].is_told) == ("A judge with wet shoes.", True)


def test_remembering_reads_no_more_of_a_long_story_than_of_a_short_one(monkeypatch):
    def entries_read(length):
        nell, read = in_scene(), []
        seen = Remembering(nell)
        for _ in range(length):
            nell.do("write", text="On.")
        story, _ = seen.story, seen.recall("C6")
        for name in ("timeline", "entries"):
            real = getattr(nell.game, name)
            spy = lambda *span, real=real: read.extend(real(*span)) or real(*span)  # noqa: E731
            monkeypatch.setattr(nell.game, name, spy)
        nell.do("write", text="Two words.")
        assert seen.memory.recall("C6", nell.game.position, story).last.words == "On."
        assert seen.memory.word_count() == length + 2
        return len(read)

    assert entries_read(100) == entries_read(5_000)


def test_a_roll_is_one_line_with_its_drain_whatever_was_written_between():
    nell = in_scene()
    nell.roll(2, 6, "D10", want="Cross over", fuel=1)
    nell.do("write", text="She slips.")
    nell.drain("need")
    moment = [each for each in journal_of(nell.game.timeline()) if isinstance(each, Moment)][-1]
    assert gist_of([event for _, event in moment.events]) == (
        "Nell", "Cross over", ["Barely: Self-interest"], ["Fuel \u22121", "Need \u22122"],
    )  # fmt: skip


def test_a_witch_is_recast_at_rest_and_keeps_her_sheet():
    nell = in_scene()
    before = nell.game.summary()
    nell.do("recast", name="Wren", traits=TRAITS | {"poison": "pride"})
    assert nell.game.story(0)[-1] == "Nell is now called Wren. Wren's Poison is now pride."
    assert nell.game.summary() == before
    assert "**Wren**" in export(nell.game, "markdown", fiction_only=False, art=str.encode)
    with pytest.raises(witchtable.IllegalMove, match="name cannot be blank"):
        nell.do("recast", name=" ", traits=TRAITS)
    nell.reach()
    with pytest.raises(witchtable.IllegalMove):
        nell.do("recast", name="Crow", traits=TRAITS)


def test_a_title_outlasts_the_undoing_of_its_scene():
    nell = in_scene()
    nell.do("scene_title", scene=1, text="Dusk")
    nell.do("undo", count=4)
    nell.scene("D6", "D7", "D8")
    assert story_of(nell.game.timeline()).scenes[0].heading == "Scene 1: Dusk"


@pytest.fixture(scope="module")
def example():
    return witchtable.load(EXAMPLE)


def test_the_ending_tells_what_became_of_each_vision_thread_and_bond(example):
    story = story_of(example.timeline())
    memory = Memory(example, Pager(example))
    ending = ending_of(story, example.view(0), memory)
    fates = [(vision.drawn.meaning, came.scene.number) for vision, came in ending.visions]
    assert fates == [("Bravery", 6), ("Hard Choice", 9), ("Logic", 4)]
    vision, came = ending.visions[1]
    assert "the ink drying on the nib" in vision.words
    assert came.words.startswith("The ledger lay open")
    assert [thread.resolved for _, thread in ending.threads] == [True]
    pim, grebe = ending.bonds
    assert (pim.compulsions, grebe.compulsions) == (1, 0)
    assert "Pim carried more than anyone" in pim.last_words


def test_an_entry_has_its_mentions_its_card_and_the_compulsions_that_fell_on_it(example):
    story = story_of(example.timeline())
    places = {each.name: place for place, each in story.characters.items()}
    grebe = list(appearances(example.timeline(), story, places["Mother Grebe"]))
    assert [each.heading.partition(":")[0][6:] for each in grebe] == [
        "2",
        "2",
        "2",
        "9",
        "10",
        "10",
    ]
    assert grebe[-2].words == "Greed (Dragon reversed), as the who."
    pim = appearances(example.timeline(), story, places["Pim"])
    assert any(each.words.endswith("It falls on Pim.") for each in pim)


def notes_of(game, fiction_only=False):
    folder = zipfile.ZipFile(io.BytesIO(export_folder(game, fiction_only=fiction_only)))
    return {path.partition("/")[2]: folder.read(path).decode() for path in folder.namelist()}


def test_an_obsidian_folder_has_a_note_for_everything_and_no_broken_link(example):
    notes = notes_of(example)
    assert witchtable.loads(notes.pop("The Tide Ledger.json")).entries() == example.entries()
    assert len([path for path in notes if path.startswith("Scenes/")]) == 12
    linked = {path for text in notes.values() for path in re.findall(r"\[\[([^|\]]+)", text)}
    folder = "The Tide Ledger (4bac31)"
    assert {f"{path}.md" for path in linked} == {f"{folder}/{path}" for path in notes}
    grebe = f"[[{folder}/Characters/Mother Grebe|Mother Grebe]]"
    assert f"{grebe} had kept" in notes["Scenes/02 Precedent.md"]
    _, front, body = notes["Characters/Mother Grebe.md"].split("---", 2)
    assert yaml.safe_load(front) == {"type": "character", "card": "Dragon", "bond": "Hanne Orrel"}
    assert re.findall(r"/Scenes/(\d+)", body) == ["02", "09", "10"]
    assert "A language model wrote it" in notes["The Tide Ledger.md"]


def test_namesakes_and_names_that_no_file_can_have_get_notes_of_their_own():
    nell = at_rest()
    for name in ("Tom", "tom", "../..", "Con"):
        nell.do("character", name=name, aliases=["Old Nick"])
    notes = notes_of(nell.game, fiction_only=True)
    names = ["Tom", "tom 2", "Untitled", "_Con"]
    assert list(notes) == ["Nell.md", *(f"Characters/{name}.md" for name in names)]
    assert 'aliases: ["Old Nick"]' in notes["Characters/Tom.md"]


def test_the_last_words_are_those_that_are_read_last_whenever_they_were_written():
    nell = at_rest()
    first = nell.game.position
    for text in ("It began.", "It ended."):
        nell.do("write", text=text)
    nell.do("write", text="It went on.", after=first)
    last_first = [each.text for each in Remembering(nell).memory.latest_paragraphs()]
    assert last_first == ["It ended.", "It went on.", "It began."]
