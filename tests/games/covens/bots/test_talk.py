"""What bot towns say, what they understand, and that they do what they agree to."""

import random
import re
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import witchtable
from tests.support.covens import end_census, play
from tests.support.positions import at_census, at_travel, decisions
from witchtable.core.notes import Sit
from witchtable.core.words import number
from witchtable.games.covens.bots import phrases
from witchtable.games.covens.bots.characters import MANNERS, TOWNSPEOPLE, characters_in
from witchtable.games.covens.bots.cunning import planning, town
from witchtable.games.covens.bots.levels import BOTS
from witchtable.games.covens.bots.plan import Plan
from witchtable.games.covens.bots.simulation import Match, play_game
from witchtable.games.covens.bots.talk import remarks
from witchtable.games.covens.bots.typed_plans import plans_in
from witchtable.games.covens.rules.cards import WITCHES, living_suits
from witchtable.games.covens.rules.events import HandsShown
from witchtable.games.covens.rules.moves import Answer, Ask, Give, Nominate, Swap
from witchtable.games.covens.rules.talk import Propose, Say

LEVELS = ("steady", "cunning")
HANDS = ["folk crystal", "love folk", "love nature", "ritual fake"]


def talk(game, level="cunning", first_bot=2):
    bots = dict.fromkeys(game.seats[first_bot:], level)
    said = remarks(game.sight("spectator"), bots, {"Ann": 1})
    for each in said:
        game.play(each)
    assert remarks(game.sight("spectator"), bots, {"Ann": 1}) == []
    return said


def reply(game, text, level="cunning"):
    game.play(Say(1, text))
    return [each.text for each in talk(game, level)]


def moves_of(level, game, seat):
    return {BOTS[level](game.sight(seat), random.Random(seed)) for seed in range(12)}


def censuses(seed, level, first_bot):
    """Each Census of a game, with what the bots have just said at it."""
    game, rng = witchtable.new_game("covens", towns=3 + seed % 3), random.Random(seed)
    for seat in game.seats[1:]:
        game.play(Sit(seat, level, bot=True) if seat >= first_bot else Sit(seat, "Ann"))
    while game.play_chance(rng) or not game.over:
        if game.view(0).phase == "census" and (said := talk(game, level, first_bot)):
            yield game, said
        game.play(BOTS["steady"](game.sight(game.waiting[0]), rng))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("love to me", ("gather", "love", 1)),
        ("gather crystal in 3", ("gather", "crystal", 3)),
        ("Let\u2019s send the NATURE witches to Town two, please!", ("gather", "nature", 2)),
        ("I'll give my love witch to Mary Jo", ("gather", "love", 3)),
        ("send me love and wild", ("gather", "love", 1)),
        ("love -> t2?", ("gather", "love", 2)),
        ("\uff4c\uff4f\uff56\uff45 \uff13", ("gather", "love", 3)),
        ("gather nature", ("gather", "nature", 2)),
        ("decoys to 2", ("send", "townsfolk", 2)),
        ("fake witch to me", ("send", "fake", 1)),
        ("I will hide the ritual", ("hide", "ritual", 1)),
        ("2, hide your nature witch", None),
        ("Town 2 hides nature in the woods", ("hide", "nature", 2)),
        ("3 takes the card in the woods", ("fetch", None, 3)),
        ("I go first", ("first", None, 1)),
        ("don't send love to me", None),
        ("no love to 2", None),
        ("love or nature to 2", None),
        ("love to 4", None),
        ("love to 2 and 3", None),
        ("I love you", None),
        ("I will send love", None),
        ("ok", None),
        ("love to 1, " * 5, None),
    ],
)
def test_a_typed_plan_is_understood_or_left_alone(text, meant):
    hands = (("townsfolk",), ("nature",), ("love",))
    assert plans_in(text, 1, hands, {"Mary Jo": 3, "Love": 2}) == (meant and [meant])


WORDS = "love wild fake decoys to in me I 1 3 0 999 hide woods take first and , town Ann ("


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=8).map(" ".join))
def test_whatever_is_typed_gets_a_legal_reply(text):
    assert len(reply(at_census(*HANDS), text, "steady")) <= 5


