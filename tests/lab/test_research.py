"""What the two adapters share, and above all that neither tells a seat a secret."""

import json
import pickle
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pyspiel
import pytest
from msgspec.structs import replace

import witchtable.lab.openspiel
from tests.support.checks import moves_as_data
from tests.support.covens import end_census, play, staged, tile
from tests.support.knowledge import Witness
from tests.support.worlds import long_game
from tools.bench.ismcts_bot import IsmctsBot
from witchtable.core.entries import parse_entry
from witchtable.games.covens.rules.cards import SUITS
from witchtable.games.covens.rules.dealing import deals_in_order
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.moves import Deal
from witchtable.lab import position
from witchtable.lab.actions import actions_for
from witchtable.lab.observation import Observation
from witchtable.lab.pettingzoo import env
from witchtable.lab.position import Position

ACTIONS = actions_for("house")


def in_turn(game):
    """The moves that an adapter offers, as data."""
    mover = game.waiting[0]
    moves = game.moves(mover)
    moves = deals_in_order(game.sight(mover)) if isinstance(moves[0], Deal) else moves
    return [move for move in moves_as_data(game) if parse_entry(COVENS, move) in moves]


def twins(seed):
    """Yields two games after each move from where some unseen cards begin to differ."""
    rng = random.Random(seed)
    options = {"towns": 3 + seed % 3, "rituals": 2 + seed % 2, "spells": "house"}
    first, second = Witness(options), Witness(options)
    parting = max(0, rng.randrange(-15, 110))
    while not (first.game.over or second.game.over) and first.game.position < parting + 20:
        move = rng.choice(in_turn(first.game))
        alike = [each for each in in_turn(second.game) if each | {"card": 0} == move | {"card": 0}]
        if not alike:
            return
        same = first.game.position < parting or move["do"] == "reveal" or rng.random() < 0.6
        first.play(move)
        second.play(move if same and move in alike else rng.choice(alike))
        if first.game.entries() != second.game.entries():
            yield first, second


def through_openspiel(game):
    params = {key: game.options[key] for key in ("towns", "rituals")}
    state = pyspiel.load_game("witchtable_covens", params).new_initial_state()
    for move in game.entries():
        state.apply_action(ACTIONS.number(move))
    return [
        (
            state.information_state_string(seat),
            state.observation_string(seat),
            state.observation_tensor(seat),
            state.legal_actions_mask(seat) if state.is_player_node() else None,
        )
        for seat in game.seats
    ]


class Stacked:
    """A generator that draws a game's own cards."""

    def __init__(self, game):
        self._cards = (move for move in game.entries() if not hasattr(move, "seat"))

    def choice(self, _):
        return next(self._cards)


def through_pettingzoo(game):
    table = env(towns=game.options["towns"], rituals=game.options["rituals"], render_mode="ansi")
    table.unwrapped._rng = Stacked(game)
    table.reset()
    for move in game.entries():
        if hasattr(move, "seat"):
            table.step(ACTIONS.number(move))
    return [
        (
            [part.tolist() for part in table.observe(name).values()],
            table.infos[name],
            table.render(),
        )
        for name in table.possible_agents
    ]


def check_twins(through):
    kept_from = Counter()
    for seed in range(36):
        for first, second in twins(seed):
            waiting = first.game.waiting + second.game.waiting
            if first.game.position % 3 or (through is through_pettingzoo and "chance" in waiting):
                continue
            blind = [n for n in first.game.seats if first.known_to(n) == second.known_to(n)]
            if blind:
                one, other = through(first.game), through(second.game)
                for seat in blind:
                    assert one[seat] == other[seat], f"seat {seat} can tell, with seed {seed}"
                kept_from.update(blind)
    assert min(kept_from[seat] for seat in range(4)) >= 5


def leak_history(patch):
    patch.setattr(Position, "history", lambda self, viewer: self.events)


def leak_story(patch):
    patch.setattr(position, "_line", COVENS.narrate)


def leak_woods(patch):
    view = Position.view

    def with_woods(self, viewer):
        return replace(view(self, viewer), captured=(self.state.woods or "love",))

    patch.setattr(Position, "view", with_woods)


ADAPTERS = pytest.mark.parametrize("through", [through_openspiel, through_pettingzoo])


@ADAPTERS
def test_twin_games_look_alike_to_a_seat_that_may_not_know_the_difference(through):
    check_twins(through)


