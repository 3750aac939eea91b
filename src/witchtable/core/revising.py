"""Changing and merging the notes that have versions. Each key of a note has its own history."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from witchtable.core.notes import Rival, Versioned
from witchtable.core.versions import (
    History,
    Version,
    first_version,
    implied_version,
    includes,
    joined,
    next_version,
    source_of,
    standing,
)

N = TypeVar("N", bound=Versioned)


def uid_at(note: Versioned, place: int) -> str:
    """A note's identity. One that was stored without any is known by its place and its words."""
    return note.uid or f"{place}-{source_of(getattr(note, note.texts[0]) if note.texts else '')}"


def versions_of(note: Versioned, key: str) -> list[Version]:
    """The version that the note shows, and then its rivals."""
    value = getattr(note, key)
    shown = Version(value, note.versions[key]) if key in note.versions else first_version(value)
    return [shown, *(Version(it.text, it.history) for it in note.rivals if it.key == key)]


def wordings_of(note: Versioned, key: str) -> list[Version]:
    """The same as a writer sees them: versions that read alike are one."""
    alike: dict[Any, list[Version]] = {}
    for version in versions_of(note, key):
        alike.setdefault(version.value, []).append(version)
    return [Version(value, joined(it.history for it in each)) for value, each in alike.items()]


def with_versions(note: N, key: str, versions: Iterable[Version]) -> N:
    """The note with whichever of these versions stand, in place of its own for that key."""
    # Words come before a deletion, so that they stay in sight until the writer has chosen.
    shown, *others = sorted(standing(versions), key=lambda each: not str(each.value).strip())
    if others and key not in note.texts:
        shown = shown._replace(history=joined(each.history for each in (shown, *others)))
    if others and key in note.lists:
        items = sorted({item for each in (shown, *others) for item in each.value})
        shown = shown._replace(value=tuple(items[: note.lists[key]]))
    histories = {**note.versions, key: shown.history}
    if shown == first_version(shown.value):
        del histories[key]
    rivals = [each for each in note.rivals if each.key != key]
    if key in note.texts:
        rivals += (Rival(key, *each) for each in others)
    rivals.sort(key=lambda each: each.key)
    return replace(note, **{key: shown.value}, versions=histories, rivals=tuple(rivals))


def with_version(note: N, key: str, version: Version) -> N:
    return with_versions(note, key, [*versions_of(note, key), version])


def revised(note: N, values: Mapping[str, Any]) -> N:
    """The note with these values in place of those that it shows. Rivals stay."""
    for key, value in values.items():
        note = with_version(note, key, next_version(value, [wordings_of(note, key)[0].history]))
    return note


def erased(note: N, on_their_way: Mapping[str, History] = {}) -> N:
    """The note with nothing left in it but the histories, which keep it deleted in a merge."""
    defaults = _defaults_of(type(note))
    for key in note.versioned_keys():
        blank = "" if key in note.texts else defaults[key]
        histories = (on_their_way.get(key, {}), *(it.history for it in versions_of(note, key)))
        note = with_versions(note, key, [next_version(blank, histories)])
    return note


@cache
def _defaults_of(kind: type[Versioned]) -> dict[str, Any]:
    return {field.name: field.default for field in msgspec.structs.fields(kind)}


def restored(deleted: N, was: N) -> N:
    """A deleted note with the values that it had. Every copy that does this gets the same."""
    for key in deleted.versioned_keys():
        history = joined(it.history for it in versions_of(deleted, key))
        deleted = with_version(deleted, key, implied_version(getattr(was, key), history))
    return deleted


def merged(one: N, other: N) -> N:
    """One note from two copies of it. It comes to the same in either order, and however often."""
    if one.is_blank != other.is_blank and len(one.versioned_keys()) > 1:
        # A deletion wipes every key, so a change to any one of them must bring back them all.
        kept, deleted = (other, one) if one.is_blank else (one, other)
        return deleted if has_seen(deleted, kept) else kept
    note = one
    for key in one.versioned_keys():
        note = with_versions(note, key, [*versions_of(one, key), *versions_of(other, key)])
    return note.completed_from(one, other)


def has_seen(note: Versioned, other: Versioned) -> bool:
    """Whether a note has, or has replaced, every version that is in the other."""
    return all(
        any(includes(own.history, version) for own in versions_of(note, key))
        for key in note.versioned_keys()
        for version in versions_of(other, key)
    )


def following(old: N, new: N) -> N:
    """A note that was given with no identity, as the next version of the old one."""
    values = {key: getattr(new, key) for key in old.versioned_keys()}
    changes = {key: value for key, value in values.items() if value != getattr(old, key)}
    kept = erased(old) if new.is_blank else revised(old, changes)
    return replace(new, **{key: getattr(kept, key) for key in (*values, *old.bookkeeping)})
