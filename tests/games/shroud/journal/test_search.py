import unicodedata

import pytest

from tests.support.shroud import at_rest, in_scene
from witchtable.games.shroud.journal.search import search


def marked(text, query):
    nell = at_rest()
    nell.do("write", text=text)
    hits = [hit for hit in search(nell.game.timeline(), query) if hit.place == 4]
    return [hit.snippet[start:end] for hit in hits for start, end in hit.marks]


@pytest.mark.parametrize(
    ("query", "word"),
    [
        ("cafe", "café"),
        ("CAFÉ", "cafe"),
        ("cafe\u0301", "Café"),
        ("miller's", "miller\u2019s"),
        ("miller\u2019s", "miller's"),
        ('"run"', "“run”"),
        ("half-light", "half\u2011light"),
        ("wait...", "wait…"),
        ("lucja", "Łucja"),
        ("soren", "Søren"),
        ("dorde", "Đorđe"),
        ("aelfric", "Ælfric"),
        ("strasse", "Straße"),
        ("isik", "Iş\u0131k"),
        ("izmir", "İzmir"),
        ("nguyen", "Nguyễn"),
        ("fire", "ﬁre"),
        ("witchery", "witch\u00adery"),
        ("ΟΔΟΣ", "οδός"),
        ("елка", "Ёлка"),
        ("שלום", "שָׁלוֹם"),
        ("ساحرة", "سَاحِرَة"),
        ("चुडैल", "चुड़ैल"),
        ("कहान", "कहानी"),
        ("がらす", "がらす"),
        ("カラス", "ｶﾗｽ"),
        ("마녀", "마녀"),
        (unicodedata.normalize("NFD", "마녀"), "마녀"),
    ],
)
def test_a_word_is_found_and_marked_however_it_is_spelt(query, word):
    assert marked(f"🌙 Maß ﬁ… {word} x", query) == [word]


@pytest.mark.parametrize(
    ("query", "other_word"),
    [("からす", "がらす"), ("하", "한"), ("कल", "कुल"), ("सच", "स्च"), ("ไม", "ไหม"), ("мои", "мой")],
)
def test_a_mark_that_makes_another_word_is_not_looked_past(query, other_word):
    assert marked(other_word, query) == []


@pytest.mark.parametrize(
    ("text", "query", "marks"),
    [
        ("It was *un*done.", "undone", ["undone"]),
        ("The [mill](https://example.org)er came.", "miller", ["miller"]),
        ("[Guard]: Run!", "[guard]:", ["[Guard]:"]),
        ("A snake_case and 2 * 3.", "snake_case *", ["snake_case", "*"]),
        ("The miller, the mill.", "mill miller", ["miller", "mill"]),
        ("Nothing.", "\u0301", []),
    ],
)
def test_prose_is_searched_as_it_is_read(text, query, marks):
    assert marked(text, query) == marks


@pytest.mark.parametrize("filler", ["그녀는 숲으로 걸어갔다. ", "Maß ﬁ… ", "e\u0301 ", "がぎぐ"])
def test_a_hit_late_in_a_paragraph_has_its_snippet(filler):
    assert marked(f"{filler * 300}방앗간{filler * 300}", "방앗간") == ["방앗간"]


def test_the_longest_word_that_can_be_sought_is_marked_whole():
    assert marked(f"{'so ' * 50}{'x' * 200} on", "x" * 200) == ["x" * 200]


def test_a_paragraph_put_in_later_is_found_in_the_scene_where_it_is_read():
    nell = in_scene()
    nell.scene("D6", "D7", "D8")
    nell.do("write", text="A heron, last.")
    nell.do("write", text="A heron, in the first scene.", after=7)
    nell.do("write", text="A heron, before any.", after=3)
    hits = search(nell.game.timeline(), "heron")
    assert [(hit.place, hit.scene) for hit in hits] == [(12, 2), (13, 1), (14, 0)]


def test_only_what_can_be_gone_to_is_found():
    nell = at_rest()
    nell.do("title", text="The heron")
    nell.do("character", name="Heron")
    nell.do("thread", text="Who shot the heron?")
    nell.do("character", name="", about="A heron who was deleted.")
    hits = search(nell.game.timeline(), "heron")
    assert [(hit.place, hit.kind) for hit in hits] == [(6, "thread"), (5, "character")]


@pytest.mark.parametrize("kind", ["character", "place"])
def test_a_hit_deep_in_a_description_says_whose_it_is(kind):
    nell = at_rest()
    nell.do(kind, name="Grebe", about=f"{'Old and grey. ' * 20}A heron lives there.")
    (hit,) = search(nell.game.timeline(), "heron")
    assert hit.snippet.startswith("Grebe: …")
    assert [hit.snippet[start:end] for start, end in hit.marks] == ["heron"]
