"""The options of a story. The defaults are frozen: stored records rely on them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from witchtable.games.shroud.sizes import MOST_WITCHES


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    witches: Annotated[int, Meta(ge=1, le=MOST_WITCHES)] = 1
    personal_suit: Literal["rolls", "every_draw"] = "rolls"
    swap: Literal["current", "lasting"] = "current"
    injury: Literal["matched", "new_die"] = "matched"
    reshuffle: Literal["visions", "scene"] = "visions"
