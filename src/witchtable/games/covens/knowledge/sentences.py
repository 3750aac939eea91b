"""What a town did this round, in sentences for a screen reader and for anyone who asks."""

from collections.abc import Iterator
from functools import cache

from witchtable.core.words import counted, listed
from witchtable.games.covens.knowledge.movements import Movement
from witchtable.games.covens.knowledge.possibilities import Knowledge
from witchtable.games.covens.knowledge.rounds import Round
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
    "leave": ("left {card} in the woods", ""),
    "take": ("", "took {card} from the woods"),
    "reveal": ("lost {card} to a hunt", ""),
    "bury": ("lost the rest under the deck", ""),
    "rehome": ("", "got {card} from the Hunter"),
}
"""As told of the town that a card leaves, and of the one that it comes to."""

_PASS = ("sent {card} to Town {leg.target}", "got {card} from Town {leg.source}")
_PUZZLE_DEEDS = _DEEDS | {
    "give": _PASS,
    "answer": _PASS,
    "leave": ("sent {card} to the woods", ""),
    "take": ("", "got {card} from the woods"),
}
"""Who asked for a card tells nothing for certain, so a puzzle tells every pass alike."""


@cache
def one_of(kinds: Cards) -> str:
    """Names a card that is one of these kinds.

    >>> one_of(("wild",)), one_of(("love", "townsfolk"))
    ('the wild witch', 'a card (a love witch or a Townsfolk)')
    """
    if len(kinds) == 1:
        return card_name(kinds[0])
    return "a card" if len(kinds) > MOST_KINDS_NAMED else f"a card ({_either(kinds)})"


def story_of(town: int, known: Knowledge) -> str:
    """What a town showed, did and now holds, as words that follow its name."""
    deeds = [
        _deed(_DEEDS, town, leg, one_of(known.kinds_moved(at, leg.how == "take")), "in move")
        for at, leg in _legs_of(town, known.round)
    ]
    return _story(town, known.round, deeds) + (f" {_holds(town, known)}" if deeds else "")


def puzzle_story_of(town: int, seen: Round) -> str:
    """What a town showed and did, with nothing deduced."""
    legs = (leg for _, leg in _legs_of(town, seen) if leg.how != "bury")
    deeds = [_deed(_PUZZLE_DEEDS, town, leg, card_name(leg.card), "by arrow") for leg in legs]
    return _story(town, seen, deeds)


def _legs_of(town: int, seen: Round) -> Iterator[tuple[int, Movement]]:
    for at, movement in enumerate(seen.movements):
        if town in (movement.source, movement.target):
            yield from ((at, leg) for leg in movement.legs())


def _story(town: int, seen: Round, deeds: list[str]) -> str:
    since = f" Then: {'; '.join(deeds)}." if deeds else ""
    return f"showed {cards_name(seen.shown[town - 1])}.{since}"


def _deed(words: dict[str, tuple[str, str]], town: int, leg: Movement, card: str, by: str) -> str:
    deed = words[leg.how][leg.target == town].format(card=card, leg=leg)
    return f"{deed} {by} {leg.number}" if leg.number else deed


def _holds(town: int, known: Knowledge) -> str:
    sure, kinds = known.certain(town), known.possible(town)
    if len(sure) == known.size(town):
        return f"Now: {cards_name(sure)}."
    rest = counted(known.size(town) - len(sure), "unknown card")
    among = f" ({_either(kinds)})" if len(kinds) <= MOST_KINDS_NAMED else ""
    return f"Now: {cards_name(sure) + ', and ' if sure else ''}{rest}{among}."


@cache
def _either(kinds: Cards) -> str:
    return listed(map(card_name, kinds), "or")
