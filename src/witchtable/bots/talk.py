"""What a bot town says at a Census, so that the people beside it know its plan."""

from witchtable.bots.plan import plan_for
from witchtable.bots.tally import last_census
from witchtable.core.rules import Event
from witchtable.covens.talk import Propose, Proposed

TALKATIVE = ("steady",)
"""The levels that have a plan to tell."""


def remark(seat: int, history: tuple[Event, ...]) -> Propose | None:
    """It opens with its plan, and agrees to any that another town proposes after that."""
    heard = [event for event in last_census(history)[1] if isinstance(event, Proposed)]
    if not heard:
        plan = plan_for(history)
        return Propose(seat, "gather", plan.suit, plan.gatherer)
    if heard[-1].seat != seat and heard[-1].plan in ("gather", "first"):
        return Propose(seat, "agree")
    return None
