"""What is remembered, in sentences for a screen reader and for anyone who asks."""

from collections.abc import Sequence
from functools import cache

from witchtable.core.words import counted, listed
from witchtable.games.covens.knowledge.memory.holding import Holding
from witchtable.games.covens.knowledge.memory.tracker import Leg
from witchtable.games.covens.rules.cards import Cards, card_name, cards_name

MOST_KINDS_NAMED = 4

_GIFT = ("gave {card} to Town {leg.target}", "got {card} from Town {leg.source}")
_ARRIVAL = ("", "got {card} at the Arrival")
_DEEDS = {
    "draw": _ARRIVAL,
    "deal": _ARRIVAL,
    "give": _GIFT,
    "more": _GIFT,
    "answer": ("answered Town {leg.target} with {card}", "asked Town {leg.source} and got {card}"),
    "swap": ("left {card} in the woods", "took {card} from the woods"),
    "reveal": ("lost {card} to a hunt", ""),
    "bury": ("lost the rest under the deck", ""),
    "rehome": ("", "got {card} from the Hunter"),
}
"""As told of the town that a card leaves, and of the one that it comes to."""


@cache
def one_of(kinds: Cards) -> str:
    """
    >>> one_of(("wild",)), one_of(("love", "townsfolk"))
    ('the wild witch', 'a card (a love witch or a Townsfolk)')
    """
    if len(kinds) == 1:
        return card_name(kinds[0])
    return "a card" if len(kinds) > MOST_KINDS_NAMED else f"a card ({_either(kinds)})"


def story_of(town: int, shown: Cards, legs: Sequence[Leg], now: Holding) -> str:
    """It goes on from the town's name."""
    deeds = [_deed(town, leg) for leg in legs if town in (leg.source, leg.target)]
    since = f" Then: {'; '.join(deeds)}. {_holds(now)}" if deeds else ""
    return f"showed {cards_name(shown)}.{since}"


def _deed(town: int, leg: Leg) -> str:
    leaving, coming = _DEEDS[leg.how]
    deed = (leaving if leg.source == town else coming).format(card=one_of(leg.kinds), leg=leg)
    return f"{deed} in move {leg.arrow}" if leg.arrow else deed


def _holds(now: Holding) -> str:
    sure = now.sure
    if len(sure) == now.size:
        return f"Now: {cards_name(sure)}."
    kinds = tuple([kind for kind in now.kinds if now.most[kind] > now.least[kind]])
    rest = counted(now.size - len(sure), "unknown card")
    among = f" ({_either(kinds)})" if len(kinds) <= MOST_KINDS_NAMED else ""
    return f"Now: {cards_name(sure) + ', and ' if sure else ''}{rest}{among}."


@cache
def _either(kinds: Cards) -> str:
    return listed(map(card_name, kinds), "or")
