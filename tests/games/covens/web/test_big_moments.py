"""What is acted out, and what a player is told they lost, held to seeded random games."""

import random
from collections import Counter
from itertools import pairwise
from statistics import mean, median

import msgspec
import pytest

import witchtable
from tests.support.big_moments import before
from tests.support.covens import play, staged
from tests.support.positions import at_census, at_travel
from tests.support.random_play import finished, random_covens
from tests.support.tables import ANN, BO, CY, NOBODY, card_table, move
from witchtable.core.rules import SPECTATOR
from witchtable.games.covens.bots.levels import load_bot
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.cards import WITCHES, cards_name, coven_in
from witchtable.games.covens.rules.names import Names
from witchtable.games.covens.table.pacing import seconds_to_show
from witchtable.games.covens.web.cues import Staging
from witchtable.games.covens.web.losses import loss_of
from witchtable.games.covens.web.page import Page
from witchtable.tables.live import _BOT_BEAT_SECONDS
from witchtable.tables.policy import history_of
from witchtable.tables.snapshot import HistoryLine
from witchtable.web.drawing.table_page import Visit
from witchtable.web.site import Site

SEEDS = range(30)
PEOPLE = (None, "Ann", "Bo", "Cy", "Di", "Ed")


def history(game, viewer, since=0):
    seats = [] if viewer == SPECTATOR else [viewer]
    return history_of(game, seats, since, lambda place, event, _: HistoryLine(place, event, ""))


def cues(game, viewer, since, pace=1, is_shared=False):
    seats = [] if viewer == SPECTATOR else [viewer]
    staging = Staging(game.view(viewer), Names(PEOPLE, viewer), seats, pace, is_shared)
    return staging.cues(history(game, viewer, since))


def updates(seed):
    """The game after each move and the draws that follow it, with how it stood before."""
    since, was = 0, None
    for game in random_covens(seed):
        if "chance" not in game.waiting:
            if was:
                yield game, since, was
            since, was = game.position, game.summary()


def page_for(table, visitor):
    return Page.look(table, Visit(visitor, NOBODY, Site(), "localhost", {}), None)


def check_capture(moment, was, now, viewer):
    (card,), hand = moment.art, Counter(was["hands"][moment.town - 1])
    rest, whose = hand - Counter([card]), Names(PEOPLE, viewer).whose(moment.town)
    assert hand[card]
    assert sorted(moment.tally.cards) == list(now["captured"])
    assert moment.tally.caption == f"{len(now['captured'])} of 5 witches"
    assert list(moment.freed) == (list(was["captured"]) if card == "fake" else [])
    lost = Counter(moment.buried.cards if moment.buried else ())
    assert lost == (rest if viewer == moment.town else Counter(back=rest.total()))
    if card == "fake":
        assert moment.headline == "The Fake Witch!"
        assert ("free!" in moment.meaning) == bool(was["captured"])
        assert ("captive goes" in moment.meaning) == (len(was["captured"]) == 1)
    elif len(now["captured"]) == 5:
        assert (moment.headline, now["winner"]) == ("The fifth witch is caught!", "hunter")
    else:
        assert moment.headline.endswith(f"{card} witch is caught!")
        assert moment.headline.startswith("Your") == (viewer == moment.town)
        more = f"The rest of {whose} hand goes under the deck."
        assert moment.meaning == (more if rest else f"She was {whose} only card.")


def check_moment(moment, game, was, viewer):
    now, names = game.summary(), Names(PEOPLE, viewer)
    match moment.kind:
        case "capture" | "fake":
            check_capture(moment, was, now, viewer)
        case "ritual":
            assert now["rituals"] == was["rituals"] + 1 == len(moment.tally.cards)
            assert ("the new cards from now on" in moment.meaning) == (now["rituals"] == 1)
            assert (moment.meaning == "That wins the game for the towns.") == (now["rituals"] == 2)
        case "townsfolk":
            assert game.prompt(0).kind == "rehome"
        case "coven":
            assert not Counter(moment.art) - Counter(now["hands"][moment.town - 1])
            assert coven_in(moment.art)
            assert moment.meaning.startswith(names.does(moment.town, "have"))
        case "spell":
            cast = game.entries()[-1]
            assert moment.headline.startswith(names.does(cast.seat, "cast"))
            assert cast.spell in moment.headline.casefold()


def test_every_headline_is_true_and_every_win_has_its_moment():
    seen = set()
    for seed in SEEDS:
        for game, since, was in updates(seed):
            for viewer in (0, 1, SPECTATOR):
                moments = [cue.moment for cue in cues(game, viewer, since) if cue.moment]
                for moment in moments:
                    check_moment(moment, game, was, viewer)
                    seen.add((moment.kind, moment.wins))
                wins = [moment for moment in moments if moment.wins]
                assert wins == (moments[-1:] if game.view(0).winner else [])
    assert {kind for kind, wins in seen if wins} == {"capture", "ritual", "coven"}
    assert len(seen) == 8


