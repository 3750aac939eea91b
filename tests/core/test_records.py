import codecs
import json
import re

import pytest

import witchtable
from witchtable.core.limits import LARGEST_RECORD

EXAMPLES = ["covens-captures", "covens-coven", "shroud-playtest", "shroud-two-witches"]
DRAW = {"do": "draw", "card": "love"}


def in_other_case(text):
    words = r'("(?:card|vision|spell|pool)": ")(\w+)'
    return re.sub(words, lambda found: found[1] + found[2].swapcase(), text).encode()


WAYS_TO_SAVE = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "utf-16 big-endian without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "utf-32 without a mark": lambda text: text.encode("utf-32-le"),
    "utf-32 big-endian without a mark": lambda text: text.encode("utf-32-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "other letter case": in_other_case,
}


def record(*moves, **keys):
    return json.dumps({"format": 1, "game": "covens", "moves": moves, **keys})


def refusal(data):
    with pytest.raises(witchtable.BadRecord) as caught:
        witchtable.loads(data)
    return str(caught.value), caught.value.move


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_replays_to_its_summary(records, name):
    summary = json.loads((records / f"{name}.summary.json").read_bytes())
    assert witchtable.load(records / f"{name}.json").summary() == summary


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
@pytest.mark.parametrize("name", EXAMPLES)
def test_a_record_reads_the_same_however_it_was_saved(records, name, way):
    text = (records / f"{name}.json").read_text("utf-8")
    saved, clean = witchtable.loads(WAYS_TO_SAVE[way](text)), witchtable.loads(text)
    assert saved.summary() == clean.summary()
    assert saved.record() == clean.record()


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_saved_record_holds_the_same_moves(records, name, tmp_path):
    witchtable.load(records / f"{name}.json").save(tmp_path / "copy.json")
    original = json.loads((records / f"{name}.json").read_bytes())
    assert json.loads((tmp_path / "copy.json").read_bytes())["moves"] == original["moves"]


def test_every_option_is_written_out_with_its_frozen_default():
    assert json.loads(witchtable.loads(record()).record()) == {
        "format": 1,
        "game": "covens",
        "rules": 1,
        "options": {"towns": 4, "rituals": 2, "spells": "house"},
        "moves": [],
    }
    assert json.loads(witchtable.loads(record(game="shroud")).record())["options"] == {
        "witches": 1,
        "personal_suit": "rolls",
        "swap": "current",
        "injury": "matched",
        "reshuffle": "visions",
    }


def test_keys_that_other_programs_add_are_passed_over():
    game = witchtable.loads(record({**DRAW, "at": "noon"}, author="a moderator"))
    assert game.summary()["woods"] == "love"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (" \n", "The file is empty."),
        (
            '{"format": 1,\n "game" 2}',
            "The record is damaged at line 2, column 9 (Expecting ':' delimiter, at \"2}\").",
        ),
        (
            "{\u201cformat\u201d: 1}",
            "The record is damaged at line 1, column 2 "
            '(it has a curly quote, \u201c, in place of a straight one, ").',
        ),
        ("// mine\n{}", "The record is damaged at line 1, column 1 (it cannot have comments)."),
        (
            '{"format": 1, "moves": [',
            "The record is damaged at line 1, column 25 (the file ends too soon).",
        ),
        ("[]", 'A record must look like {"format": 1, ...}, but this is a list.'),
        ("[" * 100_000, "The file is nested too deeply (the limit is 32 levels)."),
        ("9" * 5_000, "The file holds a number too long to be part of a record."),
        (b'{\n"game": "caf\xe9"}', "Line 2 is not UTF-8 text. Save the file as UTF-8."),
        (b"\xef\xbb\xbf{\n\xe9}", "Line 2 is not UTF-8 text. Save the file as UTF-8."),
        ('{"a": 1, "a": 2}', 'The key "a" is given twice in one place, as 1 and as 2.'),
        ('{"format": 1, "game": "covens"}', '"moves" is missing.'),
        (record(format=2), "This record has format 2, which needs a newer Witchtable."),
        (record(format=True), '"format" must be a whole number, not true or false.'),
        (record(rules=2), "This game follows rules 2, which need a newer Witchtable."),
        (record(game="chess"), 'There is no game "chess": the games are covens and shroud.'),
        (
            record(options={"towns": 6}),
            'Bad options. "towns" must be at most 5.',
        ),
        (
            record(options={"town": 3}),
            'Bad options. "town" is not a known key (try towns, rituals or spells).',
        ),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_outside_the_moves_names_its_cause(data, message):
    assert refusal(data) == (message, None)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (7, 'A move must look like {"do": ...}, but this is 7.'),
        ({}, '"do" is missing.'),
        ({"do": "fly"}, '"fly" is not a move of Curses & Covens.'),
        ({"do": ["draw"]}, "a list is not a move of Curses & Covens."),
        ({"do": "undo", "seat": 0, "count": 1}, '"undo" is not a move of Curses & Covens.'),
        ({"do": "draw"}, '"card" is missing.'),
        ({"do": "draw", "card": 3}, '"card" must be text, not a whole number.'),
        ({**DRAW, "seat": 0}, 'A "draw" is made by chance, so it cannot have a "seat".'),
        ({"do": "hunt", "town": 1}, '"seat" is missing.'),
        ({"do": "hunt", "seat": 0, "town": "1"}, '"town" must be a whole number, not text.'),
        ({"do": "hunt", "seat": 9, "town": 1}, "This game has no seat 9."),
        (
            {"do": "cast", "seat": 1, "spell": "\ud800"},
            "A text holds half of a character, such as an emoji cut in two.",
        ),
        (
            {"do": "draw", "card": "lvoe"},
            '"card" must be "crystal", "fake", "love", "nature", "ritual", "townsfolk" or '
            '"wild", not "lvoe".',
        ),
    ],
)
def test_a_fault_in_a_move_names_its_cause_and_place(move, cause):
    assert refusal(record(DRAW, move)) == (f"Move 2: {cause}", 2)


def test_the_first_fault_is_the_one_reported():
    wild = {"do": "draw", "card": "wild"}
    assert refusal(record(wild, wild, {"do": "fly"}))[1] == 2


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(LARGEST_RECORD + 1)
    with pytest.raises(witchtable.BadRecord, match="larger than the limit of 50 MB"):
        witchtable.load(tmp_path / "huge.json")


def test_a_failed_save_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "game.json").write_text("old")
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(witchtable.BadFile, match="no space left on device"):
        witchtable.new_game("covens").save(tmp_path / "game.json")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("game.json", "old")]
