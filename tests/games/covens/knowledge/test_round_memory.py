"""Whatever the table remembers for a seat must be true of the real cards."""

from collections import Counter

import pytest

from tests.support.covens import play
from tests.support.positions import at_travel
from tests.support.random_play import random_covens
from witchtable.core.rules import SPECTATOR
from witchtable.games.covens.knowledge.history import from_last_census
from witchtable.games.covens.knowledge.memory import Reader, memory_of
from witchtable.games.covens.knowledge.possibilities import Knowledge
from witchtable.games.covens.knowledge.round_wording import deeds_of, holding
from witchtable.games.covens.knowledge.rounds import round_of
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.names import BY_NUMBER, names_for


def came_to(place, round_):
    legs = (leg for each in round_.movements for leg in each.legs())
    return Counter(leg.card for leg in legs if leg.target == place)


def check_sightings(memory, state, truth):
    for place, cards in [*enumerate(state.hands, 1), ("woods", (state.woods,))]:
        seen = memory.sightings[place]
        assert Counter(each.card for each in seen if each.status == "here") <= Counter(cards)
        for card in {each.card for each in seen if each.status == "gone"}:
            assert cards.count(card) <= sum(it.card == card and it.status != "gone" for it in seen)
        if place != "woods":
            came = came_to(place, truth)
            assert Counter(each.card for each in seen) <= came + Counter(truth.shown[place - 1])


def check_nothing_seen_is_forgotten(memory, seen):
    for town, hand in enumerate(seen.shown, 1):
        cards = Counter(hand) + came_to(town, seen)
        steps = (step for each in memory.movements for step in each.card_by_card())
        cards.subtract(card for source, _, card in steps if source == town)
        del cards["townsfolk"], cards[None]
        kept = Counter(each.card for each in memory.sightings[town])
        assert all(kept[card] for card in +cards)  # a copy that left and came back is shown once


def check_movements(memory, truth):
    told, real = (
        [step for each in movements for step in each.card_by_card()]
        for movements in (memory.movements, truth.movements)
    )
    for (*ends, card), (*real_ends, real_card) in zip(told, real, strict=True):
        assert ends == real_ends
        assert card in (None, real_card)
    numbers = [each.number for each in memory.movements if each.number]
    assert numbers == list(range(1, truth.travels + 1))


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.slow(quick_cases=4)
def test_all_that_is_remembered_is_true_of_the_real_cards(seed):
    readers, events = {}, []
    for game in random_covens(seed):
        if game.over:
            break
        events += [event for _, event in game.timeline(max(0, game.position - 1))]
        state, truth, rituals = game._state, round_of(events), game.options.get("rituals", 2)
        for viewer in (0, 1, 3, SPECTATOR):
            reader = readers.setdefault(viewer, Reader(rituals))
            reader.read(event.told_to(viewer) for event in events[reader.events_read :])
            if (memory := reader.memory()) is None:
                continue
            known = Knowledge(reader.round, rituals)
            assert memory == memory_of(known)
            check_sightings(memory, state, truth)
            check_nothing_seen_is_forgotten(memory, reader.round)
            check_movements(memory, truth)
            deck = Counter(card for pile in state.deck for card in pile)
            for event in from_last_census(events):
                if isinstance(event, e.HandBuried | e.CapturesFreed):
                    deck.subtract(event.cards)
            assert +deck <= Counter(known.unaccounted())
            if viewer == 0 and state.round == 1 and not state.effects.fog:
                undealt = Counter(game.view(0).to_deal)
                assert +deck == Counter(known.unaccounted()) - undealt


def known_to(game, seat):
    return Knowledge(round_of(game.history(seat)), rituals=2)


def tokens(memory, place):
    return [(each.card, each.status) for each in memory.sightings[place]]


@pytest.fixture
def game():
    game = at_travel(
        ["love folk", "crystal folk", "folk folk"], "folk nature folk", 1, woods="fake"
    )
    return play(game, "1 give love 3", "2 swap crystal", "3 ask 2", "2 answer nature")


def test_the_hunter_is_told_what_each_town_did_and_what_may_have_moved(game):
    memory, names = memory_of(known_to(game, 0)), names_for([None, "Edda", "Sib", "Tam"], 0)
    assert [deeds_of(town, memory.movements, names) for town in (1, 2, 3)] == [
        ("Move 1: gave Tam a card",),
        ("Move 2: left a card in the woods, took the Fake Witch",),
        ("Move 3: asked Sib, got a card",),
    ]
    assert tokens(memory, 2) == [("nature", "maybe"), ("crystal", "maybe"), ("fake", "maybe")]
    assert tokens(memory, "woods") == []
    assert holding(1, known_to(game, 0)) == (
        "A Townsfolk, for certain. The other card can be a love witch or a Townsfolk."
    )


def test_a_town_is_told_the_cards_of_its_own_moves_only(game):
    movements, names = memory_of(known_to(game, 3)).movements, names_for([None] * 4, 3)
    assert [deeds_of(town, movements, names) for town in (1, 2, 3)] == [
        ("Move 1: gave you a love witch",),
        ("Move 2: swapped in woods",),
        ("Move 3: asked Town 2, got a nature witch",),
    ]


def test_a_revealed_card_is_followed_back_to_the_town_that_sent_it(game):
    known = known_to(play(game, "0 hunt 3", "reveal love"), 0)
    memory = memory_of(known)
    assert (tokens(memory, 1), known.certain(1)) == ([], ("townsfolk", "townsfolk"))
    assert deeds_of(1, memory.movements, BY_NUMBER) == ("Move 1: gave Town 3 a love witch",)
    assert deeds_of(3, memory.movements, BY_NUMBER)[1:] == (
        "Hunter caught a love witch",
        "The rest went under the deck (four cards)",
    )


def test_the_next_census_tells_what_was_left_in_the_woods(game):
    play(game, *["0 hunt 1", "reveal folk", "0 rehome 2"] * 2, "draw wild")
    for seat in (0, 1):
        memory = memory_of(known_to(game, seat))
        assert (tokens(memory, "woods"), memory.movements) == ([("crystal", "here")], ())


def test_a_captured_card_is_nowhere_else_though_its_way_is_not_known():
    game = at_travel(["love folk", "wild folk", "folk folk"], "folk folk folk", 1)
    play(game, "1 ask 2", "2 answer folk", "2 give wild 3", "3 give wild 1")
    known = known_to(play(game, "0 hunt 1", "reveal wild"), 0)
    assert tokens(memory_of(known), 2) == [("wild", "gone")]
    assert holding(3, known) == "Three Townsfolk, for certain."