@ADAPTERS
@pytest.mark.parametrize("leak", [leak_history, leak_story, leak_woods])
def test_the_twin_test_notices_a_leak(through, leak, monkeypatch):
    leak(monkeypatch)
    with pytest.raises(AssertionError, match="can tell"):
        check_twins(through)


def observed(game, seat):
    observation = Observation(game.view(seat).options)
    observation.fill(game.view(seat), game.history(seat))
    return {name: part.astype(int).tolist() for name, part in observation.parts.items()}


def test_an_observation_holds_the_census_and_the_moves_since_as_that_seat_saw_them():
    game = witchtable.new_game("covens", towns=3)
    play(game, "draw wild crystal nature folk folk love folk", "1 cast passage")
    play(end_census(game), "draw love fake ritual", "1 give love to 2", "1 more nature")
    play(game, "2 swap fake")
    hunter, town = observed(game, 0), observed(game, 2)
    assert hunter["census"][0] == town["census"][0] == [0, 1, 1, 0, 0, 0, 0]
    assert (town["moved_from"][3], town["moved_to"][3]) == ([0, 1, 0, 0], [0, 0, 1, 0])
    assert town["moved_cards"][3] == [1, 1, 0, 0, 0, 0, 0, 0]
    assert hunter["moved_cards"][3] == [0, 0, 0, 0, 0, 0, 0, 2]
    assert town["moved_found"][4] == [0, 0, 0, 1, 0, 0, 0]
    assert town["hand"] == [1, 1, 0, 1, 0, 0, 2]
    assert town["woods"] == [0, 0, 0, 0, 1, 0, 0, 1]
    assert hunter["woods"] == [0, 0, 0, 1, 0, 0, 0, 0]


def test_an_observation_has_room_for_the_busiest_round():
    game = staged("census", ["", "love nature crystal", "fake folk"])
    play(game, "draw folk", "2 cast nature", "2 cast growth")
    play(end_census(game), "draw" + " folk" * 6, *[f"{town} swap folk" for town in (1, 2, 3) * 2])
    play(game, "0 hunt 2", "reveal love", "0 hunt 3", "reveal fake", "draw folk")
    assert sum(map(sum, observed(game, 0)["moved_how"])) == 6 + 6 + 4 + 1


@pytest.mark.parametrize(("adapter", "library"), [("openspiel", "pyspiel"), ("pettingzoo",) * 2])
def test_without_the_extra_an_import_says_what_to_install(adapter, library):
    code = f"import sys; sys.modules['{library}'] = None; import witchtable.lab.{adapter}"
    failure = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "needs the extra `research`" in failure.splitlines()[-1]


def test_the_examples_in_the_manual_run():
    page = (Path(__file__).parents[2] / "docs" / "research.md").read_text("utf-8")
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(examples) == 2
    for example in examples:
        ran = subprocess.run([sys.executable, "-c", example], capture_output=True, text=True)
        assert (ran.returncode, ran.stderr) == (0, "")
        assert ran.stdout


def test_the_ismcts_bot_moves_legally_in_any_seat_and_with_any_spells():
    bot, rng = pickle.loads(pickle.dumps(IsmctsBot(3))), random.Random(1)
    tiles = [tile(f"rush {suit}", (suit, "love"), passage=True) for suit in SUITS]
    whole = long_game(17, 3, towns=3, rituals=4, spells=tiles)
    game, kinds = witchtable.new_game("covens", **whole.options), set()
    for entry in json.loads(whole.record())["moves"]:
        if "seat" in entry:
            sight = game.sight(entry["seat"])
            assert bot(sight, rng) in sight.moves
            kinds.add(entry["do"])
        game.play(entry)
    assert kinds >= {"cast", "nominate", "give", "answer", "more", "deal", "hunt", "rehome"}


def test_the_ismcts_bot_keeps_away_from_a_hand_with_both_rituals():
    game = witchtable.new_game("covens", towns=3)
    play(game, "draw folk ritual ritual love love nature nature")
    play(end_census(game), "draw folk love crystal", "1 swap folk", "2 swap love", "3 swap nature")
    sight = game.sight(0)
    moves = [IsmctsBot(120)(sight, random.Random(seed)) for seed in (1, 1)]
    assert moves[0] == moves[1]
    assert all(move.town != 1 for move in moves)
