from pathlib import Path

import msgspec
import pytest

from tests.support.checks import check_replays
from tests.support.covens import end_census, facts, play
from witchtable import BadFile, load_spells, new_game
from witchtable.games.covens.rules.spell_file import SpellFile, parse_spells, spell_file_text
from witchtable.games.covens.rules.spells import tiles_of

EXAMPLE = Path(__file__).parents[4] / "examples" / "spells.toml"
TEXT = EXAMPLE.read_text("utf-8")
TILE = """
[[tiles]]
icons = ["love", "nature"]
charm = { name = "Calm", text = "All sleep.", effects = { arrivals = 0, travels = 0, hunts = 0 } }
curse = { name = "Storm", effects = { hunts = 3 } }
"""


def loaded(folder, text):
    path = folder / "spells.toml"
    path.write_text(text, encoding="utf-8")
    return load_spells(path)


@pytest.fixture
def calmed(tmp_path):
    game = new_game("covens", towns=3, spells=loaded(tmp_path, TILE))
    return end_census(play(game, "draw folk love nature folk folk folk folk", "1 cast calm"))


def test_a_file_gives_the_tiles_of_a_game(calmed):
    assert facts(calmed, "round", "pool") == (2, ["storm"])
    assert "Town 1 casts Calm. All sleep." in calmed.story(0)


def test_a_record_holds_the_tiles_so_it_needs_no_file(calmed, tmp_path):
    (tmp_path / "spells.toml").unlink()
    check_replays(calmed)


def test_the_example_file_is_the_house_set():
    assert load_spells(EXAMPLE) == list(msgspec.to_builtins(tiles_of("house")))


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace('["nature", "love"]', '["Nature", " LOVE"]').encode(),
    ],
    ids=["mark", "utf-16", "unmarked utf-16", "crlf", "cr", "letter case"],
)
def test_a_spell_file_reads_the_same_however_it_was_saved(data):
    assert parse_spells(data) == parse_spells(TEXT)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("travels = 2", "travels = two", r"spell file. Invalid value \(at line 8, column 50\)"),
        ("travels = 2", "travels = 9", 'In tiles 1, charm, effects: "travels" must be at most 4'),
        ("travels = 2", "travel = 2", 'effects: "travel" is not a known key .try arrivals, trav'),
        ('"crystal", "nature"', '"crystal", "wild"', 'In tiles 2: item 2 of "icons" .* not "wild"'),
        ('"crystal", "nature"', '"crystal"', 'In tiles 2: "icons" must have 2 items'),
        ('"growth"', '"Fog"', "Tiles 2 and 3 both have a spell named Fog"),
        ('"growth"', '" "', "In tiles 3, charm: a spell needs a name"),
        ('name = "growth", ', "", "In tiles 3, charm: the name is missing"),
        (TEXT, "# None yet", '"tiles" is missing'),
        (TEXT, "", "The file is empty"),
        (TEXT, f"```toml\n{TEXT}```", "in a Markdown code fence, not a spell file. Delete the two"),
        ("travels = 2", "travels =\xa02", "Line 8 has a no-break space"),
        (TEXT, "tiles = " + "[" * 9_000, "too deep or too long"),
        (TEXT, "#" * 100_001, "larger than the limit of 0.1 MB"),
    ],
    ids=range(14),
)
def test_a_fault_names_its_cause_and_place(old, new, message):
    with pytest.raises(BadFile, match=message):
        parse_spells(TEXT.replace(old, new))


@pytest.mark.parametrize(
    "quotes",
    ["\u201c\u201d", "\u2018\u2019", "\u201e\u201c", "\u00ab\u00bb", '"\u201d', '\u201c"'],
)
@pytest.mark.parametrize(("word", "number"), [("love", 3), ("Calm", 4), ("Storm", 5)])
def test_curly_quotes_are_named_and_their_line_is_shown(quotes, word, number):
    text = TILE.replace(f'"{word}"', f"{quotes[0]}{word}{quotes[1]}")
    with pytest.raises(BadFile, match=f"Line {number} has curly quotes. Type straight") as refusal:
        parse_spells(text)
    assert str(refusal.value).endswith(text.splitlines()[number - 1])


def test_curly_quotes_in_a_text_are_kept_and_not_blamed_for_another_fault():
    text = TILE.replace("All sleep.", "\u201cHush.\u201d")
    assert parse_spells(text)[0]["charm"]["text"] == "\u201cHush.\u201d"
    with pytest.raises(BadFile, match=r"Invalid value \(at line 4.*: charm = .*hunts = none"):
        parse_spells(text.replace("hunts = 0", "hunts = none"))


def test_of_a_long_line_the_part_at_fault_is_shown_harmlessly():
    text = TILE.replace("All sleep.", "z" * 300).replace("hunts = 0", "hunts = \x1b")
    with pytest.raises(BadFile, match=r": \.\.\.z.*hunts = \\x1b") as refusal:
        parse_spells(text)
    assert len(str(refusal.value)) < 220


@pytest.mark.parametrize(
    ("old", "new", "title"),
    [
        ('"slumber"', '"Slumber"', "Slumber (house curse)"),
        ('"slumber"', '"Long Night"', "Long Night"),
        ('"slumber"', '"شب\u200cخیز"', "شب\u200cخیز"),
        ("hunts = 1", "hunts = 3", "Slumber"),
    ],
)
def test_only_an_unchanged_stand_in_is_called_a_house_curse(old, new, title):
    game = new_game("covens", spells=parse_spells(TEXT.replace(old, new)))
    assert game.view(0).tiles[0].tile.curse.title == title


@pytest.mark.parametrize("text", [r"All \"sleep\",\nand 魔女 \\ too.", "Ha. " * 99 + "Ha."])
def test_a_written_file_reads_back_the_same(text):
    tiles = parse_spells(TILE.replace("All sleep.", text))
    assert parse_spells(spell_file_text(msgspec.convert({"tiles": tiles}, SpellFile))) == tiles
