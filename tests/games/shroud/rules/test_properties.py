"""What must hold throughout seeded random stories, with all options."""

import random
from itertools import product

import pytest

from tests.support import checks
from tests.support.random_play import random_shroud
from tests.support.shroud import CODES, POOLS, TRAITS, unmade
from witchtable.core.rules import Event
from witchtable.games.shroud.rules import events
from witchtable.games.shroud.rules.moves import DrawCard

FEEDS = ("none", "act", "injury", "death")
PAIRS = [list(pair) for pair in product(POOLS, repeat=2)]
SPREADS = [(5, 4, 3, 2), (2, 5, 3, 4), (5, 5, 2, 2), (4, 3, 2, 1)]
VALUES = {
    "die": {"value": range(1, 7)},
    "card": {"card": CODES, "reversed": (False, True)},
    "create": {"name": ["Nell"], "traits": [TRAITS]},
    "assign": {"pools": [dict(zip(POOLS, each, strict=True)) for each in SPREADS], "card": CODES},
    "scene": {},
    "ask": {},
    "end_scene": {},
    "roll": {
        "drive": (None, "poison", "need"),
        "skill": (False, True),
        "specialty": (False, True),
        "fuel": range(-1, 8),
        "wager": range(-1, 10),
    },
    "drain": {"pool": POOLS},
    "trigger": {"pool": POOLS},
    "omen": {"trigger": PAIRS, "reset": POOLS},
    "act": {"pool": POOLS, "feed": FEEDS},
    "fulfil": {"vision": (None, *CODES), "swap": (None, *PAIRS)},
    "feed": {"feed": FEEDS},
    "heal": {"injury": POOLS[1:], "by": ("time", "medicine", "witchery")},
}
CONCEIVABLE = {
    do: [{"do": do, **dict(zip(keys, each, strict=True))} for each in product(*keys.values())]
    for do, keys in VALUES.items()
}


def conceivable_moves(game, legal, rng):
    """Many moves of the kinds on offer and a few of the others, mostly by those awaited."""
    kinds = {move["do"] for move in legal}
    seats = [seat for seat in game.waiting if seat != "chance"] * 20
    seats += range(-1, len(game.seats) + 1)
    for do, moves in CONCEIVABLE.items():
        for move in rng.sample(moves, min(len(moves), 150 if do in kinds else 3)):
            yield move if do in ("die", "card") else move | {"seat": rng.choice(seats)}


def essence(move):
    """Pairs of pools may come in any order, and the offers to `create` are only examples."""
    if move["do"] == "create":
        return "create", move["seat"]
    return frozenset(
        (key, str(sorted(value) if isinstance(value, list) else value))
        for key, value in move.items()
    )


def resting(game):
    return game.prompt(game.waiting[0]).kind == "rest"


@pytest.mark.parametrize("seed", range(30))
def test_a_card_is_in_one_place_and_leaves_the_deck_only_by_a_draw(seed):
    deck = set(CODES)
    for game in random_shroud(seed):
        view = game.view(0)
        visions = [vision.card for witch in view.witches for vision in witch.visions]
        assert len({*view.deck, *visions}) == len(view.deck) + len(visions)
        last = max(game.position - 1, 0)
        drawn = {move.card for move in game.entries(last) if isinstance(move, DrawCard)}
        happened = game.events(last)
        if any(isinstance(event, events.Shuffled) for event in happened):
            assert len(view.deck) + len(visions) >= 34  # two cards of a scene may stay out
        else:
            returned = {each.card.card for each in happened if isinstance(each, events.CameTrue)}
            assert set(view.deck) == (deck - drawn) | returned
        deck = set(view.deck)


@pytest.mark.parametrize("seed", range(30))
def test_fuel_and_pools_stay_in_range_and_no_pool_rests_at_0(seed):
    for game in random_shroud(seed):
        for witch in game.summary()["witches"]:
            if witch["pools"]:
                assert 0 <= witch["fuel"] <= 6
                assert min(witch["pools"].values()) >= (1 if resting(game) else 0)
                assert max(witch["pools"].values()) <= 5


@pytest.mark.parametrize("seed", range(30))
def test_each_pool_fires_at_most_once_in_a_chain_and_every_chain_comes_to_rest(seed):
    fired, last_rest = [], None
    for game in random_shroud(seed, moves=250):
        for event in game.history(0, max(game.position - 1, 0)):
            if isinstance(event, events.Fired):
                assert event.pool not in fired
                fired.append(event.pool)
            elif isinstance(event, events.CardRead):
                fired.clear()
        if resting(game):
            fired, last_rest = [], game.position
        assert last_rest is None or game.position - last_rest < 40
    assert last_rest is not None


@pytest.mark.parametrize("seed", range(10))
def test_every_offered_move_is_accepted_and_every_other_changes_nothing(seed):
    rng = random.Random(seed)
    for game in random_shroud(seed, moves=120):
        if (game.waiting != ("chance",) and not resting(game)) or rng.random() < 0.2:
            offered = checks.moves_as_data(game)
            essences = set(map(essence, offered))
            tried = list(conceivable_moves(game, offered, rng))
            legal = offered + [move for move in tried if essence(move) in essences]
            illegal = [move for move in tried if essence(move) not in essences]
            checks.check_accepts_only(game, legal, illegal)


@pytest.mark.parametrize("seed", range(20))
def test_a_record_replays_to_the_same_story(seed):
    for game in random_shroud(seed):
        if game.position % 60 == seed:
            checks.check_replays(game)


@pytest.mark.parametrize("seed", range(15))
def test_whoever_is_awaited_has_moves_and_a_prompt(seed):
    for game in random_shroud(seed):
        checks.check_prompts(game)


def test_every_event_is_told_in_sentences_and_alike_to_everyone():
    kinds = {kind for kind in vars(events).values() if isinstance(kind, type)}
    unseen = {kind for kind in kinds if issubclass(kind, Event)} - {Event, events.WitchEvent}
    for seed in range(20):
        *_, game = random_shroud(seed)
        unseen -= set(map(type, game.history(0)))
        assert all(map(checks.is_sentence, game.story(0)))
        assert all(game.story(viewer) == game.story(0) for viewer in checks.viewers_of(game))
    # One takes 30 visions, and the others take moves that are never offered.
    assert unseen == {events.VisionLost, events.Corrected, events.WasRecast}


def test_dice_cards_and_sides_are_uniform():
    rng = random.Random(1)
    dice, cards = [], []
    for _ in range(3000):
        nell = unmade()
        nell.create()
        nell.game.play_chance(rng)
        sheet = nell.game.view(0).witches[0]
        dice.append(sheet.fuel)
        cards.append((sheet.visions[0].card, sheet.visions[0].reversed))
    checks.check_fits(dice, dict.fromkeys(range(1, 7), 1))
    checks.check_fits(cards, dict.fromkeys(product(CODES, (False, True)), 1))
    checks.check_fits([side for _, side in cards], {False: 1, True: 1})
