"""Whether the Hunter can be sure to win with the hunts that are left in a round."""

from collections import Counter
from itertools import chain
from typing import NamedTuple, cast

from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.games.covens.knowledge.arrangements import (
    ANY,
    Arrangements,
    after_movement,
    arrangements,
    kinds_in_place,
)
from witchtable.games.covens.knowledge.foresight import after_revealing
from witchtable.games.covens.knowledge.movements import Movement
from witchtable.games.covens.knowledge.rounds import round_of
from witchtable.games.covens.rules.cards import Card, Cards, full_deck
from witchtable.games.covens.rules.hunt import warded_town
from witchtable.games.covens.rules.moves import Hunt, Rehome
from witchtable.games.covens.rules.options import Options
from witchtable.games.covens.rules.spells import Effects
from witchtable.games.covens.rules.state import CAPTURES_TO_WIN
from witchtable.games.covens.rules.view import View

_MOST_HUNTS = 2  # only a player's own spells give more, and each multiplies the work


class Chase(NamedTuple):
    """The rest of a round's hunts, as the Hunter knows them."""

    possible: Arrangements
    options: Options
    captured: Cards
    rituals: int
    effects: Effects
    hunts: int
    last_hunted: int | None

    @property
    def towns(self) -> range:
        return range(1, len(next(iter(self.possible))))

    def rehomed(self, to: int) -> "Chase":
        movement = Movement("rehome", "revealed", to, ("townsfolk",))
        return self._replace(possible=after_movement(self.possible, movement))

    def winning_town(self) -> int | None:
        return next(filter(self.wins_from, self.towns), None)

    def sure_win(self, move: Entry) -> tuple[int, int] | None:
        """If this hunt or rehoming cannot fail to win: the most hunts it takes, and the first."""
        for hunts in range(1, min(self.hunts, _MOST_HUNTS) + 1):
            chase = self._replace(hunts=hunts)
            if isinstance(move, Hunt) and chase.wins_from(move.town):
                return hunts, move.town
            if isinstance(move, Rehome) and (town := chase.rehomed(move.to).winning_town()):
                return hunts, town
        return None

    def wins_from(self, town: int) -> bool:
        """Whether hunting there first is sure to win."""
        hunts = min(self.hunts, _MOST_HUNTS)
        if len(self.captured) + hunts < CAPTURES_TO_WIN:
            return False
        kinds = self._kinds_in(town)
        if not kinds or town == warded_town(self.effects, self.last_hunted):
            return False
        later = self._replace(hunts=hunts - 1, last_hunted=town)
        return all(later._wins_after(town, card) for card in kinds)

    def wins_after_rehoming(self, source: int) -> bool:
        return any(self.rehomed(to).winning_town() for to in self.towns if to != source)

    def _kinds_in(self, town: int) -> set[Card]:
        """A card that came unseen can be any of which some copy is not known to be elsewhere."""
        kinds = kinds_in_place(self.possible, town)
        deck = Counter[str](full_deck(self.options.rituals - self.rituals)) - Counter(self.captured)
        for cards in self.possible:
            if ANY in cards[town]:
                kinds.update(deck - Counter(chain(*cards)))
        return cast(set[Card], kinds - {ANY})

    def _wins_after(self, town: int, card: Card) -> bool:
        after = after_revealing(card, self.captured, self.rituals)
        if after.winner or len(after.captured) + self.hunts < CAPTURES_TO_WIN:
            return after.winner == "hunter"
        possible = after_movement(self.possible, Movement("reveal", town, "revealed", (card,)))
        if after.hand_buried:
            possible = after_movement(possible, Movement("bury", town, "deck", ()))
        chase = self._replace(possible=possible, captured=after.captured, rituals=after.rituals)
        return chase.wins_after_rehoming(town) if after.rehomed else bool(chase.winning_town())


def chase_in(sight: Sight[View]) -> Chase:
    view, now = sight.view, round_of(sight.history)
    hunted = [int(each.source) for each in now.movements if each.how == "reveal"]
    hunts, last = view.effects.hunts - len(hunted), next(reversed(hunted), None)
    score = (view.options, view.captured, view.rituals)
    return Chase(arrangements(now), *score, view.effects, hunts, last)
