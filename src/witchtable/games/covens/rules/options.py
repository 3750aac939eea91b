"""The options of a game. The defaults are frozen: stored records rely on them."""

from typing import Annotated

from msgspec import Meta, Struct

from witchtable.games.covens.rules.spells import SpellSet, check_names, tiles_of
from witchtable.games.covens.sizes import FEWEST_RITUALS, FEWEST_TOWNS, MOST_RITUALS, MOST_TOWNS


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    towns: Annotated[int, Meta(ge=FEWEST_TOWNS, le=MOST_TOWNS)] = 4
    rituals: Annotated[int, Meta(ge=FEWEST_RITUALS, le=MOST_RITUALS)] = 2
    spells: SpellSet = "house"

    def __post_init__(self) -> None:
        check_names(tiles_of(self.spells))
