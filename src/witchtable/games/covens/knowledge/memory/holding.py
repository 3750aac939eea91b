"""What is known of one hand, or of the woods: bounds on each kind, and the cards that came."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from witchtable.games.covens.rules.cards import KINDS, Card, Cards

Fate = Literal["here", "maybe", "gone"]


class Seen(Struct, frozen=True, gc=False):
    """A card that has been in a hand this round."""

    kinds: Cards
    """It is one of these."""
    is_new: bool = False
    """It came after the Census."""
    came_by: int = 0
    """The number of an arrow, like `left_by`."""
    left_by: int = 0
    fate: Fate = "here"


class Holding:
    def __init__(self) -> None:
        self.size = 0
        self.least, self.most = dict.fromkeys(KINDS, 0), dict.fromkeys(KINDS, 0)
        self._kept = dict.fromkeys(KINDS, 0)
        """How many of the copies that were seen to come are surely here."""
        self._cards: list[Seen] = []
        self._origins: list[int | None] = []

    @property
    def kinds(self) -> Cards:
        return tuple([kind for kind in KINDS if self.most[kind]])

    @property
    def sure(self) -> Cards:
        return tuple([kind for kind in KINDS for _ in range(self.least[kind])])

    def put(self, seen: Seen, origin: int | None = None) -> None:
        """`origin` is whatever `only_origin_of` should give back for this card."""
        self.size += 1
        for kind in seen.kinds:
            self.most[kind] += 1
            self.least[kind] += len(seen.kinds) == 1
            self._kept[kind] += len(seen.kinds) == 1
        self._cards.append(seen)
        self._origins.append(origin)

    def take(self, kinds: Cards, arrow: int) -> None:
        """A card leaves, which is one of these."""
        copies = self._places_of(kinds[0]) if len(kinds) == 1 else []
        if not (copies and self._kept[kinds[0]]):
            for at, seen in enumerate(self._cards):
                if len(seen.kinds) > 1 and seen.fate == "here" and set(kinds) & set(seen.kinds):
                    self._cards[at] = replace(seen, fate="maybe")
        if copies:
            self._cards[copies[0]] = replace(self._cards[copies[0]], fate="gone", left_by=arrow)
        self.size -= 1
        for kind in kinds:
            self.least[kind] = max(0, self.least[kind] - 1)
            self._kept[kind] = max(0, self._kept[kind] - 1)
            self.most[kind] -= len(kinds) == 1
        self._tighten()

    def empty(self) -> None:
        self.size = 0
        self.least, self._kept = dict.fromkeys(KINDS, 0), dict.fromkeys(KINDS, 0)
        self._tighten()

    def limit(self, card: Card, spare: int) -> bool:
        """It holds at most this many besides those that it surely does. True if that is news."""
        if self.most[card] <= self.least[card] + spare:
            return False
        self.most[card] = self.least[card] + spare
        self._tighten()
        return True

    def only_origin_of(self, card: Card) -> int | None:
        """The one unseen card that must have been this, if no such card was seen to come."""
        found = [
            origin
            for seen, origin in zip(self._cards, self._origins, strict=True)
            if card in seen.kinds and seen.fate != "gone"
        ]
        return found[0] if len(found) == 1 and not self._places_of(card) else None

    def cards(self) -> list[Seen]:
        """Copies are alike, so the latest are taken to be those that are surely here."""
        cards, later = [], dict.fromkeys(KINDS, 0)
        for seen in reversed(self._cards):
            fate = seen.fate
            if fate != "gone" and len(seen.kinds) == 1:
                later[kind := seen.kinds[0]] += 1
                if later[kind] > self._kept[kind]:
                    fate = "gone" if later[kind] > self.most[kind] else "maybe"
            cards.append(seen if fate == seen.fate else replace(seen, fate=fate))
        fates = [seen.fate for seen in cards]
        if self.size in (fates.count("here"), len(fates) - fates.count("gone")):
            fate = "gone" if self.size == fates.count("here") else "here"
            cards = [replace(seen, fate=fate) if seen.fate == "maybe" else seen for seen in cards]
        return [self._narrowed(seen) for seen in reversed(cards)]

    def _narrowed(self, seen: Seen) -> Seen:
        if seen.fate != "here" or len(seen.kinds) == 1:
            return seen
        return replace(seen, kinds=tuple([k for k in seen.kinds if self.most[k] > self._kept[k]]))

    def _places_of(self, card: Card) -> list[int]:
        cards = enumerate(self._cards)
        return [at for at, seen in cards if seen.kinds == (card,) and seen.fate != "gone"]

    def _tighten(self) -> None:
        unsure = self.size - sum(self.least.values())
        self.most = {kind: min(most, self.least[kind] + unsure) for kind, most in self.most.items()}
        spare = sum(self.most.values()) - self.size
        self.least = {
            kind: max(least, self.most[kind] - spare) for kind, least in self.least.items()
        }
        if not self.size:
            self._cards = [replace(seen, fate="gone") for seen in self._cards]
