"""Following a story move by move gives what reading it afresh does, without reading it afresh."""

import random

import pytest

from tests.support.shroud import at_rest
from witchtable.core.game import entry_at
from witchtable.games.shroud.journal import story as stories
from witchtable.games.shroud.journal.story import StoryReader, story_of
from witchtable.games.shroud.rules.notes import Character, Location, SceneTitle, Title


def change(game, rng):
    characters = [at for at in range(game.position) if isinstance(entry_at(game, at), Character)]
    kind = rng.choices(["move", "note", "amend", "undo", "redo"], [30, 4, 1, 2, 2])[0]
    if kind == "note":
        game.play(
            rng.choice(
                [
                    Character(0, "Wren"),
                    Title(0, "Ash"),
                    Location(0, "Mill"),
                    SceneTitle(0, "Dusk", rng.randint(1, 6)),
                ]
            )
        )
    elif kind == "amend" and characters:
        game.amend(rng.choice(characters), Character(0, rng.choice(["", "Crow", "Moth"])))
    elif kind == "undo" and game.undoable():
        game.play({"do": "undo", "seat": 0, "count": rng.randint(1, min(len(game.undoable()), 15))})
    elif kind == "redo" and game.redoable():
        game.play({"do": "redo", "seat": 0})
    else:
        game.play(rng.choice(game.moves(game.waiting[0])))


@pytest.mark.parametrize("seed", range(5))
def test_it_agrees_with_a_fresh_reading_and_never_changes_an_earlier_one(seed, monkeypatch):
    monkeypatch.setattr(stories, "_UNSETTLED", 4)
    game, rng, given = at_rest().game, random.Random(seed), []
    reader = StoryReader(game)
    for _ in range(400):
        change(game, rng)
        if rng.random() < 0.7:
            given.append((reader.story(), story_of(game.timeline())))
    assert all(followed == afresh for followed, afresh in given)


def test_a_move_an_undo_or_an_edit_of_an_old_paragraph_reads_only_the_end(monkeypatch):
    game, starts = at_rest().game, []
    first = game.position
    for _ in range(2_000):
        game.play({"do": "write", "seat": 0, "text": "On."})
    reader, timeline = StoryReader(game), game.timeline
    reader.story()
    monkeypatch.setattr(game, "timeline", lambda at, *end: starts.append(at) or timeline(at, *end))
    game.play({"do": "scene", "seat": 0})
    assert len(reader.story().scenes) == 1
    game.play({"do": "undo", "seat": 0, "count": 1})
    game.amend(first, {"do": "write", "seat": 0, "text": "Once."})
    assert reader.story().scenes == []
    assert min(starts) > 1_500
