"""The live table's board, with only what the seat saw. Its own deductions would be the answer."""

from collections import Counter

from msgspec.structs import replace

from witchtable.core.words import sentence
from witchtable.games.covens.knowledge.memory.holding import Seen
from witchtable.games.covens.knowledge.memory.rounds import Arrow, Memory, TownMemory, Woods
from witchtable.games.covens.puzzles.rounds import FIRST_WOODS, HUNT, Leg, Round
from witchtable.games.covens.rules.cards import KINDS, Card, card_name, cards_name
from witchtable.games.covens.rules.seats import seat_name
from witchtable.games.covens.web.board import Places, places_of
from witchtable.tables.snapshot import SeatInfo

_MOST_CARDS_SPREAD = 5


def bare_places(seen: Round) -> Places:
    seats = [_seat(seat, seat == seen.view.viewer) for seat in range(len(seen.shown) + 1)]
    return places_of(seen.view, seats, memory=bare_memory(seen))


def bare_memory(seen: Round) -> Memory:
    in_woods = [seen.woods, *(leg.card for leg in seen.legs if leg.target < FIRST_WOODS)]
    was = next(filter(None, reversed(in_woods)), None)
    return Memory(
        towns=tuple([_town(seen, town.seat) for town in seen.view.towns]),
        arrows=tuple([_arrow(seen, number) for number in range(1, seen.arrows + 1)]),
        woods=Woods((now,), None) if (now := in_woods[-1]) else Woods(KINDS, was),
        unaccounted=seen.unaccounted,
        plans=(),
    )


def other_facts(seen: Round) -> list[str]:
    """What the reasoning may use, and the board has no place for."""
    facts = []
    if seen.woods and seen.last_woods != FIRST_WOODS:
        facts.append(f"The woods held {card_name(seen.woods)} at first.")
    for leg in seen.legs:
        if leg.target == HUNT:
            facts.append(f"Your first hunt turned up {card_name(leg.card)} in Town {leg.source}.")
        elif leg.source == HUNT:
            facts.append(f"It went to Town {leg.target}.")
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


def _arrow(seen: Round, number: int) -> Arrow:
    """Who asked for a card tells nothing for certain, so every pass is drawn alike."""
    first, *_ = legs = [leg for leg in seen.legs if leg.arrow == number]
    how, target = ("give", first.target) if len(legs) == 1 else ("swap", None)
    return Arrow(number, how, first.source, target, tuple([leg.card for leg in legs]))


def _town(seen: Round, town: int) -> TownMemory:
    shown, arrived = seen.shown[town - 1], seen.arrived[town - 1]
    cards = [Seen((card,)) for card in sorted(shown, key=KINDS.index)]
    cards += [_new(card) for card in arrived]
    deeds = [f"got {card_name(card)} at the Arrival" for card in arrived]
    for leg in seen.legs:
        if leg.target == town:
            cards.append(_new(leg.card, leg.arrow))
        elif leg.source == town:
            cards = _after_losing(cards, leg)
        if town in (leg.source, leg.target):
            deeds.append(_deed(town, leg))
    size = seen.view.towns[town - 1].size
    if not size:  # struck out, they would be too small to read
        cards = _after_losing(cards, Leg(town, HUNT, None))
    stacks = Counter(cards).items() if len(cards) > _MOST_CARDS_SPREAD else [(c, 1) for c in cards]
    story = f"showed {cards_name(shown)}." + (f" Then: {'; '.join(deeds)}." if deeds else "")
    return TownMemory(
        shown=tuple(stack for stack in stacks if not stack[0].is_new),
        since=tuple(stack for stack in stacks if stack[0].is_new),
        left_unseen=sum(card.fate != "gone" for card in cards) - size,
        story=story,
    )


def _new(card: Card | None, arrow: int = 0) -> Seen:
    return Seen((card,) if card else KINDS, is_new=True, came_by=arrow)


def _after_losing(cards: list[Seen], leg: Leg) -> list[Seen]:
    """A card is struck out only if it was seen to go, and was surely there."""
    for at, card in enumerate(cards):
        if card.kinds == (leg.card,) and card.fate == "here":
            return [*cards[:at], replace(card, fate="gone", left_by=leg.arrow), *cards[at + 1 :]]
    return [
        replace(card, fate="maybe")
        if card.fate == "here" and leg.card in (None, *card.kinds)
        else card
        for card in cards
    ]


def _deed(town: int, leg: Leg) -> str:
    card, leaving = card_name(leg.card), leg.source == town
    other = leg.target if leaving else leg.source
    if other == HUNT:
        return f"lost {card} to a hunt" if leaving else f"got {card} from the Hunter"
    place = f"Town {other}" if other > FIRST_WOODS else "the woods"
    deed = f"sent {card} to {place}" if leaving else f"got {card} from {place}"
    return f"{deed} by arrow {leg.arrow}"
