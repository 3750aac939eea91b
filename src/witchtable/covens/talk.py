"""Table talk: free text, and plans in a form that bots can read. Neither binds anyone."""

from typing import Annotated, Literal

from msgspec import Meta

from witchtable.core.limits import LONGEST_REMARK
from witchtable.core.notes import Note
from witchtable.core.rules import Event
from witchtable.core.words import one_line
from witchtable.covens.cards import KINDS, SUITS, Card, card_name
from witchtable.covens.seats import HUNTER
from witchtable.covens.sizes import MOST_TOWNS
from witchtable.covens.view import View

PlanKind = Literal["gather", "hide", "first", "agree"]


class Said(Event, frozen=True, tag="said"):
    seat: int
    text: str


class Proposed(Event, frozen=True, tag="proposed"):
    seat: int
    plan: PlanKind
    card: Card | None
    town: int | None
    text: str


class Say(Note, frozen=True, tag="say"):
    text: Annotated[str, Meta(max_length=LONGEST_REMARK)]

    def as_event(self) -> Event:
        return Said(self.seat, one_line(self.text))


class Propose(Note, frozen=True, tag="propose"):
    plan: PlanKind
    card: Card | None = None
    town: Annotated[int, Meta(ge=1, le=MOST_TOWNS)] | None = None

    def __post_init__(self) -> None:
        if self.plan == "gather" and (self.card not in SUITS or self.town is None):
            raise ValueError("a plan to gather needs a suit as its `card`, and a `town`")
        if self.plan == "hide" and self.card is None:
            raise ValueError("a plan to hide needs a `card`")
        if self.plan == "first" and self.town is None:
            raise ValueError("a plan for who goes first needs a `town`")

    @property
    def text(self) -> str:
        town = "me" if self.town == self.seat else f"Town {self.town}"
        return {
            "gather": f"Send {self.card} witches to {town}.",
            "hide": f"I will hide {card_name(self.card)} in the woods.",
            "first": f"Let {town} go first.",
            "agree": "Agreed.",
        }[self.plan]

    def as_event(self) -> Event:
        return Proposed(self.seat, self.plan, self.card, self.town, self.text)


def may_talk(view: View) -> bool:
    """Towns talk at the Census, where the Hunter listens. Afterwards anyone may."""
    return view.phase == "over" or (view.phase == "census" and view.viewer != HUNTER)


def proposals(view: View, seat: int) -> list[Propose]:
    """The plans that make sense for a town at a Census."""
    towns = [town.seat for town in view.towns]
    return [
        *(Propose(seat, "gather", suit, town) for suit in SUITS for town in towns),
        *(Propose(seat, "hide", card) for card in KINDS if card in view.hand),
        *(Propose(seat, "first", town=town) for town in towns),
        Propose(seat, "agree"),
    ]
