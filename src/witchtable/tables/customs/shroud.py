"""Hosting Death Shroud."""

from witchtable.core.rules import Entry
from witchtable.shroud.view import View
from witchtable.tables.customs.base import Customs
from witchtable.tables.setup import Player


class ShroudCustoms(Customs[View]):
    has_bots = False
    is_private = True

    def seat_name(self, seat: int) -> str:
        return f"witch {seat + 1}"

    def turn(self, seat: int) -> int:
        return self.table.rule_moves

    def play(self, player: Player, entry: Entry, receipt: str | None) -> None:
        self.table.play(entry, receipt)
