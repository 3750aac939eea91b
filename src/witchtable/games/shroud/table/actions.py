"""What can be done in a story, besides moves."""

from typing import Annotated, Any

from msgspec import Meta

from witchtable.core.notes import Name, Paragraph
from witchtable.tables.actions import Action, Answer, ClientId


class SaveParagraph(Action, frozen=True, tag="paragraph"):
    """Write, change or (with no text) erase a paragraph.

    If it has been changed elsewhere meanwhile, both versions are kept, and the answer's `place`
    is that of the new one.
    """

    id: ClientId
    seat: int
    text: Paragraph
    place: Annotated[int | None, Meta(description="That of the paragraph to change.")] = None
    was: Annotated[tuple[str, ...], Meta(description="The texts that you mean to replace.")] = ()
    after: Annotated[int | None, Meta(description="For a new one that is not to come last.")] = None
    topic: Annotated[Name, Meta(description="For a new one: what it answers.")] = ""


class Amend(Action, frozen=True, tag="amend"):
    """Replace a character, a place, a thread or a scene's title. A blank one is erased.

    A name that is changed is kept among the `aliases`, so that the prose still links to it.
    """

    place: int
    move: dict[str, Any]
    was: Annotated[
        dict[str, Any] | None,
        Meta(description="The note as you saw it, so that others' changes since are kept too."),
    ] = None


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


ACTIONS = (Rejoin, SaveParagraph, Amend, TakeBackMove, PutBackMove, Redraw, RollWitch, EnterChance)
