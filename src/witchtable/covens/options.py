"""The options of a game. The defaults are frozen: stored records rely on them."""

from typing import Annotated

from msgspec import Meta, Struct

from witchtable.covens.spells import SpellSet, check_names, tiles_of


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    towns: Annotated[int, Meta(ge=3, le=5)] = 4
    rituals: Annotated[int, Meta(ge=2, le=4)] = 2
    spells: SpellSet = "house"

    def __post_init__(self) -> None:
        check_names(tiles_of(self.spells))
