"""Questions of "what if", put to the real rules, for players who must think about unseen cards."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

from msgspec import Struct

from witchtable.core.rules import Entry
from witchtable.games.covens.rules.cards import Card, Cards, with_card
from witchtable.games.covens.rules.hunt import Revealing
from witchtable.games.covens.rules.moves import Reveal
from witchtable.games.covens.rules.options import Options
from witchtable.games.covens.rules.state import Side, State
from witchtable.games.covens.rules.travel import Adding, Answering, Travelling

_OPTIONS = Options()


class Aftermath(Struct, frozen=True):
    captured: Cards
    rituals: int
    hand_buried: bool
    rehomed: bool
    winner: Side | None


@cache
def after_revealing(card: Card, captured: Cards, rituals: int) -> Aftermath:
    """
    >>> after_revealing("fake", ("love", "wild"), 0)
    Aftermath(captured=('fake',), rituals=0, hand_buried=True, rehomed=False, winner=None)
    """
    step, hand = Revealing(1), with_card(("townsfolk",), card)
    before = State(_OPTIONS, (step,), (), (hand,), (), captured=captured, rituals=rituals)
    after = step.play(before, Reveal(card), [])
    buried, rehomed = not after.hand(1), bool(after.agenda)
    return Aftermath(after.captured, after.rituals, buried, rehomed, after.winner)


def travel_moves(
    hands: tuple[Cards, ...], town: int, asked: Literal["travel", "answer", "more"], to: int
) -> Sequence[Entry]:
    """A town's legal moves, were these the hands."""
    step = {"travel": Travelling(town), "answer": Answering(town, to), "more": Adding(town, to)}
    return step[asked].moves(State(_OPTIONS, (), (), hands, ()), town)
