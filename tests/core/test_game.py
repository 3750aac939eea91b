import pytest

import witchtable
from witchtable.core.notes import LONGEST_PARAGRAPH, Undo, undo_last_choice
from witchtable.games.shroud.rules.moves import Die


@pytest.fixture
def story(records):
    return witchtable.load(records / "shroud-playtest.json")


def write(game, text, seat=0):
    game.play({"do": "write", "seat": seat, "text": text})


def test_writing_is_legal_at_any_point_and_changes_nothing(story):
    for position in range(story.position + 1):
        game = story.rewound(position)
        before = game.summary()
        write(game, "Rain on the glass.")
        assert game.summary() == before
        assert game.story(0)[-1] == "Rain on the glass."


def test_writing_needs_a_seat_at_the_table(story):
    with pytest.raises(witchtable.IllegalMove, match="no seat 1"):
        write(story, "Who am I?", seat=1)


def test_a_paragraph_has_a_stated_limit(story):
    with pytest.raises(witchtable.MalformedMove, match="at most 100,000 characters"):
        write(story, "a" * (LONGEST_PARAGRAPH + 1))


def test_undo_takes_back_a_roll_with_its_dice_and_keeps_the_prose(story):
    before = story.rewound(story.position - 4)
    write(story, "He smiles.")
    undo = undo_last_choice(0, reversed(story.undoable().values()))
    assert undo == Undo(0, 4)
    story.story(0)  # a history that was told before the undo must not linger
    story.play(undo)
    assert story.summary() == before.summary()
    assert story.story(0) == [*before.story(0), "He smiles."]


def test_an_undo_is_an_entry_that_replays(story):
    story.play({"do": "undo", "seat": 0, "count": 1})
    story.play({"do": "card", "card": "C6", "reversed": False})
    again = witchtable.loads(story.record())
    assert again.position == 22
    assert again.summary()["last_roll"]["meaning"] == "Newness"
    assert again.story(0) == story.story(0)


def test_undo_stops_at_the_beginning(story):
    with pytest.raises(witchtable.IllegalMove, match="not that many moves"):
        story.play({"do": "undo", "seat": 0, "count": 21})
    story.play({"do": "undo", "seat": 0, "count": 20})
    assert story.summary() == witchtable.new_game("shroud").summary()
    with pytest.raises(witchtable.IllegalMove, match="no moves to undo"):
        story.play({"do": "undo", "seat": 0, "count": 1})


@pytest.mark.parametrize("ask", ["view", "history", "story", "sight", "moves", "prompt"])
@pytest.mark.parametrize("seat", [-1, 5, "hunter"])
def test_a_seat_that_the_game_lacks_is_refused(ask, seat):
    with pytest.raises(witchtable.NoSuchSeat, match="its seats are 0 to 4"):
        getattr(witchtable.new_game("covens"), ask)(seat)


def test_a_move_of_the_other_game_is_refused(story):
    with pytest.raises(witchtable.MalformedMove, match="not a move of Curses & Covens"):
        witchtable.new_game("covens").play(story.moves(0)[0])


def test_every_public_name_can_be_imported():
    assert all(callable(getattr(witchtable, name)) for name in witchtable.__all__)
    assert not hasattr(witchtable, "nonsense")


def test_a_typed_move_is_checked_like_any_other(story):
    with pytest.raises(witchtable.IllegalMove, match="A die cannot show 9"):
        story.rewound(1).play(Die(9))


def test_a_move_written_as_in_a_record_can_be_foreseen():
    game = witchtable.new_game("covens")
    (hidden,) = game.foresee({"do": "draw", "card": "wild"})
    assert (hidden.card, game.position) == ("wild", 0)
