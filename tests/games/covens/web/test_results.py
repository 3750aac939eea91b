"""A person's record and the score of rematches, from games that are played out and stored."""

import random
import shutil
from pathlib import Path

import pytest

import witchtable
from tests.support.learner import Learner
from witchtable.core.profile import Profile
from witchtable.core.rules import SPECTATOR
from witchtable.games.covens.web.results import GENTLE, STRONG, Results, Row, Tally
from witchtable.games.covens.web.review.new_tables import PlayOn, keep_for_review, play_on
from witchtable.tables import acting, backup_file
from witchtable.tables import actions as a
from witchtable.tables.keys import Visitor
from witchtable.tables.local import Saves
from witchtable.tables.opening import new_table, open_rematch, open_table
from witchtable.tables.seeing import snapshot_of

TESTS = Path(__file__).parents[3]
ANN, BO = Visitor("ann"), Visitor("bo")
BOTH = Visitor("ann", paired=frozenset(["ann", "bo"]))
NONE, WON, LOST = Tally(0, 0, 0), Tally(1, 1, 0), Tally(0, 1, 0)


def act(table, action, visitor=ANN):
    acting.act(table, visitor, action, frozenset())


def opened(seat=1, towns=3, bots=GENTLE, visitor=ANN, **more):
    request = a.NewTable("covens", {"towns": towns}, seat=seat, name="Ann", bots=bots, **more)
    return open_table(request, visitor)


def won_by(side, table):
    """Plays it out at random, with the first seed at which that side wins."""
    act(table, a.Start(), Visitor(table.setup.players[0].key_hashes[0]))
    for seed in range(200):
        game, rng = table.game.rewound(table.game.position), random.Random(seed)
        while not game.over:
            game.play(rng.choice(game.moves(game.waiting[0])))
        if game.view(SPECTATOR).winner == side:
            for entry in game.entries()[table.game.position :]:
                table.play(entry)
            return table
    raise AssertionError(f"The {side} never won.")


@pytest.fixture
def results(store):
    def results(*tables, visitor=ANN):
        assert all(store.save([table])[0] for table in tables)
        return Results(store.listings(visitor.hashes), visitor)

    return results


def score(table, visitor=ANN):
    seen = snapshot_of(table, visitor, frozenset(), 0, None).score
    return seen and (seen.games, [(each.name, each.wins) for each in seen.standings])


def test_results_are_kept_by_side_size_and_bot(results):
    tables = [
        won_by("towns", opened()),
        won_by("hunter", opened()),
        won_by("hunter", opened(seat=0)),
        won_by("towns", opened(seat=0, towns=5)),
        won_by("hunter", opened(bots=STRONG)),
        opened(seat=0, start=True),
    ]
    mine = results(*tables)
    assert mine.rows() == [
        Row(STRONG, 3, LOST, NONE),
        Row(GENTLE, 3, Tally(1, 2, 0), WON),
        Row(GENTLE, 5, NONE, LOST),
    ]
    assert (mine.total("towns"), mine.total("hunter")) == (Tally(1, 3, 0), Tally(1, 2, 0))
    assert [mine.part_in(table.code) for table in tables] == [
        "You won as a town",
        "You lost as a town",
        "You won as the Hunter",
        "You lost as the Hunter",
        "You lost as a town",
        "You play the Hunter",
    ]


def test_each_person_has_their_own_side_of_a_game_between_people(results):
    table = opened()
    act(table, a.TakeSeat(0, "Bo"), BO)
    assert results(won_by("hunter", table)).rows() == [Row(None, 3, LOST, NONE)]
    assert results(visitor=BO).rows() == [Row(None, 3, NONE, WON)]
    assert results(visitor=BOTH).rows() == [Row(None, 3, LOST, NONE)]


def test_practice_and_a_shared_device_are_in_no_record(results):
    record = witchtable.load(TESTS / "records" / "covens-captures.json")
    learner = Learner("town")
    learner.follow()
    lesson = learner.table
    replayed = won_by("hunter", play_on(record, PlayOn(20, 0), ANN))
    shared = won_by("towns", opened(sharing={0: "Cy", 1: "Ann", 2: "Bo"}))
    mine = results(lesson, replayed, shared, keep_for_review(record, ANN))
    assert (mine.rows(), mine.level) == ([], GENTLE)
    assert [mine.part_in(table.code) for table in (lesson, replayed, shared)] == [
        "You won a lesson as a town",
        "You won a replayed game as the Hunter",
        "Ann and Bo won, on a shared device",
    ]


