"""What is known of one hand, or of the woods: bounds on each kind, and the cards that came."""

from witchtable.games.covens.rules.cards import KINDS, Card, Cards


class HandBounds:
    """The fewest and the most cards of each kind that one place can hold."""

    def __init__(self) -> None:
        self.size = 0
        self.least, self.most = dict.fromkeys(KINDS, 0), dict.fromkeys(KINDS, 0)
        self._came: list[tuple[Cards, int | None]] = []
        """Each card that came and may still be here: the kinds that it can be, and its origin."""

    @property
    def sure(self) -> Cards:
        return tuple([kind for kind in KINDS for _ in range(self.least[kind])])

    def bounds(self, kinds: Cards) -> tuple[int, int]:
        """The fewest and the most cards of these kinds, taken together."""
        if len(kinds) == 1:
            return self.least[kinds[0]], self.most[kinds[0]]
        others = tuple([kind for kind in KINDS if kind not in kinds])
        return self._fewest(kinds, others), self.size - self._fewest(others, kinds)

    def _fewest(self, kinds: Cards, others: Cards) -> int:
        strangers = sum(not set(could_be).isdisjoint(others) for could_be, _ in self._came)
        most_others = min(strangers, sum(self.most[kind] for kind in others))
        return max(sum(self.least[kind] for kind in kinds), self.size - most_others)

    def put(self, kinds: Cards, origin: int | None = None) -> None:
        """Adds a card that is one of these. `origin` is what `only_origin_of` gives back for it."""
        self.size += 1
        for kind in kinds:
            self.most[kind] += 1
            self.least[kind] += len(kinds) == 1
        self._came.append((kinds, origin))

    def take(self, kinds: Cards) -> None:
        """Removes a card that is one of these kinds."""
        if len(kinds) == 1 and (copy := next((it for it in self._came if it[0] == kinds), None)):
            self._came.remove(copy)
        self.size -= 1
        for kind in kinds:
            self.least[kind] = max(0, self.least[kind] - 1)
            self.most[kind] -= len(kinds) == 1
        self._tighten()

    def limit(self, card: Card, spare: int) -> None:
        """Allows only `spare` copies beyond the certain ones."""
        if self.most[card] > self.least[card] + spare:
            self.most[card] = self.least[card] + spare
            self._tighten()

    def only_origin_of(self, card: Card) -> int | None:
        """The one unseen card that must have been this, if no such card was seen to come."""
        found = [each for each in self._came if card in each[0]]
        return found[0][1] if len(found) == 1 and len(found[0][0]) > 1 else None

    def _tighten(self) -> None:
        unsure = self.size - sum(self.least.values())
        self.most = {kind: min(most, self.least[kind] + unsure) for kind, most in self.most.items()}
        spare = sum(self.most.values()) - self.size
        self.least = {
            kind: max(least, self.most[kind] - spare) for kind, least in self.least.items()
        }
        if not self.size:
            self._came = []
