"""The rules, with a module for each phase, and their views, narration and rulings."""

from witchtable.games.covens.rules.engine import COVENS

RULES = (COVENS,)
