"""Merging a file's copy of a story into the one here: all that either wrote, with cuts kept."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from witchtable.core.limits import MOST_MERGED_VERSIONS
from witchtable.core.merges import Merge
from witchtable.core.notes import Versioned, Write
from witchtable.core.revising import has_seen, merged, restored
from witchtable.core.rules import Entry
from witchtable.games.shroud.journal.courses import START, Course, catching_up, parting_of
from witchtable.games.shroud.journal.identities import (
    fixed_uid,
    is_only_a_links_name,
    notes_by_uid,
    older_twins,
)
from witchtable.games.shroud.journal.pinning import identified, linked_in, listed_in, pinned
from witchtable.games.shroud.journal.rights import may_take
from witchtable.games.shroud.rules.notes import SubjectNote


def merge_stories(
    here: Sequence[Entry],
    file: Sequence[Entry],
    seat: int,
    others: Collection[int] = (),
    with_moves: bool = True,
) -> Merge:
    """What the writer in `seat` adds by opening the file. Nothing of the `others` is changed.

    If its moves are not taken, nor are the notes that were begun after a move that is not here.
    """
    return _Merger(here, file, others).merge(seat, with_moves)


class _Merger:
    def __init__(self, here: Sequence[Entry], file: Sequence[Entry], others: Collection[int]):
        self._here, self._file, self._others = here, file, others
        self._ours, self._theirs = Course(here), Course(file)
        self._counts = self._ours.counts | self._theirs.counts
        self._own_notes, notes = notes_by_uid(here), notes_by_uid(file)
        self._twins = older_twins(self._own_notes, notes, here, file)
        self._notes = {at: (self._twins.get(uid, uid), note) for uid, (at, note) in notes.items()}
        self._added: list[Entry] = []
        self._amended: list[tuple[int, Entry]] = []
        self._places: dict[int, int | None] = {-1: -1}
        """For each place in the file, the one here after which the same words would be read."""
        self._takes_all, self._contested = True, 0
        self._note_places: dict[int, int] = {}
        """For each of the file's notes that is here, its place here."""

    def merge(self, seat: int, with_moves: bool) -> Merge:
        ours, theirs = self._ours, self._theirs
        catching = catching_up(ours, theirs, seat, self._others) if with_moves else None
        self._added += catching.first if catching else ()
        for own, place in zip(ours.heads, theirs.heads, strict=False):
            if self._here[own] != self._file[place]:
                break
            self._places[place] = own
        for place, entry in enumerate(self._file):
            if catching and place in catching.moves:
                self._places[place] = self._add(entry)
            elif place in self._notes:
                self._take_note(place, *self._notes[place])
            elif place not in self._places:
                self._places[place] = self._nearest(place)
        self._added += catching.last if catching else ()
        self._pin_links()
        takes_all = self._takes_all and catching is not None
        parting = "" if catching else parting_of(ours, theirs)
        is_ahead = self._is_ahead()
        return Merge(self._added, self._amended, takes_all, is_ahead, self._contested, parting)

    def _pin_links(self) -> None:
        """Each copy's names go on meaning what they did there, now that the lists are joined."""
        here, whole = self._here, [*self._here, *self._added]
        for place, note in self._amended:
            whole[place] = note
        self._restore_linked(whole)
        listed = listed_in(whole)
        in_file = {ours: theirs for theirs, ours in self._twins.items()}
        ours = pinned(here, listed)
        theirs = pinned(self._file, {in_file.get(uid, uid): it for uid, it in listed.items()})
        pins = [(at, pin.links) for at, pin in ours.items()]
        for place, pin in theirs.items():
            at = self._note_places.get(place)
            if at is not None and (at >= len(here) or whole[at] is not here[at]):
                known = getattr(here[at], "text", "") if at < len(here) else ""
                links = {a: self._twins.get(b, b) for a, b in pin.links.items() if a not in known}
                pins.append((at, links))
        for at, links in pins:
            if isinstance(note := whole[at], Write):
                whole[at] = replace(note, links=links | note.links)
        for at, note in identified(whole, whole).items():
            whole[at] = note
        self._amended = [(at, whole[at]) for at, old in enumerate(here) if whole[at] != old]
        self._added = whole[len(here) :]

    def _restore_linked(self, whole: list[Entry]) -> None:
        """An entry that went with its last link in one copy is wanted if the other links to it."""
        linked = linked_in(whole)
        ours = {uid: note for uid, (_, note) in self._own_notes.items()}
        for entries, notes in ((self._here, dict(self._notes.values())), (self._file, ours)):
            for uid in (linked - linked_in(entries)) & notes.keys() & ours.keys():
                place, kept = self._own_notes[uid][0], notes[uid]
                gone = whole[place]
                if not (isinstance(gone, SubjectNote) and gone.is_blank) or gone.merged_into:
                    continue
                is_wanted = type(kept) is type(gone) and is_only_a_links_name(kept)
                if is_wanted and may_take(ours[uid], back := restored(gone, kept), self._others):
                    whole[place] = back

    def _nearest(self, place: int) -> int | None:
        """Where to read what follows an entry that is not here, such as a roll that was undone."""
        head = self._theirs.heads.get(place)
        if head in self._ours.nodes:
            return self._ours.nodes[head].place
        if head == START:
            return -1
        is_undone = head is None or self._counts[head] % 2 == 0
        return self._places[place - 1] if is_undone else None

    def _take_note(self, place: int, uid: str, note: Versioned) -> None:
        if isinstance(note, Write):
            links = {name: self._twins.get(it, it) for name, it in note.links.items()}
            note = replace(note, links=links)
        elif isinstance(note, SubjectNote) and note.merged_into in self._twins:
            note = replace(note, merged_into=self._twins[note.merged_into])
        follows = getattr(note, "after", None)
        is_inserted = follows is not None and follows < place
        after = self._places[follows if follows is not None and is_inserted else place - 1]
        self._places[place] = self._places[place - 1]
        if after is None and (fixed_uid(note) or uid not in self._own_notes):
            return  # it belongs to another branch
        if uid in self._own_notes or after is None:
            own_place = self._change(uid, note)
        elif not may_take(None, note, self._others):
            self._takes_all = False
            return
        else:
            own_place = self._add(self._placed(place, uid, note, after, is_inserted))
            self._contested += note.is_contested
        self._note_places[place] = own_place
        if isinstance(note, Write) and not is_inserted:
            self._places[place] = own_place
        elif own_place == place and self._places[place] == place - 1:
            self._places[place] = place

    def _change(self, uid: str, note: Versioned) -> int:
        place, old = self._own_notes[uid]
        if type(note) is not type(old):
            self._takes_all = False
        elif note != old and (new := merged(old, note)) != old:
            if may_take(old, new, self._others) and len(new.rivals) < MOST_MERGED_VERSIONS:
                self._amended.append((place, replace(new, uid="" if fixed_uid(old) else uid)))
                self._contested += new.is_contested
            elif not has_seen(old, note) or _words(new) != _words(old):
                self._takes_all = False
        return place

    def _placed(
        self, place: int, uid: str, note: Versioned, after: int, is_inserted: bool
    ) -> Entry:
        """A note for the end of the record here, which is to be read and known as in the file."""
        own_place = len(self._here) + len(self._added)
        if own_place != place and not fixed_uid(note):
            note = replace(note, uid=uid)
        if isinstance(note, Write | SubjectNote) and (is_inserted or after != own_place - 1):
            note = replace(note, after=after)
        if not isinstance(note, Write):
            return note
        kind, _, card = note.topic.partition(":")
        if card.isdecimal() and card.isascii() and self._places.get(int(card)) is not None:
            note = replace(note, topic=f"{kind}:{self._places[int(card)]}")
        return note

    def _add(self, entry: Entry) -> int:
        self._added.append(entry)
        return len(self._here) + len(self._added) - 1

    def _is_ahead(self) -> bool:
        theirs = dict(self._notes.values())
        return bool(self._ours.counts - self._theirs.counts) or any(
            uid not in theirs
            or (
                note != theirs[uid]
                and type(note) is type(theirs[uid])
                and not has_seen(theirs[uid], note)
            )
            for uid, (_, note) in self._own_notes.items()
        )


def _words(note: Versioned) -> list[object]:
    return [note.rivals, *(getattr(note, key) for key in note.versioned_keys())]
