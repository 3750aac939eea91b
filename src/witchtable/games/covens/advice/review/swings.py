"""The steps that moved the chance most, each with what really happened in it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from witchtable.core.game import Game
from witchtable.core.rules import Event, maker_of
from witchtable.games.covens.advice.claims import (
    Coven,
    Drawn,
    Fact,
    RealHand,
    Spelled,
    TurnedUp,
    WoreHat,
)
from witchtable.games.covens.advice.review.chart import Step
from witchtable.games.covens.knowledge.movements import movement_in
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.cards import COVEN_SIZE, SUITS, WITCHES, Cards, coven_in
from witchtable.games.covens.rules.move_names import move_name
from witchtable.games.covens.rules.view import View

_SWINGS = 3


class Swing(Struct, frozen=True):
    place: int
    """Of its step's last entry, in the record."""
    seat: int | None
    played: str | None
    """Both are None unless it is one seat's choice."""
    facts: list[Fact]


def swings(game: Game[View], steps: Sequence[Step]) -> list[Swing]:
    """In the record's order."""
    largest = sorted(steps, key=lambda step: -abs(step.change))[:_SWINGS]
    return [_swing(game, step) for step in steps if step in largest and step.change]


def _swing(game: Game[View], step: Step) -> Swing:
    before, place = game.rewound(step.start), step.end - 1
    events = [event for _, event in game.timeline(step.start, step.end)]
    hands = _hands(game.rewound(step.end))
    facts = list(_facts(before, events, hands))
    if step.cause == "draws" or any(isinstance(event, e.Nominated) for event in events):
        return Swing(place, None, None, facts)
    move = game.entries()[place]
    return Swing(place, int(maker_of(move)), move_name(move, before.view("spectator")), facts)


def _facts(before: Game[View], events: list[Event], hands: dict[int, Cards]) -> Iterator[Fact]:
    view, were, noted = before.view("spectator"), _hands(before), list[int]()
    drawn = [m for m in map(movement_in, events) if m and m.how in ("draw", "draw to deal")]
    for event in events:
        match event:
            case e.Revealed(town, card):
                yield TurnedUp(town, card, were[town], view.captured, view.rituals)
                drawn = []  # those of the next Census, which matter little beside it
            case e.HatGiven(town):
                yield WoreHat(town)
            case e.SpellCast(_, spell):
                yield Spelled(spell.description)
            case e.Passed(one, other) | e.Asked(one, other):
                noted += one, other
            case (
                e.Hunted(town) | e.Swapped(town) | e.Rehomed(_, town) | e.Arrived(town, dealt=True)
            ):
                noted.append(town)
    if drawn:
        witches = [each for each in drawn if each.cards[0] in WITCHES]
        yield Drawn(len(drawn), tuple(sorted(each.cards[0] for each in witches if each.cards[0])))
        joined = (each.target for each in witches if isinstance(each.target, int))
        noted += [town for town in joined if _has_a_pair(hands[town])]
    yield from (RealHand(at, hands[at], hands[at] != were[at]) for at in dict.fromkeys(noted))
    if not any(isinstance(event, e.GameEnded) and event.reason != "coven" for event in events):
        yield from (Coven(at, suit) for at, hand in hands.items() if (suit := coven_in(hand)))


def _has_a_pair(hand: Cards) -> bool:
    return any(hand.count(suit) + hand.count("wild") >= COVEN_SIZE - 1 for suit in SUITS)


def _hands(game: Game[View]) -> dict[int, Cards]:
    return {town: tuple(hand) for town, hand in enumerate(game.summary()["hands"], 1)}