@pytest.mark.parametrize("level", LEVELS)
def test_a_typed_plan_is_shown_back_and_followed(level):
    game = at_census(*HANDS)
    talk(game, level)
    assert reply(game, "love to 3", level) == [phrases.AGREEING_TO, "Send love witches to Town 3."]
    play(end_census(game, first=2), "draw folk folk folk folk")
    assert moves_of(level, game, 2) == {Give(2, "love", 3)}


def test_they_say_once_a_census_that_they_cannot_follow_and_let_chat_pass():
    game = at_census(*HANDS)
    plan = talk(game)[-1].text
    assert reply(game, "Good luck, all") == []
    assert reply(game, "Who has the wild one?") == [phrases.CANNOT_FOLLOW]
    assert reply(game, "never send love to 3") == []
    assert reply(game, "what's the plan?")[-1] == plan
    for example in re.findall("'(.+?)'", phrases.CANNOT_FOLLOW):
        assert reply(game, example)[0].startswith(("Yes.", "I take that as"))


@pytest.mark.parametrize("level", LEVELS)
def test_a_dead_suit_is_never_proposed_and_is_refused(records, level):
    game = witchtable.load(records / "covens-plan-for-a-dead-suit.json")
    game = game.rewound(game.position - 1)
    assert talk(game, level)[-1].card != "nature"
    game.play(Propose(1, "gather", "nature", 2))
    why, plan = talk(game, level)
    assert why.text.startswith("Too few nature witches are left for a coven.")
    assert plan.card != "nature"


@pytest.mark.parametrize("level", LEVELS)
def test_with_no_suit_left_they_say_so(level):
    game = at_travel(["love folk", "nature folk", "crystal wild"], "folk folk folk", 1)
    play(game, "1 swap folk", "2 swap folk", "3 swap folk")
    play(game, "0 hunt 1", "reveal love", "0 hunt 2", "reveal nature", "draw folk folk")
    play(end_census(game), "draw folk folk folk", "1 swap folk", "2 swap folk", "3 give wild 1")
    play(game, "0 hunt 1", "reveal wild", "0 hunt 3", "reveal crystal", "draw folk folk")
    (said,) = talk(game, level)
    assert said.text.endswith(phrases.NO_COVEN)


def test_a_request_that_cannot_be_met_is_refused_with_its_cause():
    game = at_census(*HANDS)
    assert reply(game, "2 hides nature")[0].endswith("Town 2 does not hold a nature witch.")
    reply(game, "I hide crystal")
    assert reply(game, "3 hides nature")[0].endswith("and Town 1 is to hide it.")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("plan", "seat", "move"),
    [
        (Propose(3, "hide", "nature"), 3, Swap(3, "nature")),
        (Propose(2, "hide", "nature", 3), 3, Swap(3, "nature")),
        (Propose(1, "send", "ritual", 1), 4, Give(4, "ritual", 1)),
        (Propose(1, "send", "fake", 2), 4, Give(4, "fake", 2)),
        (Propose(1, "send", "townsfolk", 1), 4, Give(4, "townsfolk", 1)),
        (Propose(1, "fetch", town=2), 2, Swap(2, "townsfolk")),
    ],
)
def test_they_do_what_was_agreed(level, plan, seat, move):
    game = at_travel(HANDS, "folk folk folk folk", seat, Propose(1, "gather", "love", 3), plan)
    assert moves_of(level, game, seat) == {move}


@pytest.mark.parametrize("level", LEVELS)
def test_they_leave_a_hidden_card_in_the_woods_and_keep_one_that_they_are_to_hide(level):
    hands, arrivals = ["folk crystal", "nature crystal", "love love"], "folk crystal folk"
    game = at_travel(hands, arrivals, 1, Propose(1, "hide", "crystal"))
    play(game, "1 swap crystal")
    assert not any(isinstance(move, Swap) for move in moves_of(level, game, 2))
    game = at_travel(hands, arrivals, 1, Propose(2, "hide", "crystal"))
    assert moves_of(level, play(game, "1 ask 2"), 2) == {Answer(2, "nature")}


