"""What the question in hand and the bar, at the foot of the journal, are drawn from."""

from msgspec import Struct

from witchtable.core.rules import Entry
from witchtable.games.shroud.journal.memory import Vision
from witchtable.games.shroud.journal.moments import Moment
from witchtable.games.shroud.rules.events import Questioned, RollDeclared
from witchtable.games.shroud.rules.view import View, WitchView
from witchtable.tables.snapshot import SeatInfo, SeatSight
from witchtable.web.drawing.table_page import Links


class PromptPanel(Struct, frozen=True, kw_only=True):
    sight: SeatSight
    sets_off: tuple[tuple[str, ...], ...]
    """For each of the sight's moves, the pools that it is sure to trigger."""
    view: View
    witch: WitchView
    own_seats: tuple[int, ...]
    awaited: SeatInfo | None
    links: Links
    book: str
    read_on: int | None
    """Where the journal's next page begins, unless this is the last."""
    closed: bool
    in_lesson: bool
    left_out: tuple[str, ...]
    to_come: tuple[str, ...]
    bonds: tuple[str, ...]
    visions: tuple[Vision, ...]
    """Only while one is about to come true."""
    undo: str | None
    undone_words: str
    redo: str | None
    undone_roll: Entry | None
    """The roll's tray begins as it was for this one."""

    def offered(self, name: str) -> list[tuple[Entry, tuple[str, ...]]]:
        """The moves of one kind, each with the pools that it would set off."""
        sets_off = self.sets_off or [()] * len(self.sight.moves)
        offers = zip(self.sight.moves, sets_off, strict=True)
        return [offer for offer in offers if offer[0].__struct_config__.tag == name]


def latest_words(moments: list[Moment]) -> str:
    """What was typed for the last roll or question, which an undo gives back."""
    for moment in reversed(moments):
        for _, event in reversed(moment.events):
            if isinstance(event, RollDeclared | Questioned):
                return event.roll.want if isinstance(event, RollDeclared) else event.question
    return ""