def test_a_game_that_a_bot_finished_cannot_be_claimed_afterwards(results):
    table = opened(start=True)
    act(table, a.HandToBot(1))
    act(won_by("towns", table), a.TakeBack())
    mine = results(table)
    assert (mine.rows(), mine.part_in(table.code)) == ([], "A bot finished for you, as a town")
    assert score(open_rematch(table)) == (1, [("Ann", 0)])


def test_a_stand_in_is_help_for_that_game_alone(results):
    table = opened(start=True)
    act(table, a.HandToBot(1))
    act(table, a.TakeBack())
    mine = results(won_by("towns", table), won_by("hunter", open_rematch(table)))
    assert mine.rows() == [Row(GENTLE, 3, Tally(1, 1, 1), WON)]
    assert mine.part_in(table.code) == "You won as a town, with help"


def test_a_game_that_two_paired_devices_each_restored_counts_once(results, store):
    results(table := won_by("towns", opened()))
    writer = backup_file.BackupWriter(ANN, Profile())
    writer.add(store.read(table.id))
    (kept,) = backup_file.contents_of(writer.file()).tables
    copy = backup_file.read_copy(kept, BO)
    assert results(new_table(copy.game, copy.setup), visitor=BO).total("towns") == WON
    assert results(visitor=BOTH).total("towns") == WON


def test_the_first_releases_games_count(tmp_path):
    saves = Saves(str(shutil.copy(TESTS / "formats/database-1.db", tmp_path)))
    owner = Visitor(local=True)
    mine = Results([each for each in saves.listings(owner.hashes) if each.game == "covens"], owner)
    saves.close()
    assert mine.total("hunter") == LOST


def test_the_stronger_bots_are_offered_after_three_wins_until_they_are_tried(results):
    mine = results(*(won_by(side, opened()) for side in ("towns", "hunter", "towns")))
    assert (mine.level, mine.wins_to_show) == (GENTLE, 0)
    mine = results(won_by("hunter", opened(seat=0)))
    assert (mine.level, mine.wins_to_show) == (GENTLE, 3)
    mine = results(opened(bots=STRONG, start=True))
    assert (mine.level, mine.wins_to_show) == (STRONG, 0)
    mine = results(opened(start=True))
    assert (mine.level, mine.wins_to_show) == (GENTLE, 0)


def test_a_groups_score_runs_through_its_rematches_and_a_change_of_seat():
    first = opened()
    act(first, a.TakeSeat(0, "Bo"), BO)
    assert score(won_by("hunter", first)) is None
    second = open_rematch(first)
    assert score(second) == (1, [("Bo", 1), ("Ann", 0)])
    act(second, a.FreeSeat(1), BO)
    act(second, a.TakeSeat(2, "Bo"), BO)
    assert score(won_by("towns", second), BO) == (2, [("Bo", 2), ("Ann", 0)])
    third = won_by("towns", open_rematch(second))
    assert score(third, Visitor(watching=third.setup.hosting.watch_code)) == (
        3,
        [("Bo", 2), ("Ann", 1)],
    )


def test_sitting_down_again_with_the_name_spelled_another_way_keeps_the_score():
    table = open_table(a.NewTable("covens", {"towns": 3}, seat=1, name="Ann"), ANN)
    act(table, a.TakeSeat(0, "Bo"), BO)
    act(table, a.Start())
    second = open_rematch(won_by("towns", table))
    act(second, a.FreeSeat(0))
    act(second, a.TakeSeat(0, " ann"))
    assert score(second) == (1, [("ann", 1), ("Bo", 0)])
    act(second, a.Start())
    assert score(open_rematch(won_by("hunter", second))) == (2, [("ann", 2), ("Bo", 0)])


def test_people_who_share_a_device_have_a_score():
    first = won_by("towns", opened(sharing={0: "Cy", 1: "Ann", 2: "Bo"}))
    second = won_by("hunter", open_rematch(first))
    assert score(second) == (2, [("Ann", 2), ("Bo", 1), ("Cy", 0)])
