"""What happens, and who is told. A card of None is one that the viewer did not see.

Each secret event is rebuilt from its public facts for those who may not know it.
"""

from typing import Literal

from witchtable.core.rules import Event, Viewer
from witchtable.games.covens.rules.cards import Card, Cards, Suit
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.spells import Spell
from witchtable.games.covens.rules.state import Reason, Side


class HidInWoods(Event, frozen=True, tag="hid_in_woods"):
    card: Card | None

    def told_to(self, viewer: Viewer) -> Event:
        return self if viewer == HUNTER else HidInWoods(None)


class Drew(Event, frozen=True, tag="drew"):
    """A town draws at setup, or with an empty hand at a Census."""

    town: int
    card: Card | None

    def told_to(self, viewer: Viewer) -> Event:
        return self if viewer == self.town else Drew(self.town, None)


class DeckEmpty(Event, frozen=True, tag="deck_empty"):
    town: int | None
    """Who goes without; None when the Hunter will decide."""


class RoundBegan(Event, frozen=True, tag="round_began"):
    round: int


class HandsShown(Event, frozen=True, tag="hands_shown"):
    hands: tuple[Cards, ...]


class SpellCast(Event, frozen=True, tag="spell_cast"):
    town: int
    spell: Spell


class Nominated(Event, frozen=True, tag="nominated"):
    town: int
    first: int


class HatGiven(Event, frozen=True, tag="hat_given"):
    town: int
    tied: bool


class PhaseBegan(Event, frozen=True, tag="phase_began"):
    phase: Literal["arrival", "travel", "hunt"]
    again: bool = False


class Gathered(Event, frozen=True, tag="gathered"):
    """A card is drawn for the Hunter to deal."""

    card: Card | None

    def told_to(self, viewer: Viewer) -> Event:
        return self if viewer == HUNTER else Gathered(None)


class Arrived(Event, frozen=True, tag="arrived"):
    town: int
    card: Card | None
    dealt: bool = False
    fogged: bool = False

    def told_to(self, viewer: Viewer) -> Event:
        if viewer == self.town or (viewer == HUNTER and not self.fogged):
            return self
        return Arrived(self.town, None, self.dealt, self.fogged)


class Asked(Event, frozen=True, tag="asked"):
    asker: int
    town: int


class Passed(Event, frozen=True, tag="passed"):
    giver: int
    to: int
    card: Card | None
    how: Literal["give", "answer", "more"]

    def told_to(self, viewer: Viewer) -> Event:
        if viewer in (self.giver, self.to):
            return self
        return Passed(self.giver, self.to, None, self.how)


class Stopped(Event, frozen=True, tag="stopped"):
    """Under Passage, a town hands over no more."""

    town: int


class Swapped(Event, frozen=True, tag="swapped"):
    town: int
    left: Card | None
    found: Card | None

    def told_to(self, viewer: Viewer) -> Event:
        return self if viewer == self.town else Swapped(self.town, None, None)


class Stranded(Event, frozen=True, tag="stranded"):
    """A town that cannot travel is skipped."""

    town: int


class Hunted(Event, frozen=True, tag="hunted"):
    town: int


class HuntSkipped(Event, frozen=True, tag="hunt_skipped"):
    pass


class Revealed(Event, frozen=True, tag="revealed"):
    town: int
    card: Card


class Rehomed(Event, frozen=True, tag="rehomed"):
    town: int
    to: int


class HandBuried(Event, frozen=True, tag="hand_buried"):
    town: int
    count: int
    cards: Cards | None

    def told_to(self, viewer: Viewer) -> Event:
        return self if viewer == self.town else HandBuried(self.town, self.count, None)


class CapturesFreed(Event, frozen=True, tag="captures_freed"):
    cards: Cards


class Scored(Event, frozen=True, tag="scored"):
    captures: int


class TileTurned(Event, frozen=True, tag="tile_turned"):
    was: Spell
    now: Spell


class CovenFormed(Event, frozen=True, tag="coven_formed"):
    town: int
    suit: Suit


class GameEnded(Event, frozen=True, tag="game_ended"):
    winner: Side | None
    reason: Reason
