"""Tying a paragraph's names to their entries as it is saved, and making those that are new."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from itertools import count
from typing import TYPE_CHECKING

from msgspec.structs import replace

from witchtable.core.game import entry_at
from witchtable.core.limits import LONGEST_NAME
from witchtable.core.notes import Write
from witchtable.core.revising import erased, uid_at
from witchtable.core.versions import source_of
from witchtable.games.shroud.journal.bare_names import short_name
from witchtable.games.shroud.journal.duplicates import Listed
from witchtable.games.shroud.journal.names import Mention, name_key
from witchtable.games.shroud.journal.pinning import (
    identified,
    linked_in,
    listed_in,
    mentions_in,
    pinned,
)
from witchtable.games.shroud.rules.moves import Act
from witchtable.games.shroud.rules.notes import Character, Location, SubjectNote, Thread
from witchtable.games.shroud.rules.view import View
from witchtable.games.shroud.table.actions import EntryKind
from witchtable.tables.table import Table

if TYPE_CHECKING:
    from witchtable.games.shroud.table.policy import TablePolicy

KINDS: dict[EntryKind, type[Listed]] = {"character": Character, "place": Location, "thread": Thread}
_MOST_MENDED = 20
"""A save that drops more links than this is not mending their spelling."""


def pin_links(table: Table[View], coming: Iterable[SubjectNote]) -> None:
    """Call this before entries are added or changed, so that old links lead where they did."""
    entries = table.game.entries()
    pins = pinned(entries, listed_in(entries) | {each.uid: each for each in coming})
    for place, note in (*pins.items(), *identified(entries, pins.values()).items()):
        table.amend(place, note)


class Linking:
    """Brings the links of a paragraph that has just been saved into line with its words.

    An entry that a link makes has a `uid` that begins with the paragraph's mark. While nobody has
    changed it or named it elsewhere, it goes when its link goes, so a slip leaves nothing behind.
    """

    def __init__(self, policy: "TablePolicy", place: int) -> None:
        self._policy, self._table, self._place = policy, policy.table, place
        paragraph = entry_at(self._table.game, place)
        assert isinstance(paragraph, Write)
        self._paragraph, self._ties = paragraph, dict(paragraph.links)
        self._mark = f"{source_of(uid_at(paragraph, place))}-"

    def tie(self, old: Write | None, picks: Mapping[str, int | EntryKind]) -> None:
        """`picks` has the writer's own choice for a name: an entry's place, or a new one's kind."""
        known = mentions_in(old, self._policy.story().names) if old else []
        tied = old.links if old else {}
        self._forget_own_gone({uid for typed, uid in self._ties.items() if typed not in tied})
        wanted = self._take(picks)
        gone = self._drop_unused(tied, known, wanted, picks)
        # A name that had no entry before this save has lost it, or is older than these links.
        settled = {each.typed for each in known if each.bracketed and each.place is None}
        made = self._new_entries(settled, wanted, gone)
        self._store()
        if made:
            pin_links(self._table, made)
            for note in made:
                self._policy.check_room()
                self._table.play(note)
            self._store()

    def _take(self, picks: Mapping[str, int | EntryKind]) -> dict[str, type[Listed]]:
        """Ties what was picked, and returns the kind of each new entry that is still wanted."""
        wanted, own = {}, self._own() if picks else {}
        for typed, pick in picks.items():
            if isinstance(pick, int):
                if isinstance(entry_at(self._table.game, pick), SubjectNote):
                    self._ties[typed] = self._uid_at(pick)
            elif not isinstance(own.get(self._ties.get(typed, "")), KINDS[pick]):
                wanted[typed] = KINDS[pick]
        return wanted

    def _forget_own_gone(self, uids: set[str]) -> None:
        """A paragraph that is brought back makes again the entries that went with it."""
        own = self._own() if uids else {}
        self._untie(uids & {uid for uid, it in own.items() if it.is_blank and not it.merged_into})

    def _drop_unused(
        self,
        tied: Mapping[str, str],
        known: list[Mention],
        wanted: Mapping[str, object],
        picks: Mapping[str, object],
    ) -> dict[str, type[Listed]]:
        """Erases the entries that only a link now gone had made, and returns their kinds."""
        links = [each for each in self._mentions() if each.bracketed]
        named = {(each.place, each.bracketed) for each in links if each.typed not in wanted}
        # `[[Piet]]` gives way to a `[[Piet Vos]]` that follows it.
        shortened = {short_name(each.bracketed) for each in links if each.place is None}
        shortened -= picks.keys()
        unwanted = {}
        for place in {each.place for each in known if each.typed in tied}:
            note = None if place is None else entry_at(self._table.game, place)
            if place is None or not isinstance(note, Listed):
                continue
            is_wanted = (place, note.label) in named and note.label not in shortened
            if not is_wanted and note.uid.startswith(self._mark) and not note.versions:
                unwanted[place] = note
        gone = self._unused_elsewhere(unwanted) if unwanted else {}
        for place, note in gone.items():
            self._table.amend(place, erased(note))
        self._untie({note.uid for note in gone.values()})
        return {note.label: type(note) for note in gone.values()}

    def _unused_elsewhere(self, notes: Mapping[int, Listed]) -> dict[int, Listed]:
        others = [it for at, it in enumerate(self._table.game.entries()) if at != self._place]
        linked = linked_in(others) | set(self._policy.story().merged.values())
        victims = {each.on for each in others if isinstance(each, Act)}
        return {
            place: note
            for place, note in notes.items()
            if note.uid not in linked and note.label not in victims
        }

    def _new_entries(
        self,
        settled: set[str],
        wanted: Mapping[str, type[Listed]],
        gone: Mapping[str, type[Listed]],
    ) -> list[Listed]:
        links = [each for each in self._mentions() if 0 < len(each.bracketed) <= LONGEST_NAME]
        new = {
            each.typed: each.bracketed
            for each in links
            if each.typed in wanted
            or (each.place is None and each.typed not in settled and each.typed not in self._ties)
        }
        taken = set(self._own()) if new else set()
        made: dict[str, Listed] = {}
        by_key: dict[str, set[str]] = {}
        # Longest first, so that `[[Piet]]` finds the entry of `[[Piet Vos]]`.
        for typed, name in sorted(new.items(), key=lambda each: -len(each[1].split())):
            if typed not in wanted and len(bearers := by_key.get(name_key(name), set())) == 1:
                (self._ties[typed],) = bearers
                continue
            is_where = self._paragraph.topic == "where" and typed == links[0].typed
            mended = get_close_matches(name, gone if len(gone) <= _MOST_MENDED else (), 1, 0.4)
            usual = gone[mended[0]] if mended else Location if is_where else Character
            note = made[typed] = self._new_entry(wanted.get(typed, usual), name, taken)
            self._ties[typed] = note.uid
            for each in (name, short_name(name)) if isinstance(note, Character) else (name,):
                by_key.setdefault(name_key(each), set()).add(note.uid)
        return [made[typed] for typed in new if typed in made]

    def _new_entry(self, kind: type[Listed], name: str, taken: set[str]) -> Listed:
        """Its `uid` is the same in any copy that writes the same link, so a merge makes no twin."""
        uids = (self._mark + source_of((kind.__name__, name, number)) for number in count())
        taken.add(uid := next(each for each in uids if each not in taken))
        if kind is Character and self._paragraph.topic == "who":  # which asks for someone close
            return Character(self._paragraph.seat, name, bond=True, uid=uid)
        return kind(self._paragraph.seat, name, uid=uid)

    def _store(self) -> None:
        """Saves a tie for each name that is in the words and has an entry, or had one."""
        self._ties = {
            each.typed: self._ties.get(each.typed) or self._uid_at(each.place or 0)
            for each in self._mentions()
            if each.typed in self._ties or each.place is not None
        }
        self._table.amend(self._place, replace(self._paragraph, links=self._ties))

    def _mentions(self) -> list[Mention]:
        return mentions_in(replace(self._paragraph, links=self._ties), self._policy.story().names)

    def _untie(self, uids: set[str]) -> None:
        self._ties = {typed: uid for typed, uid in self._ties.items() if uid not in uids}

    def _own(self) -> dict[str, SubjectNote]:
        """The entries that this paragraph's links have ever made, by `uid`."""
        notes = (each for each in self._table.game.entries() if isinstance(each, SubjectNote))
        return {each.uid: each for each in notes if each.uid.startswith(self._mark)}

    def _uid_at(self, place: int) -> str:
        """An entry from an older record is given its `uid` when it is first linked to."""
        note = entry_at(self._table.game, place)
        assert isinstance(note, SubjectNote)
        self._table.amend(place, replace(note, uid=uid_at(note, place)))
        return uid_at(note, place)
