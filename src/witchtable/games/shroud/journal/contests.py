"""The texts that have several versions, among which a writer has yet to choose."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct

from witchtable.core.game import Game, entry_at, revisions
from witchtable.core.notes import Versioned, Write
from witchtable.core.revising import wordings_of
from witchtable.core.versions import History, joined
from witchtable.games.shroud.journal.rights import why_not_change
from witchtable.games.shroud.rules.notes import Title


class Contest(Struct, frozen=True):
    place: int
    kind: str
    """The note's `do`."""
    key: str
    wordings: tuple[str, ...]
    """An empty one is a deletion."""
    seen: History
    """What a `choose` has to quote."""
    is_yours: bool


class Contests:
    """Follows one game, so that no answer costs more in a long story than in a short one."""

    def __init__(self, game: Game[Any]) -> None:
        self._game = game
        self._contested: dict[int, Versioned] = {}
        self._histories: dict[int, dict[str, History]] = {}
        self._title = self._read_until = self._revisions_seen = 0

    def open_to(self, seats: Collection[int]) -> dict[int, tuple[Contest, ...]]:
        """By place, as someone with these seats sees them."""
        self._catch_up()
        others = [seat for seat in self._game.seats if seat not in seats]
        return {
            place: _contests_in(place, note, bool(seats) and not why_not_change(note, others))
            for place, note in sorted(self._contested.items())
            if place == self._title or not isinstance(note, Title)  # only the last title counts
        }

    def histories(self) -> dict[int, dict[str, History]]:
        """For each entry or title that has been changed, the history of what its form shows."""
        self._catch_up()
        return dict(self._histories)

    def _catch_up(self) -> None:
        game = self._game
        changed = revisions(game)[self._revisions_seen :]
        for place in (*changed, *range(self._read_until, game.position)):
            if isinstance(note := entry_at(game, place), Versioned):
                self._read(place, note)
        self._read_until, self._revisions_seen = game.position, len(revisions(game))

    def _read(self, place: int, note: Versioned) -> None:
        if isinstance(note, Title):
            self._title = max(self._title, place)
        self._contested.pop(place, None)
        self._histories.pop(place, None)
        if note.rivals and note.is_contested:
            self._contested[place] = note
        if note.versions and not (note.is_blank or isinstance(note, Write)):
            keys = (key for key in note.versioned_keys() if key in note.versions)
            self._histories[place] = {key: wordings_of(note, key)[0].history for key in keys}


def _contests_in(place: int, note: Versioned, is_yours: bool) -> tuple[Contest, ...]:
    kind, contests = str(note.__struct_config__.tag), []
    for key in filter(note.other_wordings, note.texts):
        texts, histories = zip(*wordings_of(note, key), strict=True)
        contests.append(Contest(place, kind, key, texts, joined(histories), is_yours))
    return tuple(contests)
