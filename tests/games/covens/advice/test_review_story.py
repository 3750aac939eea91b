"""What a review says in positions whose right reading is known."""

import pytest

import witchtable
from tests.support.covens import end_census, play
from tests.support.positions import at_travel
from tests.support.reviews import story_of
from witchtable.core.notes import Sit
from witchtable.games.covens.advice import claims
from witchtable.games.covens.advice.review import review
from witchtable.games.covens.advice.review.charting import chart
from witchtable.games.covens.advice.review.story import Story
from witchtable.games.covens.knowledge.arrangements import ANY
from witchtable.games.covens.knowledge.chase import Chase
from witchtable.games.covens.rules.options import Options
from witchtable.games.covens.rules.spells import Effects
from witchtable.games.covens.rules.talk import Propose
from witchtable.games.covens.table.setup import CovensSetup
from witchtable.games.covens.web.review.cast import Cast


@pytest.fixture
def sure_win(records):
    """The Hunter has four captures and two hunts, and Town 1's only card must be a witch."""
    return witchtable.load(records / "covens-sure-win.json")


def lesson_at(game, seat, back=1):
    side = "towns" if seat else "hunter"
    return story_of(game, side, seat).lessons[game.position - back]


def test_a_sure_win_reads_as_decided_from_both_sides(sure_win):
    found = review(sure_win)
    assert found.steps[-1].chance == 0
    hunter, town = (
        story_of(sure_win, *each, found).chapters()[-1] for each in (("hunter", 0), ("towns", 1))
    )
    assert (hunter.after, town.after) == ("100%", "0%")
    assert "You could now force a win." in hunter.text
    assert "The Hunter could now force a win." in town.text


def test_a_win_that_no_move_of_the_towns_can_stop_reads_as_decided_during_travel(records):
    """After move 76, Town 2 has one witch and nothing else, and only Town 3 has still to travel."""
    game = witchtable.load(records / "covens-no-travel-escapes.json")
    for steps in (chart(game), chart(game.rewound(76))):
        chances = {step.end: step.chance for step in steps}
        assert chances[75] > chances[76] == 0


def test_an_unseen_card_spoils_a_sure_win_only_while_it_may_be_the_fake_witch():
    def winning_town(elsewhere):
        cards = (("townsfolk",), (ANY, "love"), (elsewhere, "townsfolk", "townsfolk"), ())
        captured = ("crystal", "crystal", "nature", "nature")
        return Chase(frozenset([cards]), Options(), captured, 0, Effects(), 2, None).winning_town()

    assert (winning_town("fake"), winning_town("townsfolk")) == (1, None)


def test_a_sure_win_that_is_passed_up_is_named_with_its_chain(sure_win):
    game = play(sure_win, "0 hunt 2", "reveal folk", "0 rehome 3")
    assert chart(game)[-1].chance == 0
    lesson = lesson_at(play(game, "0 hunt 4"), 0)
    assert (lesson.better, lesson.heading) == ("Hunt Town 1", "Round 4: your mistake")
    assert lesson.reason == "A hunt in Town 1's hand was then sure to make the winning capture."
    assert lesson.chain == (
        "Town 1 showed a crystal witch. That hand got a nature witch, and passed a card to Town 5. "
        "So its only card was a witch."
    )


def test_a_townsfolk_can_spoil_a_sure_win(sure_win):
    game = play(sure_win, "0 hunt 2", "reveal folk", "0 rehome 1")
    found = review(game)
    assert found.steps[-1].chance > 0
    assert found.mistakes[-1].reasons[0] == claims.SureWin(town=1, hunts=1)


def test_a_coven_that_no_hunt_can_reach_reads_as_decided():
    game = at_travel(["folk folk", "nature crystal", "love love"], "folk folk love", 1)
    play(game, "1 swap folk", "2 swap crystal", "3 ask 1", "1 answer folk")
    play(game, "0 hunt 1", "reveal folk", "0 rehome 2")
    assert chart(game)[-1].chance < 1
    found = review(play(game, "0 hunt 1"))
    assert found.steps[-1].chance == 1
    assert (
        "Nothing could now stop the towns."
        in story_of(game, "towns", found=found).chapters()[-1].text
    )


def second_round(first_hands, reveals, draws):
    """In the first round nothing moves for good, and Towns 1 and 2 are hunted."""
    game = at_travel(first_hands, "folk folk folk", 1)
    play(game, "1 swap folk", "2 swap folk", "3 swap folk")
    play(game, "0 hunt 1", f"reveal {reveals[0]}", "0 hunt 2", f"reveal {reveals[1]}")
    return end_census(play(game, f"draw {draws}"))


