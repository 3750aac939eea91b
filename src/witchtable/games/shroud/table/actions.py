"""What can be done in a story, besides moves."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field

from witchtable.core.notes import Name, Paragraph
from witchtable.core.versions import History, check_times
from witchtable.tables.actions import Action, Answer, ClientId

EntryKind = Literal["character", "place", "thread"]


class SaveParagraph(Action, frozen=True, tag="paragraph"):
    """Write, change or (with no text) erase a paragraph.

    If it has been changed elsewhere meanwhile, both versions are kept in it, for you to `choose`.
    """

    id: ClientId
    seat: int
    text: Paragraph
    place: Annotated[int | None, Meta(description="That of the paragraph to change.")] = None
    was: Annotated[tuple[str, ...], Meta(description="The texts that you mean to replace.")] = ()
    after: Annotated[int | None, Meta(description="For a new one that is not to come last.")] = None
    seen: Annotated[
        int | None, Meta(description="For a new one that may be late: the `position` at its start.")
    ] = None
    topic: Annotated[Name, Meta(description="For a new one: what it answers.")] = ""
    version: Annotated[
        History | None,
        Meta(description="In place of `was`: the history that you began from, with your own time."),
    ] = None
    cut: Annotated[
        Paragraph | None,
        Meta(description="For one that was rubbed out bit by bit: the words to keep in Deleted."),
    ] = None
    links: Annotated[
        dict[str, int | EntryKind],
        Meta(description="For a name as typed: its entry's place, or the kind of a new entry."),
    ] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_times([self.version or {}])


class Amend(Action, frozen=True, tag="amend"):
    """Replace a character, a place, a thread or a scene's title. A blank one is erased.

    A name that is changed is kept among the `aliases`, so that it can still be found.
    """

    place: int
    move: dict[str, Any]
    was: Annotated[
        dict[str, Any] | None,
        Meta(description="The note as you saw it, so that others' changes since are kept too."),
    ] = None
    versions: Annotated[
        dict[str, History] | None,
        Meta(description="Each key's history as you saw it, with your own time if you changed it."),
    ] = None

    def __post_init__(self) -> None:
        check_times((self.versions or {}).values())


class MergeEntries(Action, frozen=True, tag="merge_entries"):
    """Make one entry of two. The one at `place` is deleted, and its links lead to the other."""

    place: int
    into: Annotated[
        int | EntryKind, Meta(description="The place of the one that stays, or a new one's kind.")
    ]


class Choose(Action, frozen=True, tag="choose"):
    """Settle which version of a note's text stays. Those that you drop can be brought back."""

    place: int
    key: Annotated[Name, Meta(description="The text in question, such as `about`.")]
    seen: Annotated[History, Meta(description="The histories of all that you saw, put together.")]
    keep: Annotated[int | None, Meta(description="Counted from 0. With none, all are joined.")] = (
        None
    )


class BringBack(Action, frozen=True, tag="bring_back"):
    """Restore a paragraph or an entry that you deleted."""

    item: Annotated[Name, Meta(description="Its `id` in your `deleted`.")]


class EraseDeleted(Action, frozen=True, tag="erase"):
    """Erase for good a paragraph or an entry that you deleted, or with no `item`, all of them."""

    item: Name | None = None


class TakeBackMove(Answer, frozen=True, tag="undo"):
    """Undo your last choice with its dice and cards, or one real die or card. Writing stays."""


class PutBackMove(Answer, frozen=True, tag="redo"):
    """Redo what you last undid."""


class Redraw(Answer, frozen=True, tag="redraw"):
    """Put back one of the cards just drawn, and draw another."""

    place: int


class RollWitch(Answer, frozen=True, tag="roll_witch"):
    """Leave to chance whatever is still to be chosen for your witch."""


class EnterChance(Answer, frozen=True, tag="enter"):
    """A real die, card or three dice, as a person would type it. With none, the app picks."""

    typed: Annotated[str, Meta(max_length=100)] = ""


class Rejoin(Answer, frozen=True, tag="rejoin"):
    """In a story's lesson, undo whatever has left its path. Writing stays."""


ACTIONS = (
    *(SaveParagraph, Amend, MergeEntries, Choose, BringBack, EraseDeleted),
    *(Rejoin, TakeBackMove, PutBackMove, Redraw, RollWitch, EnterChance),
)
