"""Every form of a puzzle's claims is worded as `sentences.jsonl` has it."""

from pathlib import Path
from typing import get_args

import msgspec

from witchtable.games.covens.puzzles.claims import PuzzleFault, PuzzleStep
from witchtable.games.covens.puzzles.wording import fault_text, step_text
from witchtable.games.covens.rules.names import names_for

LINES = Path(__file__).with_name("sentences.jsonl").read_text("utf-8").splitlines()
PLAYERS = (None, "Maud", "Osric", "Wren", "Tam", "Hob")
WORDING = {"step": (PuzzleStep, step_text), "fault": (PuzzleFault, fault_text)}


def test_each_claim_has_an_example_and_is_worded_as_it_says():
    met = set()
    for use, seat, stored, sentence in map(msgspec.json.decode, LINES):
        union, text = WORDING[use]
        claim = msgspec.convert(stored, union)
        assert text(claim, names_for(PLAYERS, seat)) == sentence
        met.add((use, type(claim)))
    assert met == {(use, each) for use, (union, _) in WORDING.items() for each in get_args(union)}
