"""Names in the prose, and the prose as a book sets it."""

import pytest

from witchtable.games.shroud.exports.typesetting import typeset
from witchtable.games.shroud.journal.excerpts import first_words, last_words, words_at
from witchtable.games.shroud.journal.names import names_of
from witchtable.games.shroud.journal.prose import plain_text, prose_html
from witchtable.games.shroud.rules.notes import Character, Location, Thread

NOTES = [
    Character(0, "Rose", aliases=("the widow",)),
    Character(0, "Ilse Marrow"),
    Character(0, "Mother Grebe"),
    Character(0, "Tom Hale"),
    Character(0, "Tom Crake"),
    Location(0, "The Miller's Arms"),
    Thread(0, "Who rang?"),
    Character(0, "桜"),
    Character(0, "Éa <b>"),
]
NAMES = names_of({place: note.as_event() for place, note in enumerate(NOTES)})


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Rose's rose rose. Rosemary, primRose.", [("Rose", 0)]),
        ("The widow met the widow.", [("The widow", 0), ("the widow", 0)]),
        ("Ilse Marrow, or Ilse.", [("Ilse Marrow", 1), ("Ilse", 1)]),
        ("Mother said Grebe.", [("Grebe", 2)]),
        ("Tom, and Tom Crake.", [("Tom Crake", 4)]),
        ("At the Miller\u2019s Arms.", [("the Miller\u2019s Arms", 5)]),
        ("[[who rang?]] [[ROSE|her]] [[Nobody]]", [("who rang?", 6), ("her", 0)]),
        ("彼女は桜と会った。", [("桜", 7)]),
    ],
)
def test_a_name_is_found_whole_and_never_guessed_between_two(text, found):
    assert [(each.shown, each.place) for each in NAMES.mentions(text)] == found


def test_a_name_is_a_link_but_not_in_code_or_a_link_and_stays_text():
    html = prose_html("*Rose* `Rose` [Rose](https://a.b) [[ea <b>]] [[Nobody]]", NAMES.linked)
    assert html.count('data-subject="0"') == 1
    assert 'data-subject="8">ea &lt;b&gt;</a> [[Nobody]]' in html


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ('"It\'s *mine*," she said -- twice...', "“It\u2019s mine,” she said — twice…"),
        ('"*Go*"\n"Wait--"', "“Go”\n“Wait—”"),
        ("\"'Tis the '90s, 'they' say.\"", "“\u2019Tis the \u201990s, \u2018they\u2019 say.”"),
        ('a - b, well-worn, `"x" --`', 'a \u2013 b, well-worn, "x" --'),
    ],
)
def test_a_book_curls_quotes_and_joins_dashes(typed, shown):
    assert plain_text(typed, typeset) == shown
    assert plain_text(typed) == typed.replace("*", "").replace("`", "")


def test_an_excerpt_is_whole_sentences_where_it_can_be():
    filler = "It rained on and on. " * 20
    text = f"{filler}Then [[Rose]] *came*. {filler}The end."
    assert first_words(text, NAMES) == ("It rained on and on. " * 8).strip()
    assert words_at(text, text.index("[["), NAMES).startswith("Then Rose came. It rained")
    assert last_words(text, NAMES) == "It rained on and on. " * 7 + "The end."
    assert first_words("word " * 99, NAMES).endswith("word…")
    assert last_words("word " * 99, NAMES).startswith("…word")