def test_the_fake_witch_is_named_when_it_was_the_danger():
    game = second_round(["love folk", "nature folk", "folk folk"], ("love", "nature"), "fake folk")
    play(game, "draw folk crystal folk", "1 give folk to 3", "2 swap folk", "3 swap folk")
    why = review(play(game, "0 hunt 3", "reveal folk", "0 rehome 2", "0 hunt 1")).hunts[-1].why
    assert (
        "to turn up the Fake Witch, against no chance in Town 2's hand. It frees two captives."
        in why
    )
    assert why.endswith(
        "Town 1 showed the Fake Witch. That hand got a Townsfolk, and passed a card to Town 3. "
        "So its only card could be the Fake Witch."
    )


def test_the_ritual_is_named_when_it_was_the_danger():
    game = second_round(["love folk", "ritual folk", "folk folk"], ("love", "ritual"), "ritual")
    play(game, "draw nature crystal folk", "0 deal nature to 1", "0 deal crystal to 2")
    play(game, "0 deal folk to 3", "1 ask 3", "3 answer folk", "2 swap folk", "3 swap folk")
    lesson = lesson_at(play(game, "0 hunt 1"), 0)
    assert lesson.reason.startswith("A hunt in Town 1's hand was 33% likely to turn up a Ritual")
    assert lesson.reason.endswith("A second Ritual wins the game for the towns.")


def test_a_town_is_told_of_the_coven_that_it_broke_up():
    game = at_travel(["folk folk", "folk folk", "love love"], "folk folk love", 1)
    play(game, "1 give folk to 3", "2 give folk to 3", "3 give love to 1")
    lesson = lesson_at(game, 3)
    assert (
        lesson.reason
        == "The better move leaves a coven in your hand, and the move played does not."
    )
    assert lesson.chain == ""


def lost_to_a_coven_in_plain_sight(*before_the_hunts, talk=()):
    game = at_travel(["folk folk", "nature crystal", "love love"], "folk folk love", 1, *talk)
    play(game, "1 swap folk", "2 swap crystal", "3 ask 1", "1 answer folk")
    for entry in before_the_hunts:
        game.play(entry)
    play(game, "0 hunt 1", "reveal folk", "0 rehome 2")
    return play(game, "0 hunt 1", "reveal folk", "0 rehome 2", "draw folk")


def test_only_the_loser_is_told_what_to_do_differently_and_with_the_tables_names():
    game = lost_to_a_coven_in_plain_sight(*map(Sit, range(4), ("Ann", "Bo", "Cy", "Di")))
    found = review(game)
    hunter, watcher = (story_of(game, "towns", it, found).takeaway() for it in (0, "spectator"))
    assert hunter.text == "In round 1, you chose to hunt Bo. It was better to hunt Di."
    assert hunter.lesson.reason.startswith("Di was sure to be holding a coven")
    assert watcher.heading == "One thing the Hunter could do differently"
    assert story_of(game, "hunter", 3, found).takeaway() is None
    assert story_of(game.rewound(game.position - 1), "hunter", 0).takeaway() is None


@pytest.mark.parametrize("suit", ["love", "crystal"])
def test_a_plan_explains_a_hunt_only_if_its_suit_is_the_danger_in_that_hand(suit):
    game = lost_to_a_coven_in_plain_sight(talk=[Propose(1, "gather", suit, 3)])
    reason = story_of(game, "hunter", 0).takeaway().lesson.reason
    assert ("plan was to gather" in reason) == (suit == "love")


def test_nobody_is_blamed_for_the_moves_of_a_bot_that_stood_in_for_them():
    sits = [*map(Sit, range(4), ("Ann", "Bo", "Cy", "Di")), Sit(0, "random", bot=True)]
    story = story_of(lost_to_a_coven_in_plain_sight(*sits), "hunter", 0)
    assert story.takeaway().heading == "No clear mistake by you"
    assert story.takeaway().text.endswith("by your bot's choice.")
    assert {each.heading for each in story.lessons.values() if not each.seat} == {
        "Round 1: your bot's mistake"
    }
    watched = story_of(lost_to_a_coven_in_plain_sight(*sits), "hunter", "spectator")
    assert watched.takeaway().text.startswith("In round 1, the Hunter's bot chose to hunt Bo.")


def test_someone_who_plays_on_in_anothers_seat_is_not_blamed_for_their_moves():
    game = lost_to_a_coven_in_plain_sight(*map(Sit, range(4), ("Ann", "Bo", "Cy", "Di")))
    again = game.rewound(game.position - 2)
    for entry in (*map(Sit, range(4), ("Eve", "Bo", "Cy", "Di")), *game.entries()[-2:]):
        again.play(entry)
    cast = Cast(again, CovensSetup(played_on=True), 0)
    story = Story(review(again), again, "hunter", cast.names_at)
    assert story.takeaway().heading == "No clear mistake by you"
    assert {each.heading for each in story.lessons.values() if not each.seat} == {
        "Round 1: the Hunter's mistake"
    }
