"""The round's plan. It follows from what is public, so bot towns agree on it without a word."""

from functools import lru_cache, reduce

import numpy as np
from msgspec.structs import replace

from witchtable.bots.cunning.judgement import favourite, towns_chances
from witchtable.bots.cunning.movements import KIND, PUBLIC, UNSEEN
from witchtable.bots.cunning.questions import Question, Topic, plans
from witchtable.bots.cunning.tallies import towards_covens
from witchtable.bots.cunning.trail import Trail, first_trail
from witchtable.bots.plan import Plan, plan_in
from witchtable.core.game import Sight
from witchtable.core.rules import Event
from witchtable.covens.cards import COVEN_SIZE
from witchtable.covens.events import HandsShown
from witchtable.covens.history import last_census
from witchtable.covens.options import Options
from witchtable.covens.view import View

THROWN = 0.15
"""A loss of this much of the chance to win is more than a bot will give up to oblige."""


def trail_of(sight: Sight[View]) -> Trail:
    since = last_census(sight.history)[1]
    census = at_census(sight.view.options, sight.history[: -len(since) or None])
    return reduce(follow, since, census)


@lru_cache(maxsize=64)
def at_census(options: Options, history: tuple[Event, ...]) -> Trail:
    """For a history that ends as the hands are shown."""
    trail = reduce(Trail.after, history, first_trail(options))
    return replace(trail, plan=own_plan(trail))


def follow(trail: Trail, event: Event) -> Trail:
    """`Trail.after`, keeping the plan up to date."""
    trail = trail.after(event)
    if isinstance(event, HandsShown):
        return replace(trail, plan=own_plan(trail))
    if (plan := plan_in(event, len(trail.shown))) and not objection(trail, plan):
        return replace(trail, plan=plan, spoken=True)
    return trail


def own_plan(trail: Trail) -> Plan:
    return _own_plan(_public(trail))


def objection(trail: Trail, plan: Plan) -> str | None:
    """Why a plan would throw the game, if it would."""
    return _objection(_public(trail), plan)


def _public(trail: Trail) -> Trail:
    """As a spectator saw it."""
    hidden = trail.hidden._replace(card=UNSEEN)
    census = (trail.shown, trail.revealed, trail.unseen, hidden, trail.vanished)
    return Trail(trail.options, trail.magic.uncast(), *census)


@lru_cache(maxsize=1024)
def _own_plan(census: Trail) -> Plan:
    return favourite(Question(census, PUBLIC, Topic.PLAN), plans(census))


@lru_cache(maxsize=1024)
def _objection(census: Trail, plan: Plan) -> str | None:
    if plan == (own := _own_plan(census)):
        return None
    free = towards_covens(np.sum([*census.shown, census.unseen], 0))
    if free[KIND[plan.suit]] < COVEN_SIZE:
        return f"Too few {plan.suit} witches are left for a coven."
    ours, theirs = towns_chances([replace(census, plan=each) for each in (own, plan)])
    return "That would pass up a far better chance." if ours - theirs > THROWN else None
