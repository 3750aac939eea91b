"""Choices made at random for a player who would rather roll a witch than pick one."""

import random

from witchtable.shroud.moves import Create
from witchtable.shroud.traits import NAMES, TRAIT_LISTS, Traits
from witchtable.shroud.view import View


def rolled_name(view: View, rng: random.Random) -> str:
    taken = {witch.name for witch in view.witches}
    return rng.choice([name for name in NAMES if name not in taken])


def rolled_witch(view: View, seat: int, rng: random.Random) -> Create:
    traits = Traits(*(rng.choice(trait.words) for trait in TRAIT_LISTS.values()))
    return Create(seat, rolled_name(view, rng), traits)
