import random

import pytest

import witchtable
from tests.support.random_play import finished, random_covens
from witchtable.core.notes import Sit
from witchtable.games.covens.advice.review.charting import chart
from witchtable.games.covens.bots.characters import characters_in
from witchtable.games.covens.knowledge.worlds.sampling import Sampler
from witchtable.games.covens.web.review import drawing
from witchtable.games.covens.web.review.moments import Moments
from witchtable.web.site import Site


def drawn(game, eyes):
    moments = Moments(game, eyes)
    return drawing.frames(Site(), moments, range(len(moments))), drawing.step_list(Site(), moments)


@pytest.mark.parametrize("seed", range(3))
def test_a_seats_eyes_show_the_same_whatever_it_could_not_see(seed):
    """The finished game's moments, against those of a twin that only that seat's past fits."""
    game, rng, twins = finished(random_covens(seed)), random.Random(seed), 0
    positions = Moments(game, None).positions
    for seat in game.seats:
        then, twin = game.rewound(rng.choice(positions[6:-1])), game.rewound(0)
        for entry in Sampler(then.view(0).options, seat, then.history(seat)).sample(rng).entries:
            twin.play(entry)
        frames, steps = drawn(twin, seat)
        assert frames == drawn(game, seat)[0][: len(frames)]
        assert steps == drawn(then, seat)[1]
        twins += drawn(twin, None) != drawn(then, None)
    assert twins


def test_each_moment_is_a_step_of_the_chart_as_the_game_then_stood():
    game = finished(random_covens(4))
    face_up = Moments(game, None)
    assert face_up.positions == [0, *(step.end for step in chart(game))]
    for number, board in face_up.boards(range(len(face_up))):
        truth = game.rewound(face_up.positions[number]).summary()
        assert [list(town.cards) for town in board.view.towns] == truth["hands"]
        assert board.view.woods == truth["woods"]
    for seat in game.seats:
        for number, board in Moments(game, seat).boards(range(5, 25)):
            assert board.view == game.rewound(face_up.positions[number]).view(seat)


def test_a_review_names_each_bot_as_its_table_did_and_does_not_name_a_nameless_player():
    game = witchtable.new_game("covens", towns=3)
    for seat, name in enumerate(["Host", "cunning", "steady", "Ann"]):
        game.play(Sit(seat, name, bot=name.islower()))
    game.play_chance(random.Random(1))
    game.play(Sit(3, "cunning", bot=True))  # a stand-in
    game.play(game.moves(1)[-1])
    page = str(drawn(game, None)[0][-1])
    _, first, second, third = characters_in(game.events())
    assert f"{first.name}, bot" in page
    assert f"{second.name}, bot" in page
    assert third.name not in page
    assert "Host" not in page
