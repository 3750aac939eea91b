"""Saving a story's paragraphs and notes. A late, repeated or reordered save changes nothing."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import asdict, replace

from witchtable.core import limits
from witchtable.core.entries import parse_entry
from witchtable.core.errors import IllegalMove, MalformedMove
from witchtable.core.game import entry_at
from witchtable.core.notes import Versioned, Write
from witchtable.core.revising import erased, revised, uid_at, versions_of, with_version, wordings_of
from witchtable.core.versions import History, Version, first_version, includes, next_version
from witchtable.games.shroud.journal import saves
from witchtable.games.shroud.journal.duplicates import Listed, absorbing, merged_away
from witchtable.games.shroud.journal.identities import (
    fixed_uid,
    new_uid,
    notes_by_uid,
    uid_of_draft,
)
from witchtable.games.shroud.journal.rights import why_not_change, with_its_bond
from witchtable.games.shroud.rules.notes import Character, SceneTitle, SubjectNote, Title
from witchtable.games.shroud.table import actions as a
from witchtable.games.shroud.table import deleted
from witchtable.games.shroud.table.linking import KINDS, Linking, pin_links
from witchtable.tables.actions import Action
from witchtable.tables.errors import NotAllowed, StaleMove
from witchtable.tables.setup import Player

if TYPE_CHECKING:
    from witchtable.games.shroud.table.policy import TablePolicy

_KEPT_UNLESS_GIVEN = ("aliases", "scene")  # by programs that know nothing of these keys


class Journaller:
    """All that one player can do to the notes of a story."""

    def __init__(self, policy: "TablePolicy", player: Player) -> None:
        self.policy, self.table, self.player = policy, policy.table, player

    def act(self, action: Action) -> int | None:
        match action:
            case a.SaveParagraph():
                return self._save_paragraph(action)
            case a.Amend():
                self._amend(action)
            case a.MergeEntries():
                return self._merge_entries(action)
            case a.Choose():
                self._choose(action)
            case a.BringBack(item):
                return self._bring_back(item)
            case a.EraseDeleted(item):
                deleted.erase(self.table, self.player, item)
        return None

    def add(self, note: Versioned, receipt: str) -> int:
        """Adds a note that came as a move. The table gives it its identity."""
        note = replace(note, uid="" if fixed_uid(note) else new_uid(), versions={}, rivals=())
        if isinstance(note, Write):
            after, order = self.policy.pager.spot_for(note.after)
            note = replace(note, after=after, order=order)
        elif uid := fixed_uid(note):
            place, last = notes_by_uid(self.table.game.entries(), type(note)).get(uid, (0, None))
            if isinstance(last, SceneTitle):
                self.table.keep_receipt(place, receipt)
                return self.keep_note(place, saves.next_of(last, note))
            note = replace(saves.next_of(last, note), seat=note.seat)
        return self.keep_note(None, note, receipt)

    def keep_note(
        self,
        place: int | None,
        note: Versioned,
        receipt: str | None = None,
        picks: Mapping[str, int | a.EntryKind] = {},
        cut: str | None = None,
    ) -> int:
        """Saves a new note, or a new state of the one at this place, and returns its place."""
        old = None if place is None else self.note_at(place)
        if isinstance(note, SubjectNote):
            uid = note.uid if place is None else uid_at(self.note_at(place), place)
            pin_links(self.table, [replace(note, uid=uid)])
        place = self._store(place, note, receipt, cut)
        if isinstance(note, Write):
            Linking(self.policy, place).tie(old if isinstance(old, Write) else None, picks)
        return place

    def _store(
        self, place: int | None, note: Versioned, receipt: str | None, cut: str | None
    ) -> int:
        if place is None:
            self.policy.check_room()
            self.table.play(note, receipt)
            return self.table.game.position - 1
        old = self.note_at(place)
        if note == old:
            return place
        if note.is_blank and (cut or not old.is_blank):
            self._keep_cut(place, old if cut is None else replace(old, text=cut))
        elif len(note.rivals) > max(len(old.rivals), limits.MOST_VERSIONS - 1):
            raise IllegalMove(f"That has {limits.MOST_VERSIONS} versions. Choose among them first.")
        elif _length(note) > _length(old):  # in a full story, a note can still be cut down
            self.policy.check_room(adding_entry=False)
        if isinstance(old, Write) and _is_deleted_but_for_a_rival(old, note):
            deleted.keep(self.table, self.player, (place, {"text": old.text}))
        uid = "" if fixed_uid(old) else uid_at(old, place)
        self.table.amend(place, replace(note, uid=uid))
        return place

    def _keep_cut(self, place: int, note: Versioned) -> None:
        if not note.is_blank or note.rivals:
            deleted.keep_whole(self.table, self.player, {place: note})

    def check_may_change(self, note: Versioned, deleting: bool = False) -> None:
        others = [seat for seat in self.table.game.seats if seat not in self.player.seats]
        is_left_behind = self.table.setup.player_in(note.writer) is None
        if refusal := why_not_change(note, others, deleting and not is_left_behind):
            raise NotAllowed(refusal)

    def note_at(self, place: int) -> Versioned:
        note = entry_at(self.table.game, place)
        if not isinstance(note, Versioned):
            raise IllegalMove("There is no paragraph, entry or title at that place.")
        return note

    def _save_paragraph(self, action: a.SaveParagraph) -> int | None:
        if action.seat not in self.player.seats:
            raise NotAllowed("You can write only for your own witch.")
        receipt, text = self.player.receipt(action.id), action.text if action.text.strip() else ""
        # The receipt finds a paragraph whose first save was made, but never answered.
        place = self.table.place_of(receipt) if action.place is None else action.place
        uid = uid_of_draft(action.seat, action.id) if action.version else ""
        if place is None and (place := self._place_of(uid)) is None:
            return self._begin_paragraph(action, text, receipt, uid or new_uid())
        old = entry_at(self.table.game, place)
        if not isinstance(old, Write):
            raise IllegalMove("There is no paragraph at that place.")
        self.check_may_change(old)
        if action.version:
            new = with_version(old, "text", Version(text, action.version))
        else:
            new = saves.saved_over(old, "text", text, action.was)
        if not (text or new.is_blank or action.version):
            raise StaleMove("That paragraph has been changed elsewhere, so it was not deleted.")
        is_late = text not in (new.text, *new.other_wordings("text"))
        return self.keep_note(place, new, picks={} if is_late else action.links, cut=action.cut)

    def _place_of(self, uid: str) -> int | None:
        entries = enumerate(self.table.game.entries() if uid else ())
        return next((at for at, it in entries if isinstance(it, Write) and it.uid == uid), None)

    def _begin_paragraph(
        self, action: a.SaveParagraph, text: str, receipt: str, uid: str
    ) -> int | None:
        """An empty one is kept too if an earlier save of it may yet arrive."""
        earlier = [first_version(each).history for each in action.was if each.strip()]
        if not (text or action.version or earlier):
            return None
        history = action.version or next_version(text, earlier).history
        versions = {"text": history} if action.version or earlier else {}
        after, order = self.policy.pager.spot_for(action.after, action.seen)
        note = Write(action.seat, text, after, action.topic, order, versions=versions)
        place = self.keep_note(None, replace(note, uid=uid), receipt, action.links)
        if action.cut and not text:
            self._keep_cut(place, replace(note, text=action.cut))
        return place

    def _amend(self, action: a.Amend) -> None:
        old = entry_at(self.table.game, action.place)
        if not isinstance(old, SubjectNote | SceneTitle):
            raise IllegalMove(
                "There is no character or thread at that place, nor a place or title."
            )
        kept = {key: it for key, it in asdict(old).items() if key in _KEPT_UNLESS_GIVEN}
        card = {} if "about" in old.texts else {"card": getattr(old, "card", None)}
        mine = parse_entry(self.policy.rules, {**kept, **card, **action.move, "seat": old.seat})
        if type(mine) is not type(old) or not isinstance(mine, Versioned):
            raise IllegalMove("Only a note can be changed, and only for another of its kind.")
        self.check_may_change(old, deleting=mine.is_blank)
        was = asdict(old) | {
            key: tuple(it) if isinstance(it, list) else it for key, it in (action.was or {}).items()
        }
        seen = None if action.versions is None else saves.seen_by(action.versions, action.was or {})
        if mine.is_blank:
            if not (old.is_blank or saves.is_up_to_date(old, was, seen)):
                raise StaleMove("That has been changed elsewhere, so it was not deleted.")
            self._delete(action.place, old, seen or {})
            return
        if seen is None:
            new = saves.amended_over(old, mine, was)
        else:
            new = saves.amended_from(old, mine, seen, action.versions or {})
        if isinstance(new, Character) and isinstance(old, Character):
            if (bonded := with_its_bond(new, old, self.player.seats)) is None:
                raise NotAllowed("That is another witch's bond, so it is not yours to end.")
            new = bonded
        self.keep_note(action.place, saves.with_old_name(new, old))

    def _merge_entries(self, action: a.MergeEntries) -> int | None:
        """Returns the place of the entry that stays."""
        other = self._entry_at(action.place)
        if other.is_blank and other.merged_into:  # which a repeat finds
            place = self.policy.story().names.place_of(other.uid)
            if place is not None and (place == action.into or isinstance(action.into, str)):
                return place
        self.check_may_change(other, deleting=True)
        if isinstance(action.into, int):
            place, kept = action.into, self._entry_at(action.into)
            kept = replace(kept, uid=uid_at(kept, place))
        else:
            name = other.label[: limits.LONGEST_NAME]
            place, kept = None, KINDS[action.into](other.writer, name, uid=new_uid())
        if place == action.place:
            raise IllegalMove("An entry cannot be merged into itself.")
        if other.is_blank or kept.is_blank:
            raise StaleMove("That entry has been deleted from the story's lists.")
        self.check_may_change(kept)
        place = self.keep_note(place, absorbing(kept, other))
        self.keep_note(action.place, merged_away(other, kept))
        return place

    def _entry_at(self, place: int) -> Listed:
        if not isinstance(note := entry_at(self.table.game, place), Listed):
            raise IllegalMove("There is no character, place or thread at that place.")
        return note

    def _delete(self, place: int, note: Versioned, seen: Mapping[str, History] = {}) -> None:
        if not note.is_blank:
            self.keep_note(place, erased(note, seen))
        if isinstance(note, SceneTitle):  # an older record may have a title from before that one
            earlier = notes_by_uid(self.table.game.entries(), SceneTitle).get(fixed_uid(note))
            if earlier and not earlier[1].is_blank:
                self._delete(*earlier)

    def _choose(self, action: a.Choose) -> None:
        old = self.note_at(action.place)
        if action.key not in old.texts:
            raise IllegalMove("That note has no such text.")
        wordings = wordings_of(old, action.key)
        if len(wordings) == 1:
            return
        if not all(includes(action.seen, each) for each in versions_of(old, action.key)):
            raise StaleMove("That has been changed again elsewhere. Look at it once more.")
        texts = [each.value for each in wordings]
        if action.keep is not None and action.keep not in range(len(texts)):
            raise IllegalMove(f"That has only {len(texts)} versions.")
        between = "\n\n" if isinstance(old, Write) or action.key == "about" else " / "
        text = between.join(filter(None, texts)) if action.keep is None else texts[action.keep]
        new = with_version(old, action.key, next_version(text, (it.history for it in wordings)))
        self.check_may_change(old, deleting=new.is_blank)
        if not new.is_blank and action.keep is not None:
            for dropped in filter(None, (each for each in texts if each != text)):
                deleted.keep(self.table, self.player, (action.place, {action.key: dropped}))
        self.keep_note(action.place, erased(old) if new.is_blank else self._checked(new))

    def _bring_back(self, item: str) -> int:
        """If something has been written there since, the two become versions of one note."""
        found = deleted.take(self.table, self.player, item)
        place, old = found.place, self.note_at(found.place)
        if isinstance(old, Title):  # of which only the last counts
            place, old = notes_by_uid(self.table.game.entries(), Title)[fixed_uid(old)]
        note = old
        self.check_may_change(old)
        for key, value in found.values.items():
            if key in old.texts:
                note = saves.beside(note, key, value) if value else note
            elif old.is_blank and key in old.versioned_keys():
                note = revised(note, {key: tuple(value) if key in old.lists else value})
        if note.is_blank:
            raise IllegalMove(
                "That was part of an entry that is deleted. Bring the entry back first."
            )
        if isinstance(note, Write):
            note = replace(note, links=found.values.get("links", {}) | note.links)
        return self.keep_note(place, note)

    def _checked(self, note: Versioned) -> Versioned:
        try:
            parse_entry(self.policy.rules, msgspec.to_builtins(note))
        except MalformedMove as error:
            raise IllegalMove(f"Together they are too long, so keep one. {error}") from None
        return note


def _is_deleted_but_for_a_rival(old: Write, new: Versioned) -> bool:
    before, after = ({each.value for each in versions_of(it, "text")} for it in (old, new))
    return not new.is_blank and "" in after - before and old.text not in after


def _length(note: Versioned) -> int:
    """How much a note says, apart from its histories."""
    values = [getattr(note, key) for key in note.versioned_keys()]
    return len(msgspec.json.encode([values, [each.text for each in note.rivals]]))
