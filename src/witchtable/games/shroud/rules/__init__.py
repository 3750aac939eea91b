"""The rules, with a module for each phase, and their views, narration and rulings."""

from witchtable.games.shroud.rules.engine import SHROUD

RULES = (SHROUD,)
