"""What a seat can work out about the hidden cards, by following its history through every world.

The Hunter's beliefs are exact, the woods and the deck's piles included, until spells make more
than `MOST_WORLDS` of them. A town sees so much less that it starts afresh at each Census.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from witchtable.core.game import Sight
from witchtable.core.rules import Event
from witchtable.games.covens.bots.cunning.choices import Choice, Chosen, chosen_in
from witchtable.games.covens.bots.cunning.movements import DECK, PLACES, WOODS, coded_movements
from witchtable.games.covens.bots.cunning.planning import at_census, follow
from witchtable.games.covens.bots.cunning.prior import Prior, prior_for
from witchtable.games.covens.bots.cunning.questions import COLUMNS, PICK, Habit
from witchtable.games.covens.bots.cunning.round_log import RoundLog
from witchtable.games.covens.bots.cunning.tallies import Array
from witchtable.games.covens.bots.cunning.teams import Team
from witchtable.games.covens.bots.cunning.worlds import Worlds, guessed
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.options import Options
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.view import View

MOST_WORLDS = 4_000
_MOST_FOR_A_TOWN = 400
_CHOICES_REMEMBERED = 100
_CHANGE_OF_TEAM = 0.03  # each round
_RULED_OUT = 1e-4  # a team this unlikely is not worth the time
_ODD_HATS = 0.1  # a person may ask to go first


class Beliefs(NamedTuple):
    log: RoundLog
    worlds: Worlds
    teams: tuple[Team, ...]

    @property
    def hands(self) -> Array:
        return self.worlds.places[:, self.log.towns]

    @property
    def by_habit(self) -> Worlds:
        """With a weight for each `Habit`, in place of one for each team."""
        habits = np.eye(len(Habit))[[team.habit for team in self.teams]]
        return replace(self.worlds, weights=self.worlds.weights @ habits)

    @property
    def likeliest_habit(self) -> Habit:
        return Habit(int(self.by_habit.weights.sum(0).argmax()))


def beliefs_of(sight: Sight[View], prior: Prior | None = None) -> Beliefs:
    options, seat = sight.view.options, int(sight.view.viewer)
    return _beliefs(options, seat, sight.history, prior or prior_for(seat, options.towns))


@lru_cache(maxsize=128)  # only saves going over the same history again
def _beliefs(options: Options, seat: int, history: tuple[Event, ...], prior: Prior) -> Beliefs:
    last = history[-1]
    if isinstance(last, e.HandsShown) and (seat != HUNTER or _starts_afresh(history)):
        log = at_census(options, history)
        return Beliefs(log, guessed(log, np.array(prior.shares)), prior.teams)
    start = next(at for at in range(len(history) - 1, 0, -1) if _is_milestone(history[at - 1]))
    log, worlds, _ = _beliefs(options, seat, history[:start], prior)
    for event in history[start:]:
        if isinstance(event, e.Drew) and isinstance(last, e.HandsShown):
            event = replace(event, card=last.hands[event.town - 1][0])  # its only card
        worlds = _after(worlds, log, event, seat, prior)
        worlds = worlds.thinned(MOST_WORLDS if seat == HUNTER else _MOST_FOR_A_TOWN)
        log = follow(log, event)
    if isinstance(last, e.HandsShown):
        worlds = _shown(worlds, log, prior)
    return Beliefs(log, worlds, prior.teams)


def _starts_afresh(history: tuple[Event, ...]) -> bool:
    """At the first Census, and now and then in a very long game, which bounds one move's work."""
    choices, at_censuses = 0, []
    for event in history:
        choices += isinstance(event, (e.Passed, e.Swapped))
        if isinstance(event, e.HandsShown):
            at_censuses.append(choices // _CHOICES_REMEMBERED)
    return len(at_censuses) == 1 or at_censuses[-1] > at_censuses[-2]


def _is_milestone(event: Event) -> bool:
    """A point that the Hunter's beliefs were worked out for, if it was asked anything there."""
    return isinstance(event, (e.HandsShown, e.Revealed)) or event == e.PhaseBegan("hunt")


def _after(worlds: Worlds, log: RoundLog, event: Event, seat: int, prior: Prior) -> Worlds:
    if isinstance(event, e.HatGiven):
        hat_odds = [_hat_likelihood(team, log, event.town) for team in prior.teams]
        return replace(worlds, weights=worlds.weights * hat_odds)
    movements, chosen = coded_movements(event), chosen_in(event)
    odds = likelihood(worlds, log, chosen, prior) if chosen and chosen.town != seat else None
    if not movements:
        return worlds if odds is None else replace(worlds, weights=worlds.weights * odds[..., PICK])
    if movements[0].target == DECK:
        worlds = worlds.with_new_pile()
    for movement in movements:
        worlds, odds = worlds.moved(movement, odds), None
    return worlds


def likelihood(worlds: Worlds, log: RoundLog, chosen: Chosen, prior: Prior) -> Array:
    """Of a town's move: by world, team and column."""
    choice = Choice(worlds, log, chosen, prior.histories)
    shares = worlds.weights.sum(0) / worlds.weights.sum()
    by_team = [
        team.odds(choice) if share > _RULED_OUT else choice.aimless
        for team, share in zip(prior.teams, shares, strict=True)
    ]
    odds = np.stack(by_team, 1)
    error_rates = np.array([team.error_rate for team in prior.teams])[:, None]
    odds += error_rates * (choice.aimless[:, None] - odds)
    return odds.reshape(*odds.shape[:2], -1, COLUMNS)[choice.row_of_world, :, chosen.row - 1]


def _hat_likelihood(team: Team, log: RoundLog, town: int) -> float:
    by_chance, expected = 1 / len(log.towns), team.first_town(log)
    if expected is None:
        return by_chance
    return _ODD_HATS * by_chance + (1 - _ODD_HATS) * (town == expected)


def _shown(worlds: Worlds, log: RoundLog, prior: Prior) -> Worlds:
    fitting = (worlds.places[:, log.towns] == log.shown).all((1, 2))
    if not fitting.any():  # the sample had lost the truth
        sizes = worlds.places[0, [DECK, *range(PLACES, worlds.places.shape[1])]].sum(1)
        return guessed(log, worlds.weights.sum(0) + 0.1 * np.array(prior.shares), sizes.tolist())
    worlds = worlds.picked(fitting)
    worlds = worlds.merged(worlds.places)
    weights = worlds.weights / worlds.weights.sum()
    weights += _CHANGE_OF_TEAM * (np.outer(worlds.odds, prior.shares) - weights)
    return Worlds(
        worlds.places, worlds.places[:, WOODS].argmax(1)[:, None].astype(np.int8), weights
    )
