import json
import random
from itertools import pairwise

import pytest

import witchtable
from tests.support.covens import play
from tests.support.positions import at_travel
from tests.support.random_play import finished, random_covens
from tests.support.reviews import story_of
from witchtable.games.covens.advice.review import review
from witchtable.games.covens.advice.review.charting import chart
from witchtable.games.covens.advice.review.judging import judge
from witchtable.games.covens.knowledge.worlds.sampling import Sampler
from witchtable.games.covens.rules.moves import Hunt
from witchtable.games.covens.rules.talk import Say


def seen_coven():
    game = at_travel(["folk folk", "nature crystal", "love love"], "folk folk love", 1)
    return play(game, "1 swap folk", "2 swap crystal", "3 ask 1", "1 answer folk")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow(quick_cases=1)
def test_the_steps_cover_the_record_and_their_changes_add_up_to_the_result(seed):
    game = finished(random_covens(seed))
    found = review(game)
    assert (found.steps[0].start, found.steps[-1].end) == (0, game.position)
    assert all(one.end == next_one.start for one, next_one in pairwise(found.steps))
    assert found.steps[-1].chance == (game.view(0).winner == "towns")
    assert found.start + sum(found.shifts.values()) == pytest.approx(found.steps[-1].chance)
    story = story_of(game, "towns", found=found)
    assert round(100 * found.start) + sum(story.points().values()) == 100 * found.steps[-1].chance
    assert len(found.hunts) == sum(isinstance(move, Hunt) for move in game.entries())
    assert all(point.better and point.why for point in found.turning_points)


def test_progress_counts_up_to_the_last_choice_that_is_judged():
    told = []
    review(finished(random_covens(1)), lambda *progress: told.append(progress))
    judged, (total,) = [done for done, _ in told], {of for _, of in told}
    assert judged == sorted(set(judged))
    assert (judged[0], judged[-1]) == (0, total)


def test_draws_neither_help_nor_harm_on_average():
    hunted = play(seen_coven(), "0 hunt 3")
    after = []
    for reveal in hunted.moves("chance"):
        game = hunted.rewound(hunted.position)
        game.play(reveal)
        after.append(chart(game)[-1])
    assert {step.cause for step in after} == {"draws"}
    assert min(step.change for step in after) < 0 < max(step.change for step in after)
    assert sum(step.change for step in after) == pytest.approx(0, abs=1e-3)


def test_ignoring_a_coven_in_plain_sight_is_the_turning_point():
    game = play(seen_coven(), "0 hunt 1", "reveal folk", "0 rehome 2", "0 hunt 1", "reveal folk")
    point = max(review(play(game, "0 rehome 2")).turning_points, key=lambda point: point.cost)
    assert (point.seat, point.played, point.better) == (0, "Hunt Town 1", "Hunt Town 3")
    assert point.why.startswith("Town 3 was sure to be holding a coven")
    assert point.odds[2].coven == 1
    assert point.odds[2].reveals["love"] == 0.75


def test_a_move_is_judged_the_same_whatever_its_seat_could_not_see():
    game, rng, twins = finished(random_covens(5)), random.Random(1), 0
    choices = [(at, move) for at, move in enumerate(game.entries()) if hasattr(move, "seat")]
    for place, move in choices[:40:3]:
        then, twin = game.rewound(place), game.rewound(0)
        world = Sampler(then.view(0).options, move.seat, then.history(move.seat)).sample(rng)
        for entry in (*world.entries, move):
            twin.play(entry)
        twins += twin.entries() != game.entries()[: place + 1]
        assert list(judge(twin, [place])) == list(judge(game, [place]))
    assert twins > 5


def test_talk_belongs_to_the_step_that_it_led_up_to():
    silent, talkative = (
        at_travel(["love folk"] * 3, "folk folk folk", 1, *talk) for talk in ((), (Say(1, "Hm."),))
    )
    assert [step.chance for step in chart(silent)] == [step.chance for step in chart(talkative)]
    assert chart(talkative)[1].end - chart(talkative)[1].start == 4


def test_the_command_prints_the_review_in_words_and_as_json(run, tmp_path):
    game = play(seen_coven(), "0 hunt 1", "reveal folk", "0 rehome 2", "0 hunt 1", "reveal folk")
    play(game, "0 rehome 2", "draw folk").save(tmp_path / "game.json")
    said = run("review", tmp_path / "game.json").said
    assert "Better: Hunt Town 3. Town 3 was sure to be holding a coven" in said
    own = run("review", tmp_path / "game.json", "--seat", 0).said
    assert "Round 1: your mistake" in own
    assert "differently In round 1, you chose to hunt Town 1. It was better to hunt Town 3." in own
    assert ("You hunt Town 1." in own, "The Hunter" in own) == (True, False)
    assert "no seat 4" in run("review", tmp_path / "game.json", "--seat", 4).err
    assert "as far as the Hunter could know" in said
    assert story_of(game, "towns").summary() in said
    printed = json.loads(run("review", tmp_path / "game.json", "--json").out)
    assert [step["chance"] for step in printed["steps"]] == [step.chance for step in chart(game)]


def test_what_cannot_be_reviewed_is_refused_by_name(run, records, tmp_path):
    witchtable.new_game("covens").save(tmp_path / "new.json")
    assert "new.json: That game has not begun" in run("review", tmp_path / "new.json").err
    assert "That is a story" in run("review", records / "shroud-playtest.json").err