@pytest.mark.parametrize("level", LEVELS)
def test_the_town_that_hides_goes_before_the_one_that_fetches(level):
    game = at_census(*HANDS)
    reply(game, "I hide crystal, and 2 takes it from the woods", level)
    assert moves_of(level, game, 2) == {Nominate(2, 1)}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("first_bot", [1, 2])
def test_their_facts_are_true_and_they_do_not_repeat_themselves(level, first_bot):
    for seed in range(8):
        reasons = []
        for game, (reason, *plans) in censuses(seed, level, first_bot):
            view, text = game.view("spectator"), reason.text.lower()
            reasons.append(text)
            if not plans:
                assert not living_suits(view.captured)
                continue
            suit, gatherer = plans[-1].card, plans[-1].town
            held = [sum(card in (suit, "wild") for card in each.cards) for each in view.towns]
            free = 4 - sum(card in (suit, "wild") for card in view.captured)
            assert free >= 3
            for pattern, count in (
                (r"(\w+) witch(?:es)? for a \w+ coven (?:is|are) on show", sum(held)),
                (r"holds? (\w+)", held[gatherer - 1]),
                (r"(\w+) are still free", free),
            ):
                assert set(re.findall(pattern, text)) <= {number(count)}
            assert f"for a {suit} coven" in text
        assert all(one != other for one, other in pairwise(reasons))


def bluffs(first_bot):
    for seed in range(14):
        for game, said in censuses(seed, "cunning", first_bot):
            if isinstance(spoken := said[-1], Propose):
                real = planning.round_log_of(game.sight(2)).plan
                yield game, Plan(spoken.card, spoken.town) != real


def test_they_sometimes_bluff_a_hunter_and_never_a_partner():
    alone = [is_bluff for _, is_bluff in bluffs(first_bot=1)]
    assert 0.1 < sum(alone) / len(alone) < 0.5
    assert not any(is_bluff for _, is_bluff in bluffs(first_bot=2))


def test_a_bluff_becomes_the_plan_if_a_person_joins_them():
    game = next(game for game, is_bluff in bluffs(first_bot=1) if is_bluff)
    spoken = game.entries()[-1]
    game.play(Sit(1, "Ann"))
    log = planning.round_log_of(game.sight(2))
    assert (log.plan, log.spoken) == (Plan(spoken.card, spoken.town), True)


def test_the_characters_differ_from_game_to_game_and_stay_through_one():
    games = [play_game(Match({}, "random", "random", 1), each) for each in range(20)]
    casts = [characters_in(game.events()) for game in games]
    assert len(set(casts)) > 15
    assert {each for cast in casts for each in cast[1:]} == set(TOWNSPEOPLE)
    assert all(len(set(cast)) == len(cast) for cast in casts)
    first = next(each for each in games[0].history(2) if isinstance(each, HandsShown))
    assert characters_in([first]) == casts[0]


def test_each_style_makes_more_of_its_own_kind_of_move_than_any_other_does():
    def kind_of(move, plan):
        card, to = getattr(move, "card", None), getattr(move, "to", None)
        if to == plan.gatherer:
            return "gathers" if card in WITCHES else "traps" if card != "townsfolk" else None
        if isinstance(move, Ask):
            return "gathers" if move.seat == plan.gatherer else None
        if card == "townsfolk" and to:
            return "bluffs"
        return "spreads" if card in WITCHES and not plan.wants(card) else None

    made = {style: Counter() for style in MANNERS}
    for seed in range(8):
        for game, move in decisions(play_game(Match({}, "steady", "steady", 3), seed)):
            if (sight := game.sight(move.seat)).prompt.kind == "travel":
                plan = planning.round_log_of(sight).plan
                for style, counts in made.items():
                    for each, odds in zip(*town.move_mix(sight, style), strict=True):
                        counts[kind_of(each, plan)] += odds
    for style in MANNERS:
        others = [counts[style] for name, counts in made.items() if name != style]
        assert made[style][style] > 1.15 * max(others)
