"""What must hold throughout seeded random games, with all options."""

import random
from collections import Counter
from itertools import product

import pytest

from tests.support import checks
from tests.support.covens import KEYS, all_cards, play, staged
from tests.support.random_play import finished, random_covens
from witchtable import new_game
from witchtable.core.rules import Event
from witchtable.games.covens.rules import events


def conceivable_moves(game):
    """Every well-formed move of the seats awaited, of the Hunter, and of one more in rotation."""
    towns = range(-1, len(game.seats) + 1)
    tiles = [slot.tile for slot in game.view(0).tiles]
    spells = [spell.key for tile in tiles for spell in (tile.charm, tile.curse)]
    values = {"card": all_cards(), "spell": spells, "first": towns, "to": towns, "town": towns}
    tried = (*game.waiting, 0, towns[game.position % len(towns)])
    seats = [seat for seat in towns if seat in tried]
    for do, keys in KEYS.items():
        for chosen in product(*(values[key] for key in keys)):
            move = {"do": do, **dict(zip(keys, chosen, strict=True))}
            yield from [move] if do in ("draw", "reveal") else [move | {"seat": s} for s in seats]


@pytest.mark.parametrize("seed", range(40))
def test_no_card_is_ever_made_or_lost(seed):
    for game in random_covens(seed):
        now, prompt = game.summary(), game.prompt(0)
        placed = Counter(card for hand in now["hands"] for card in hand)
        placed.update(now["captured"] + ["ritual"] * now["rituals"])
        placed.update([now["woods"]] if now["woods"] else [])
        placed.update(game.view(0).to_deal)
        placed.update(["townsfolk"] if prompt and prompt.kind == "rehome" else [])
        box = all_cards(game.options["rituals"])
        assert placed.total() + now["deck"] == box.total()
        if (draw := game.prompt("chance")) and draw.kind == "draw":
            placed.update(move.card for move in game.moves("chance"))
        assert placed <= box


def test_every_game_ends_and_for_the_reason_that_it_gives():
    results = set()
    for seed in range(150):
        end = finished(random_covens(seed)).summary()
        coven = any(
            hand.count(suit) + hand.count("wild") >= 3
            for hand, suit in product(end["hands"], ("love", "nature", "crystal"))
        )
        assert end["waiting"] == []
        assert (len(end["captured"]) == 5) == (end["reason"] == "captures")
        assert (end["rituals"] == 2) == (end["reason"] == "rituals")
        assert coven or end["reason"] != "coven"
        results.add((end["winner"], end["reason"]))
    assert results == {("hunter", "captures"), ("towns", "coven"), ("towns", "rituals")}


@pytest.mark.parametrize("seed", range(10))
def test_every_offered_move_is_accepted_and_every_other_changes_nothing(seed):
    for game in random_covens(seed):
        if game.over or (game.position + seed) % 5 == 0:
            legal = checks.moves_as_data(game)
            illegal = [move for move in conceivable_moves(game) if move not in legal]
            checks.check_accepts_only(game, legal, illegal)


@pytest.mark.parametrize("seed", range(20))
def test_a_record_replays_to_the_same_game(seed):
    for game in random_covens(seed):
        if game.over or game.position % 50 == seed:
            checks.check_replays(game)


@pytest.mark.parametrize("seed", range(20))
def test_whoever_is_awaited_has_moves_and_a_prompt(seed):
    for game in random_covens(seed):
        checks.check_prompts(game)


def test_every_event_is_told_in_sentences_to_every_viewer():
    unseen = {kind for kind in Event.__subclasses__() if kind.__module__ == events.__name__}
    for seed in range(60):
        for game in random_covens(seed):
            since = max(game.position - 1, 0)
            unseen -= set(map(type, game.history(0, since)))
            for viewer in checks.viewers_of(game):
                assert all(map(checks.is_sentence, game.story(viewer, since)))
    assert unseen <= {events.Stranded, events.HuntSkipped}  # too rare to count on


def test_every_card_of_the_deck_is_equally_likely_at_the_start_and_the_end_of_the_setup():
    rng = random.Random(1)
    setups = []
    for _ in range(1500):
        game = new_game("covens", towns=3)
        game.play_chance(rng)
        setups.append([move.card for move in game.entries()])
    checks.check_fits([cards[0] for cards in setups], all_cards())
    checks.check_fits([cards[-1] for cards in setups], all_cards())


def test_every_card_of_a_hunted_hand_is_equally_likely():
    rng = random.Random(1)
    shown = []
    for _ in range(1000):
        game = play(staged("hunt", ["love love wild folk folk folk", "folk", "folk"]), "0 hunt 1")
        game.play_chance(rng)
        shown.append(game.entries()[1].card)
    checks.check_fits(shown, {"love": 2, "wild": 1, "townsfolk": 3})
