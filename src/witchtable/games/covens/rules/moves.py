"""The moves, named and keyed exactly as records hold them."""

from msgspec.structs import force_setattr

from witchtable.core.rules import Entry
from witchtable.games.covens.rules.cards import Card
from witchtable.games.covens.rules.spells import spell_key


class Draw(Entry, frozen=True, tag="draw"):
    card: Card


class Reveal(Entry, frozen=True, tag="reveal"):
    card: Card


class Cast(Entry, frozen=True, tag="cast"):
    seat: int
    spell: str

    def __post_init__(self) -> None:
        force_setattr(self, "spell", spell_key(self.spell))


class Nominate(Entry, frozen=True, tag="nominate"):
    seat: int
    first: int


class Deal(Entry, frozen=True, tag="deal"):
    seat: int
    card: Card
    to: int


class Give(Entry, frozen=True, tag="give"):
    seat: int
    card: Card
    to: int


class Ask(Entry, frozen=True, tag="ask"):
    seat: int
    town: int


class Answer(Entry, frozen=True, tag="answer"):
    seat: int
    card: Card


class More(Entry, frozen=True, tag="more"):
    seat: int
    card: Card


class Done(Entry, frozen=True, tag="done"):
    seat: int


class Swap(Entry, frozen=True, tag="swap"):
    seat: int
    card: Card


class Hunt(Entry, frozen=True, tag="hunt"):
    seat: int
    town: int


class Rehome(Entry, frozen=True, tag="rehome"):
    seat: int
    to: int


MOVES = (Draw, Reveal, Cast, Nominate, Deal, Give, Ask, Answer, More, Done, Swap, Hunt, Rehome)