@pytest.mark.parametrize("seed", range(6))
def test_a_page_that_is_sent_a_whole_game_at_once_counts_as_one_that_followed_it(seed):
    followed, sizes = [], {}
    for game, since, _ in updates(seed):
        followed += (latest := cues(game, SPECTATOR, since))
        for cue in latest:
            sizes |= cue.sizes
        view = game.view(SPECTATOR)
        real = {str(town.seat): town.size for town in view.towns} | {"deck": view.deck}
        assert sizes.items() <= real.items()
    at_once = [cue.moment for cue in cues(game, SPECTATOR, 0) if cue.moment]
    assert at_once == [cue.moment for cue in followed if cue.moment]


def test_an_arrival_is_one_flight_in_which_only_my_card_is_held_up():
    game = at_travel(["folk folk"] * 4, "love wild ritual fake", 1)
    since = game.position - 5
    (arrival,) = [cue for cue in cues(game, 2, since) if len(cue.flights) == 4]
    assert [(it.art, it.held) for it in arrival.flights if it.art != "back"] == [("wild", True)]
    assert arrival.sizes == {"1": 3, "2": 3, "3": 3, "4": 3, "deck": game.view(0).deck}
    assert 0 < arrival.pause < arrival.seconds < 1.5


def test_twin_games_are_acted_out_alike_for_whoever_cannot_tell_them_apart():
    def twin(gift, woods):
        game = at_travel(["love crystal", "folk folk", "folk nature"], "folk " * 3, 1, woods=woods)
        play(game, f"1 give {gift} 2", "2 swap folk", "3 give folk 1")
        return play(game, "0 hunt 1", "reveal folk", "0 rehome 3", "0 hunt 3", "reveal nature")

    one, other = twin("love", "wild"), twin("crystal", "fake")
    for viewer in (3, SPECTATOR):
        assert len({msgspec.json.encode(cues(game, viewer, 0)) for game in (one, other)}) == 1
    assert cues(one, 2, 0) != cues(other, 2, 0)


@pytest.mark.parametrize("seed", range(6))
def test_a_shared_device_stages_only_what_a_spectator_sees(seed):
    for game, since, _ in updates(seed):
        if game.over:
            break
        for seat in (0, 1):
            pairs = zip(
                cues(game, seat, since, is_shared=True), cues(game, SPECTATOR, since), strict=True
            )
            for shared, public in pairs:
                assert shared.flights == public.flights
                assert (shared.moment and shared.moment.buried) == (
                    public.moment and public.moment.buried
                )


def test_a_hunted_card_stays_face_down_equally_long_whatever_it_is():
    pauses = set()
    for card in ("love", "fake", "ritual", "folk"):
        game = play(staged("hunt", ["love fake ritual folk", "folk", "folk"]), "0 hunt 1")
        play(game, f"reveal {card}")
        pauses.add((cues(game, 2, 0)[0].pause, cues(game, 1, 0)[0].pause))
    ((of_another_town, of_my_town),) = pauses
    assert 0 < of_another_town < of_my_town


def test_the_pace_scales_every_cue_but_the_winning_one():
    game = finished(random_covens(1))
    easy, brisk, instant = (cues(game, SPECTATOR, 0, pace) for pace in (1, 0.5, 0))
    assert easy[-1].moment.wins
    assert brisk[-1].seconds == easy[-1].seconds
    halves = [cue.seconds / 2 for cue in easy[:-1]]
    assert [cue.seconds for cue in brisk[:-1]] == pytest.approx(halves, abs=0.011)
    assert not any(cue.seconds for cue in instant)


@pytest.mark.parametrize("seed", range(6))
def test_a_pause_depends_only_on_what_is_public(seed):
    events = finished(random_covens(seed)).events()
    public = [event.told_to(SPECTATOR) for event in events]
    assert public != list(events)
    assert list(map(seconds_to_show, public)) == list(map(seconds_to_show, events))


def seconds_of_each_round(seed):
    """How long a town that answers at once waits, by the bots' pauses and its page's cues."""
    game, rng, me = witchtable.new_game("covens", towns=4), random.Random(seed), 1 + seed % 4
    game.play_chance(rng)
    now = bots_go_on = page_is_free = 0
    censuses = {}
    while not game.over:
        seat, since = me if me in game.waiting else game.waiting[0], game.position
        now = max(now, page_is_free if seat == me else bots_go_on)
        if seat == me:
            censuses.setdefault(game.view(me).round, now)
        game.play(load_bot("steady")(game.sight(seat), rng))
        game.play_chance(rng)
        bots_go_on = now + sum(map(seconds_to_show, game.events(since))) + _BOT_BEAT_SECONDS
        acted = (cue.seconds for cue in cues(game, me, since) if not cue.hands_open)
        page_is_free = max(page_is_free, now) + sum(acted)
    return [end - start for start, end in pairwise(censuses.values())]


