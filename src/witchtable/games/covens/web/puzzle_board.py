"""A puzzle's table: what each place began Travel with, and each move. Nothing is deduced."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from witchtable.games.covens.knowledge.memory import Memory
from witchtable.games.covens.knowledge.movements import joined
from witchtable.games.covens.knowledge.rounds import Round
from witchtable.games.covens.rules.cards import KINDS, Card
from witchtable.games.covens.rules.view import View
from witchtable.games.covens.web.board import Board, Places, Tokens
from witchtable.tables.snapshot import SeatInfo


def puzzle_places(view: View, seen: Round, seats: Sequence[SeatInfo]) -> Places:
    moves_alone = Memory(
        seen.shown, dict.fromkeys((*seen.towns, "woods"), ()), joined(seen.movements)
    )
    cast = tuple(slot for slot in view.tiles if slot.active)
    places = Board(replace(view, tiles=cast), seats, moves_alone).places()
    for town in seen.towns:
        macro, drawn = places[f"town-{town}"]
        began = _tokens((*seen.shown[town - 1], *seen.arrivals(town)))
        places[f"town-{town}"] = (macro, replace(drawn, tokens=began, note=None))
    return places | {"woods": ("woods", None, _tokens([seen.woods_at_census()]), False)}


def _tokens(cards: Iterable[Card | None]) -> Tokens:
    copies = Counter(cards)
    return (("seen", tuple((card, copies[card]) for card in (*KINDS, None) if copies[card])),)
