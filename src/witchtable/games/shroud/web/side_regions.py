"""What the regions round the journal are drawn from."""

from msgspec import Struct

from witchtable.games.shroud.journal.contests import Contest
from witchtable.games.shroud.journal.memory import Vision
from witchtable.games.shroud.journal.story import SceneMark
from witchtable.games.shroud.rules.notes import SceneTitled, Threaded
from witchtable.games.shroud.rules.options import Options
from witchtable.games.shroud.rules.view import View, WitchView
from witchtable.tables.snapshot import SeatInfo
from witchtable.web.drawing.table_page import Links


class Strip(Struct, frozen=True):
    view: View
    witch: WitchView


class Sheet(Struct, frozen=True):
    view: View
    witch: WitchView
    visions: tuple[tuple[Vision, ...], ...]
    """By seat."""
    seats: tuple[SeatInfo, ...]
    turn: int


class Recap(Struct, frozen=True):
    scene: SceneMark
    in_scene: bool
    last_words: str
    open_threads: tuple[tuple[int, Threaded], ...]
    threads: int
    visions: tuple[Vision, ...]


class Heading(Struct, frozen=True):
    title: str
    branch: str
    contests: tuple[Contest, ...]


class Unsettled(Struct, frozen=True):
    first: tuple[tuple[Contest, int | None], ...]
    """Each with the place at which it is shown, unless it titles a scene that was undone."""
    more: int


class Scenes(Struct, frozen=True):
    marks: tuple[SceneMark, ...]
    on_this_page: frozenset[int]
    """By number."""
    waiting_titles: tuple[SceneTitled, ...] = ()
    """Those of scenes that have been undone."""


class Readers(Struct, frozen=True):
    """Who has agreed to a read-only link, and who has not, by name. The viewer is "you"."""

    agreed: tuple[str, ...]
    awaited: tuple[str, ...]
    you_agreed: bool

    @property
    def has_company(self) -> bool:
        return len(self.agreed) + len(self.awaited) > 1


class Settings(Struct, frozen=True, kw_only=True):
    seat: int | None
    """None for a reader."""
    title: str
    left_out: tuple[str, ...]
    closed: bool
    options: Options
    real_dice: bool
    has_free_seats: bool
    readers: Readers
    links: Links