def test_a_towns_round_is_short():
    rounds = [seconds for seed in range(60) for seconds in seconds_of_each_round(seed)]
    print(f"{len(rounds)} rounds: mean {mean(rounds):.1f} s, median {median(rounds):.1f} s")
    assert 10 < mean(rounds) < 17


def test_a_long_spell_is_cut_short_on_the_stage():
    spell = {"name": "<b>" * 13, "effects": {"hunts": 1}, "text": "word " * 80}
    tile = {"icons": ["love", "nature"], "charm": spell, "curse": spell}
    game = at_census("love nature", "folk folk", "folk folk", spells=[tile])
    game.play({"do": "cast", "seat": 1, "spell": spell["name"]})
    moment = cues(game, 2, game.position - 1)[0].moment
    assert moment.headline == f"Ann casts {spell['name']}!"
    assert len(moment.meaning) < 140


def expected_loss(was, seat, card):
    """From the real cards before a hunt that caught `card`."""
    if seat == 0:
        return f"The Fake Witch set your captives free: {cards_name(tuple(was['captured']))}."
    rest = list(was["hands"][seat - 1])
    rest.remove(card)
    witch = "Fake Witch" if card == "fake" else f"{card} witch"
    buried = f", so you also lost {cards_name(tuple(rest))}" if rest else ""
    return f"The Hunter caught your {witch}{buried}."


def test_a_loss_is_true_and_is_told_until_that_seat_next_moves():
    told = Counter()
    for seed in SEEDS:
        losses, lines = {}, {}
        for game, since, was in updates(seed):
            if game.over:
                break
            news = game.events(since)
            losses.pop(game.entries()[since].seat, None)
            if any(isinstance(event, e.HatGiven) for event in news):
                losses.pop(0, None)  # the Hunter has looked at the hands
            for hunt in (event for event in news if isinstance(event, e.Revealed)):
                if hunt.card in (*WITCHES, "fake"):
                    losses[hunt.town] = expected_loss(was, hunt.town, hunt.card)
                if hunt.card == "fake" and was["captured"]:
                    losses[0] = expected_loss(was, 0, hunt.card)
            for seat in game.seats:
                lines.setdefault(seat, []).extend(history(game, seat, since))
                loss = loss_of(seat, lines[seat], game.view(seat), Names(PEOPLE, seat))
                assert loss == losses.get(seat)
                told[seat == 0] += loss is not None
    assert min(told[True], told[False]) > 10


def after_a_capture():
    game = at_travel(["love ritual", "folk folk", "folk folk"], "folk " * 3, 1)
    play(game, "1 swap folk", "2 swap folk", "3 swap folk", "0 hunt 1", "reveal love")
    return card_table(
        play(game, "0 hunt 2", "reveal folk", "0 rehome 1"), ann=[1], bo=[0], cy=[2, 3]
    )


def test_only_the_loser_is_told_and_a_vote_that_waits_for_the_hunter_ends_it():
    table = after_a_capture()
    loss = "The Hunter caught your love witch, so you also lost a Ritual and a Townsfolk."
    for town in (2, 3):
        move(table, CY, "nominate", town, first=1)
    assert page_for(table, ANN).regions()["losses"].value == (loss,)
    assert page_for(table, BO).regions()["losses"].value == ()
    move(table, ANN, "nominate", 1, first=1)
    assert table.game.waiting == (1,)
    assert page_for(table, ANN).regions()["losses"].value == ()


def test_a_hidden_history_recalls_no_loss():
    table = after_a_capture()
    table.update_preferences(hide_history=True)
    visit = Visit(ANN, NOBODY, Site(), "localhost", {}, watched_from=0)
    assert Page.look(table, visit, None).regions()["losses"].value == ()


@pytest.mark.parametrize(
    ("name", "how", "cards", "hunter_wins"),
    [
        ("fifth", "Five witches lie before the Hunter.", 5, True),
        ("second ritual", "The second Ritual is complete.", 2, False),
        ("coven", "a coven of", 3, False),
    ],
)
def test_the_result_shows_the_cards_that_won(name, how, cards, hunter_wins):
    game, town = before(name)
    table = card_table(game.rewound(game.position), ann=[0], bo=[1])
    move(table, ANN, "hunt", 0, town=town)
    hunter, a_town = (page_for(table, it).regions()["prompt"].value for it in (ANN, BO))
    assert (hunter.has_won, a_town.has_won) == (hunter_wins, not hunter_wins)
    assert how in hunter.how
    assert len(hunter.winning_cards) == cards
