"""The live table's board, with only what the seat saw. Its own deductions would be the answer."""

from msgspec.structs import replace

from witchtable.core.words import sentence
from witchtable.games.covens.knowledge.hand_bounds import TrackedCard
from witchtable.games.covens.knowledge.memory import Memory, TownMemory, Woods, town_memory
from witchtable.games.covens.knowledge.rounds import Round
from witchtable.games.covens.knowledge.sentences import puzzle_story_of
from witchtable.games.covens.rules.cards import KINDS, Card, card_name
from witchtable.games.covens.rules.seats import seat_name
from witchtable.games.covens.rules.view import View
from witchtable.games.covens.web.board import Places, places_of
from witchtable.tables.snapshot import SeatInfo


def bare_places(view: View, seen: Round) -> Places:
    seats = [_seat(seat, seat == view.viewer) for seat in range(len(seen.shown) + 1)]
    return places_of(view, seats, memory=bare_memory(view, seen))


def bare_memory(view: View, seen: Round) -> Memory:
    """What the board draws. Who asked tells nothing for certain, so every pass is drawn alike."""
    travels = [each for each in seen.movements if each.number]
    in_woods = [seen.woods_at_census(), *(each.card for each in travels if each.how == "swap")]
    was = next(filter(None, reversed(in_woods)), None)
    return Memory(
        towns=tuple([_town(seen, town.seat, town.size) for town in view.towns]),
        arrows=tuple(
            [each._replace(how="give") if each.how != "swap" else each for each in travels]
        ),
        woods=Woods((now,), None) if (now := in_woods[-1]) else Woods(KINDS, was),
        unaccounted=seen.unseen_before_travel(view.options.rituals),
        plans=(),
    )


def other_facts(seen: Round) -> list[str]:
    """What the reasoning may use, and the board has no place for."""
    facts = []
    if (woods := seen.woods_at_census()) and any(each.how == "swap" for each in seen.movements):
        facts.append(f"The woods held {card_name(woods)} at first.")
    for each in seen.movements:
        if each.how == "reveal":
            facts.append(f"Your first hunt turned up {card_name(each.card)} in Town {each.source}.")
        elif each.how == "rehome":
            facts.append(f"It went to Town {each.target}.")
    return facts


def _seat(seat: int, yours: bool) -> SeatInfo:
    return SeatInfo(
        seat=seat,
        title=sentence(seat_name(seat).removeprefix("the ")),
        name="",
        bot=None,
        yours=yours,
        present=True,
        awaited=False,
        freeable=False,
        deadline=None,
    )


def _town(seen: Round, town: int, size: int) -> TownMemory:
    cards = [TrackedCard((card,)) for card in sorted(seen.shown[town - 1], key=KINDS.index)]
    for leg in seen.legs:
        if leg.target == town:
            cards.append(TrackedCard((leg.card,) if leg.card else KINDS, True, leg.number))
        elif leg.source == town and leg.how != "bury":
            cards = _after_losing(cards, leg.card, leg.number)
    if not size:  # struck out, they would be too small to read
        cards = _after_losing(cards, None, 0)
    return town_memory(cards, size, puzzle_story_of(town, seen))


def _after_losing(cards: list[TrackedCard], lost: Card | None, number: int) -> list[TrackedCard]:
    """The row after a card leaves. It is struck out only if it was seen, and was surely there."""
    for at, card in enumerate(cards):
        if card.kinds == (lost,) and card.fate == "here":
            return [*cards[:at], replace(card, fate="gone", left_by=number), *cards[at + 1 :]]
    return [
        replace(card, fate="maybe") if card.fate == "here" and lost in (None, *card.kinds) else card
        for card in cards
    ]
