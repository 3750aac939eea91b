"""How each game is hosted: pacing, talk and who may do what, none of which is a rule."""

from typing import Any

from witchtable.tables.customs.base import Customs
from witchtable.tables.customs.covens import CovensCustoms
from witchtable.tables.customs.shroud import ShroudCustoms
from witchtable.tables.table import Table

_CUSTOMS: dict[str, type[Customs[Any]]] = {"covens": CovensCustoms, "shroud": ShroudCustoms}


def customs_at(table: Table[Any]) -> Customs[Any]:
    return _CUSTOMS[table.game.name](table)
