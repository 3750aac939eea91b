"""Every sentence of a hint, against the real game and others that its seat saw alike."""

import math
import random
import re
from functools import cache

import pytest
from msgspec.structs import replace

import witchtable
from tests.support.covens import play
from tests.support.hint_sentences import SENTENCES, Moment, alike, check
from tests.support.positions import at_census, at_travel, decisions
from tests.support.random_play import finished, random_covens
from tests.support.truth import state_at, worlds_at
from witchtable.games.covens.advice.hints import hint
from witchtable.games.covens.bots.levels import BOTS
from witchtable.games.covens.rules import moves as m
from witchtable.games.covens.rules.cards import coven_in
from witchtable.games.covens.rules.names import names_for
from witchtable.games.covens.rules.talk import proposals

SEEDS = range(8)
NAMES = names_for([None, "Edda", "Hob", "Maud", "Osric", "Wren"])
SURE_OF_UNSEEN_CARDS = re.compile(r"\d has|You can win|This puts|is in the woods")


def talkative_game(seed):
    game, rng = witchtable.new_game("covens", towns=3 + seed % 3), random.Random(seed)
    while game.play_chance(rng) or not game.over:
        seat = game.waiting[0]
        if game.prompt(seat).kind == "census" and seat == 1:
            for plan in rng.sample(proposals(game.view(1), 1), 2):
                game.play(plan)
        game.play(BOTS["steady"](game.sight(seat), rng))
    return game


@cache
def hinted(seed):
    """Half are played at random with every option. In the rest, the towns make plans."""
    game = finished(random_covens(seed)) if seed % 2 else talkative_game(seed)
    sights = [
        (then.position, then.sight(move.seat))
        for then, move in decisions(game)
        if then.view(0).round <= 6
    ]
    return game, [(place, sight, hint(sight)) for place, sight in sights]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow(quick_cases=1)
def test_every_sentence_holds_in_the_real_game_and_in_all_that_its_seat_saw_alike(seed):
    game, hints = hinted(seed)
    for place, sight, given in hints:
        assert given.move in sight.moves
        states = [state_at(game, place)]
        if SURE_OF_UNSEEN_CARDS.search(given.reason):
            states = [state for state, _ in worlds_at(game, place, given.move.seat)]
        for state in states:
            check(given.reason, Moment(sight, given.move, state, states))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow(quick_cases=1)
def test_a_hint_is_short_names_the_seats_and_begins_with_what_matters_most(seed):
    for _, sight, _ in hinted(seed)[1]:
        view, text = sight.view, hint(sight, NAMES).reason
        assert re.fullmatch(r"[A-Z].{15,150}[.!]", text), text
        assert not re.search(r"Town \d|\bnan\b|None", text), text
        assert "%" not in re.split("[.:!]", text)[0], text
        if len(sight.moves) == 1:
            continue
        assert not re.search(
            r"(makes a coven|should go|Census to win|witch, (and )?you \w+).$", text
        )
        makes_a_coven = re.match(r"This [\w ]+ a coven in", text)
        if coven_in(view.hand):
            assert text.startswith("You have a coven")
        elif alike(view.hand, view.captured) == 2:
            assert makes_a_coven or text.startswith("You have")
        elif len(view.captured) == 4 and view.viewer:
            assert makes_a_coven or text.startswith("If the Hunter catches one more witch")


@pytest.mark.slow
def test_the_odds_come_true_and_the_sample_has_nearly_every_sentence():
    figures, forms = [], set()
    for game, hints in map(hinted, SEEDS):
        for place, sight, given in hints:
            state = state_at(game, place)
            moment = Moment(sight, given.move, state, [state])
            forms.update(check(given.reason, moment))
            figures += moment.figures
    assert len(forms) >= 0.85 * len(SENTENCES)
    for half in ([x for x in figures if x[0] < 0.4], [x for x in figures if x[0] >= 0.4]):
        least, most, happened = map(sum, zip(*half, strict=True))
        spread = math.sqrt(len(half)) / 2
        assert least - 2 * spread < happened < most + 2 * spread


def test_a_certain_win_is_named(records):
    given = hint(witchtable.load(records / "covens-sure-win-now-or-later.json").sight(0), NAMES)
    assert given.advice == "Hunt Edda."
    assert given.reason == "You can win with one hunt! It cannot miss in Edda's hand."


def test_the_coven_in_my_own_hand_comes_first():
    game = at_travel(["love love", "folk folk", "folk folk"], "love folk folk", 1)
    assert hint(game.sight(1)).reason.startswith("You have a coven! Keep it until the next Census")


def test_a_vote_is_not_said_to_serve_a_coven_that_cannot_be_made():
    game = at_census("love folk", "folk folk", "folk folk")
    sight = game.sight(2)
    caught = replace(sight.view, captured=("crystal", "love", "nature", "wild"))
    assert hint(replace(sight, view=caught)).reason == (
        "If the Hunter catches one more witch, you lose. "
        "The Hunter holds too many witches for a coven now. Two Rituals still win."
    )


def test_a_hand_that_the_hunter_has_seen_is_not_called_a_secret(records):
    given = hint(witchtable.load(records / "covens-hand-seen-by-the-hunter.json").sight(1))
    assert not re.search("secret|know", given.reason)


def test_only_the_second_ritual_is_said_to_win(records):
    sight = witchtable.load(records / "covens-first-ritual-as-bait.json").sight(1)
    baits = [move for move in sight.moves if isinstance(move, m.Give) and move.card == "ritual"]
    assert "If the Hunter finds two Rituals, you win." in hint(replace(sight, moves=baits)).reason
    game = at_travel(["ritual folk", "ritual folk", "folk folk"], "folk folk folk", 1)
    play(game, "1 swap folk", "2 swap folk", "3 swap folk", "0 hunt 1", "reveal ritual")
    play(game, "0 hunt 3", "reveal folk", "0 rehome 1", "1 nominate 2", "2 nominate 2")
    play(game, "3 nominate 2", "draw love", "draw nature", "draw crystal")
    play(game, "0 deal love 1", "0 deal nature 2", "0 deal crystal 3")
    baits = [m.Give(2, "ritual", 1), m.Give(2, "ritual", 3)]
    second = hint(replace(game.sight(2), moves=baits)).reason
    assert second.startswith("It sets a trap. If the Hunter finds this Ritual, you win.")
