"""The moves, named and keyed exactly as records hold them."""

from typing import Annotated, Literal

from msgspec import Meta

from witchtable.core.notes import Name, Paragraph
from witchtable.core.rules import Entry
from witchtable.games.shroud.rules.oracle import Code
from witchtable.games.shroud.rules.traits import Traits
from witchtable.games.shroud.rules.witch import Feeding, Injury, Pool, Pools

Drive = Literal["poison", "need"]
Cure = Literal["time", "medicine", "witchery"]
Figure = Literal[
    "fuel", "prophecy", "poison", "need", "witchery",
    "starting_prophecy", "starting_poison", "starting_need", "starting_witchery",
    "injuries_poison", "injuries_need", "injuries_witchery",
]  # fmt: skip


class Die(Entry, frozen=True, tag="die"):
    value: Annotated[int, Meta(ge=1, le=6)]


class DrawCard(Entry, frozen=True, tag="card"):
    card: Code
    reversed: bool


class Create(Entry, frozen=True, tag="create"):
    seat: int
    name: Name
    traits: Traits


class Assign(Entry, frozen=True, tag="assign"):
    seat: int
    pools: Pools
    card: Code


class Scene(Entry, frozen=True, tag="scene"):
    seat: int


class Ask(Entry, frozen=True, tag="ask"):
    seat: int
    question: Paragraph = ""


class EndScene(Entry, frozen=True, tag="end_scene"):
    seat: int


class Roll(Entry, frozen=True, tag="roll"):
    seat: int
    drive: Drive | None
    skill: bool
    specialty: bool
    fuel: int
    wager: int
    want: Paragraph = ""


class Drain(Entry, frozen=True, tag="drain"):
    seat: int
    pool: Pool


class Trigger(Entry, frozen=True, tag="trigger"):
    seat: int
    pool: Pool


class Omen(Entry, frozen=True, tag="omen"):
    seat: int
    trigger: tuple[Pool, Pool]
    reset: Pool


class Act(Entry, frozen=True, tag="act"):
    seat: int
    pool: Pool
    feed: Feeding
    on: Name = ""
    """Whom it falls on."""
    off_page: bool = False


class Fulfil(Entry, frozen=True, tag="fulfil"):
    seat: int
    vision: Code | None
    swap: tuple[Pool, Pool] | None


class Feed(Entry, frozen=True, tag="feed"):
    seat: int
    feed: Feeding


class Heal(Entry, frozen=True, tag="heal"):
    seat: int
    injury: Injury
    by: Cure


class Correct(Entry, frozen=True, tag="correct"):
    """Legal at rest, but never offered: it is no part of the game."""

    seat: int
    figure: Figure
    value: int


class Recast(Entry, frozen=True, tag="recast"):
    """A new name or new traits, from now on. Like a correction, it is never offered."""

    seat: int
    name: Name
    traits: Traits


MOVES = (
    Die, DrawCard, Create, Assign, Scene, Ask, EndScene, Roll,
    Drain, Trigger, Omen, Act, Fulfil, Feed, Heal, Correct, Recast,
)  # fmt: skip
