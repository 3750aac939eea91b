"""What a story's templates need that never changes. They have all this as `shroud`."""
# ruff: noqa: F401

from typing import get_args

from markupsafe import Markup

from witchtable.shroud import guide, topics
from witchtable.shroud.correction import figure_name, figure_of, figure_range
from witchtable.shroud.gist import gist_of
from witchtable.shroud.moves import Figure
from witchtable.shroud.narration import narrate
from witchtable.shroud.odds import odds
from witchtable.shroud.oracle import ORACLE
from witchtable.shroud.prose import Pass, prose_html
from witchtable.shroud.questions import QUESTIONS
from witchtable.shroud.scene import SCENE_CARDS
from witchtable.shroud.sizes import MOST_WITCHES
from witchtable.shroud.themes import THEMES, fit_for, trait_words
from witchtable.shroud.traits import NAMES, TRAIT_LISTS
from witchtable.shroud.witch import MOST_FUEL, POOLS, STARTING_VALUES

FIGURES = [(each, figure_name(each), figure_range(each)) for each in get_args(Figure)]


def prose(text: str, *passes: Pass) -> Markup:
    return Markup(prose_html(text, *passes))
