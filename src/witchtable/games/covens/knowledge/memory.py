"""What a seat remembers of a round: the notable cards that it saw in each place, and the moves."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from witchtable.core.rules import Event
from witchtable.games.covens.knowledge.movements import Movement, Place, joined
from witchtable.games.covens.knowledge.possibilities import Knowledge
from witchtable.games.covens.knowledge.rounds import Round
from witchtable.games.covens.knowledge.tracker import woods_left_for
from witchtable.games.covens.rules.cards import KINDS, Card, Cards

Status = Literal["here", "maybe", "gone", "seen"]
"""Whether a card is still where it was seen. With "seen", nothing has been deduced."""


class Sighting(NamedTuple):
    """A witch, a Ritual or the Fake Witch that was in a place, and was not seen to leave it."""

    card: Card
    status: Status
    since: int
    """The index of the round's first movement that can have taken it away."""


class Memory(Struct, frozen=True):
    shown: tuple[Cards, ...]
    """The hands at the Census."""
    sightings: dict[Place, tuple[Sighting, ...]]
    """For each town, and for the woods."""
    movements: tuple[Movement, ...]
    """With the cards that were handed over together as one movement."""


def memory_of(known: Knowledge) -> Memory:
    """The memory with each moved witch, Ritual and Fake Witch named, if the seat can be sure."""
    movements = [_filled_in(known, at, each) for at, each in enumerate(known.round.movements)]
    sightings = {
        place: _judged(known, place, seen)
        for place, seen in _sightings(known.round, movements, known.woods_at_census()).items()
    }
    return Memory(known.round.shown, sightings, joined(movements))


class Reader:
    """Follows a growing history, so that a live page pays only for its round."""

    def __init__(self, rituals: int) -> None:
        self.events_read = 0
        self.round = Round()
        self._rituals = rituals
        self._woods: dict[int, Cards] = {}

    def read(self, events: Iterable[Event]) -> None:
        news = list(events)
        self.events_read += len(news)
        self.round = self.round.after(news)

    def memory(self) -> Memory | None:
        """The memory now, or None between a round's end and the next showing of the hands."""
        now = self.round
        if not now.shown or now.is_over:
            return None
        if now.number not in self._woods:
            self._woods[now.number] = woods_left_for(now, self._rituals)
        return memory_of(Knowledge(now, self._rituals, self._woods[now.number]))


def _filled_in(known: Knowledge, at: int, movement: Movement) -> Movement:
    if movement.target == "deck":
        return movement
    card = movement.card or _sure_of(known.kinds_moved(at))
    found = movement.found
    if movement.how == "swap":
        found = found or _sure_of(known.kinds_moved(at, found=True))
    return movement._replace(cards=(card,), found=found)


def _sure_of(kinds: Cards) -> Card | None:
    """An unseen Townsfolk stays "a card": naming it made readers ask how they could know."""
    return kinds[0] if len(kinds) == 1 and kinds[0] != "townsfolk" else None


def _sightings(
    now: Round, movements: Iterable[Movement], woods: Card | None
) -> dict[Place, list[Sighting]]:
    held: list[tuple[Place, Sequence[Card | None]]] = [
        *enumerate(now.shown, 1),
        ("woods", (woods,)),
    ]
    places = {
        place: [Sighting(card, "seen", 0) for card in cards if card and card != "townsfolk"]
        for place, cards in held
    }
    for at, movement in enumerate(movements):
        for source, _, card in movement.card_by_card():
            # Of alike cards the latest leaves, since an earlier one may have gone unseen.
            if copies := [each for each in places.get(source, ()) if each.card == card]:
                places[source].remove(copies[-1])
        for _, target, card in movement.card_by_card():
            if target in places and card and card != "townsfolk":
                places[target].append(Sighting(card, "seen", at + 1))
    return {at: sorted(it, key=lambda each: KINDS.index(each.card)) for at, it in places.items()}


def _judged(known: Knowledge, place: Place, seen: list[Sighting]) -> tuple[Sighting, ...]:
    """Of alike cards, the latest count as those that are still there."""
    judged: list[Sighting] = []
    copies: dict[Card, int] = {}
    for each in reversed(seen):
        count = copies[each.card] = copies.get(each.card, 0) + 1
        least, most = known.bounds(place, (each.card,))
        status: Status = "here" if count <= least else "maybe" if count <= most else "gone"
        came_back = status == "gone" and known.places_of(each.card, place, each.since) == [place]
        if not came_back:  # or else it was seen twice
            judged.append(Sighting(each.card, status, each.since))
    return tuple(reversed(judged))
