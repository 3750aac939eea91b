"""Constants and helpers for a story's templates, which have them as `shroud`."""
# ruff: noqa: F401

from collections.abc import Iterable
from typing import get_args

from markupsafe import Markup

from witchtable.core.rules import Event
from witchtable.core.versions import joined
from witchtable.games.shroud.journal import topics
from witchtable.games.shroud.journal.differences import marked_prose, marked_words
from witchtable.games.shroud.journal.excerpts import first_words
from witchtable.games.shroud.journal.gist import gist_of
from witchtable.games.shroud.journal.prose import Pass, prose_html
from witchtable.games.shroud.journal.questions import QUESTIONS
from witchtable.games.shroud.rules import guide
from witchtable.games.shroud.rules.correction import figure_name, figure_of, figure_range
from witchtable.games.shroud.rules.moves import Figure
from witchtable.games.shroud.rules.narration import narrate
from witchtable.games.shroud.rules.oracle import ORACLE
from witchtable.games.shroud.rules.scene import SCENE_CARDS
from witchtable.games.shroud.rules.traits import NAMES, THEMES, TRAIT_LISTS, fit_for, trait_words
from witchtable.games.shroud.rules.witch import MOST_FUEL, POOLS, STARTING_VALUES
from witchtable.games.shroud.sizes import MOST_WITCHES
from witchtable.games.shroud.web.rolling import roll_choices

FIGURES = [(each, figure_name(each), figure_range(each)) for each in get_args(Figure)]


def prose(text: str, *passes: Pass) -> Markup:
    return Markup(prose_html(text, *passes))
