"""What bot towns say at a Census. They are given a spectator's sight, so it holds no secret."""

import random
from collections.abc import Mapping
from itertools import cycle, islice

from witchtable.core.game import Sight
from witchtable.games.covens.bots import phrases
from witchtable.games.covens.bots.characters import characters_in
from witchtable.games.covens.bots.plan import Plan, plain_plans, plan_for, plan_in
from witchtable.games.covens.bots.promises import promises_in
from witchtable.games.covens.bots.typed_plans import asks_for_the_plan, plans_in, wants_an_answer
from witchtable.games.covens.knowledge.history import last_census
from witchtable.games.covens.rules.cards import Card, living_suits
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.state import RITUALS_TO_WIN
from witchtable.games.covens.rules.talk import Propose, Proposed, Said, Say
from witchtable.games.covens.rules.view import View

_TALKERS = ("steady", "cunning")
_BLUFFS, _BLUFFERS_BLUFFS = 0.2, 0.6
"""How much of the time, if only the Hunter is there to be misled."""

Remarks = list[Propose | Say]


def talkers(levels: Mapping[int, str]) -> list[int]:
    return sorted(seat for seat, level in levels.items() if seat != HUNTER and level in _TALKERS)


def remarks(sight: Sight[View], levels: Mapping[int, str], people: Mapping[str, int]) -> Remarks:
    """One bot opens with a plan, and answers whatever a person says after that.

    `levels` has each bot's by its seat, and `people` the seat of each person's name.
    """
    heard = [each for each in last_census(sight.history)[1] if isinstance(each, Said | Proposed)]
    if heard and heard[-1].seat in levels:
        return []
    speaker = _Speaker(sight, levels)
    if not heard:
        return speaker.opening()
    if isinstance(last := heard[-1], Proposed):
        return speaker.reply_to_proposal(last)
    earlier = [each for each in heard[:-1] if isinstance(each, Said) and each.seat not in levels]
    return speaker.reply_to_words(last, earlier, people)


class _Speaker:
    """The bots take turns, a round each."""

    def __init__(self, sight: Sight[View], levels: Mapping[int, str]) -> None:
        self._sight, self._view, self._levels = sight, sight.view, levels
        self._hands, self._characters = last_census(sight.history)[0], characters_in(sight.history)
        *earlier, self._seat = islice(cycle(talkers(levels)), sight.view.round)
        self._style = self._characters[self._seat].style
        self._turns_had = sum(self._characters[seat].style == self._style for seat in earlier)
        self._plan, self._log = plan_for(sight), None
        if levels[self._seat] == "cunning":
            # Only now, since it imports NumPy.
            from witchtable.games.covens.bots.cunning import planning

            self._log = planning.round_log_of(sight)
            self._plan = self._log.plan or self._plan

    def opening(self) -> Remarks:
        opener = phrases.opener(self._style, self._turns_had)
        if self._log and self._log.may_bluff:
            return self._telling(self._bluff() or self._plan, opener)
        if not (card := self._card_to_send()):
            return self._telling(self._plan, opener)
        reason, gather = self._telling(self._plan, opener)
        assert isinstance(reason, Say)
        send = Propose(self._seat, "send", card, self._plan.gatherer)
        return [Say(self._seat, f"{reason.text} {phrases.for_sending(card)}"), send, gather]

    def reply_to_proposal(self, proposed: Proposed) -> Remarks:
        if proposed.plan == "agree":
            return []
        if refusal := self._refusal(proposed):
            return self._refusing(proposed, refusal)
        if proposed.plan == "hide":
            return [Say(self._seat, phrases.KEEPING_OUT), Propose(self._seat, "agree")]
        return [Propose(self._seat, "agree")]

    def reply_to_words(self, said: Said, earlier: list[Said], people: Mapping[str, int]) -> Remarks:
        """`earlier` is what people have said at this Census before."""
        bots = {self._characters[seat].name: seat for seat in self._levels if seat != HUNTER}
        names = {**bots, **people}
        if typed := plans_in(said.text, said.seat, self._hands, names):
            plans = [Propose(self._seat, *each) for each in dict.fromkeys(typed)]
            for plan in plans:
                if refusal := self._refusal(proposed := plan.as_event(), said.seat):
                    return self._refusing(proposed, f"{phrases.taken_as(plan.text)} {refusal}")
            return [Say(self._seat, phrases.AGREEING_TO), *plans]
        if asks_for_the_plan(said.text):
            return self._telling(self._plan)
        is_first_lost = wants_an_answer(said.text) and not any(
            self._cannot_follow(each, names) for each in earlier
        )
        return [Say(self._seat, phrases.CANNOT_FOLLOW)] if is_first_lost else []

    def _cannot_follow(self, said: Said, names: Mapping[str, int]) -> bool:
        if plans_in(said.text, said.seat, self._hands, names) or asks_for_the_plan(said.text):
            return False
        return wants_an_answer(said.text)

    def _telling(self, plan: Plan, before: str = "") -> Remarks:
        if not living_suits(self._view.captured):
            return [Say(self._seat, f"{before} {phrases.NO_COVEN}".lstrip())]
        reason = phrases.for_gathering(plan, self._hands, self._view.captured, self._seat)
        gather = Propose(self._seat, "gather", plan.suit, plan.gatherer)
        return [Say(self._seat, f"{before} {reason}".lstrip()), gather]

    def _refusing(self, proposed: Proposed, why: str) -> Remarks:
        return (
            self._telling(self._plan, why) if proposed.plan == "gather" else [Say(self._seat, why)]
        )

    def _refusal(self, proposed: Proposed, asker: int | None = None) -> str | None:
        if plan := plan_in(proposed, len(self._hands)):
            return self._objection(plan)
        if proposed.plan == "send" and proposed.card in self._view.captured:
            return phrases.FAKE_IS_CAUGHT
        if proposed.plan == "hide" and proposed.town and proposed.card:
            if proposed.card not in self._hands[proposed.town - 1]:
                return phrases.not_shown(proposed.card, proposed.town)
            hider = promises_in(self._sight.history).hider
            if proposed.town != asker and hider not in (None, proposed.town):
                return phrases.woods_are_taken(hider)
        return None

    def _objection(self, plan: Plan) -> str | None:
        if plan.suit not in living_suits(self._view.captured):
            return phrases.too_few(plan.suit)
        if self._log:
            from witchtable.games.covens.bots.cunning import planning

            return phrases.FAR_WORSE if planning.is_far_worse(self._log, plan) else None
        return None

    def _bluff(self) -> Plan | None:
        """The most obvious plan for another town."""
        chance = _BLUFFERS_BLUFFS if self._style == "bluffs" else _BLUFFS
        if random.Random(repr((self._view.round, self._hands))).random() >= chance:
            return None
        plans = plain_plans(self._hands, self._view.captured)
        return next(plan for plan in plans if plan.gatherer != self._plan.gatherer)

    def _card_to_send(self) -> Card | None:
        """What a `cunning` bot's style adds to the plan."""
        view, gatherer = self._view, self._plan.gatherer
        if not self._log or not living_suits(view.captured):
            return None
        wishes: dict[Card, bool] = {
            "ritual": self._style == "traps" and view.rituals == RITUALS_TO_WIN - 1,
            "fake": self._style == "traps" and len(view.captured) > 1,
            "townsfolk": self._style == "gathers"
            and sum(map(self._plan.wants, self._hands[gatherer - 1])) > 1,
        }
        elsewhere = {
            c for town, hand in enumerate(self._hands, 1) if town != gatherer for c in hand
        }
        return next((card for card, wished in wishes.items() if wished and card in elsewhere), None)
