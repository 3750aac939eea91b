"""Chooses the questions that are shown above the journal's text box, one at a time."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from witchtable.games.shroud.journal import topics
from witchtable.games.shroud.journal.memory import Memory, Vision
from witchtable.games.shroud.journal.moments import Moment
from witchtable.games.shroud.rules import events as e
from witchtable.games.shroud.rules.view import View, WitchView

_CHOICES = (e.SceneOpened, e.Questioned, e.RollDeclared)


class Invitation(Struct, frozen=True):
    topic: str
    asks: str
    hint: str
    is_due: bool
    """One that is not stays on show only while it is being answered."""


EPILOGUE = Invitation(
    topics.EPILOGUE,
    "An epilogue: what comes after?",
    "A year on, or the next morning. Who is left, and what do they keep?",
    is_due=True,
)


def invitations(
    view: View,
    witch: WitchView,
    visions: Sequence[Vision],
    moments: Sequence[Moment],
    memory: Memory,
) -> Iterator[Invitation]:
    """For a story that is being played."""
    at_rest = view.acting is None
    if not view.scene:
        for topic, (asks, hint) in topics.OPENING.items():
            yield Invitation(topic, asks, hint, at_rest and not memory.written_on(topic))
    choices = (it.place for it in reversed(moments) if isinstance(it.events[0][1], _CHOICES))
    since = next(choices, 0)
    for vision in visions:
        if vision.place > since:
            hint = f"{vision.drawn.meaning}: an image will do. You will see it when it comes true."
            asks, is_due = f"What does {witch.name} foresee?", at_rest and not vision.is_told
            yield Invitation(topics.vision(vision.place), asks, hint, is_due)
