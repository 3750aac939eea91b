"""What `cunning` would do in a person's seat, knowing only what that person may know."""

from itertools import islice

from msgspec import Struct

from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.games.covens.rules.move_names import move_name
from witchtable.games.covens.rules.names import BY_NUMBER, Names
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.view import View

_MOST_REASONS = 2


class Hint(Struct, frozen=True):
    move: Entry
    advice: str
    reason: str
    """Short enough for a child. It never says what the other side knows, which is seldom sure."""


def hint(sight: Sight[View], names: Names = BY_NUMBER) -> Hint:
    """The same each time that it is asked for."""
    # Only now, since they import NumPy.
    from witchtable.games.covens.advice.hunter_reasons import hunters_reasons
    from witchtable.games.covens.advice.town_reasons import towns_reasons
    from witchtable.games.covens.bots.cunning.opinions import favourite_move

    move, view = favourite_move(sight), sight.view
    advice = f"{move_name(move, view, names)}."
    if len(sight.moves) == 1:
        return Hint(move, advice, "It is the only move there is.")
    reasons = hunters_reasons if view.viewer == HUNTER else towns_reasons
    # The seat that is advised is "you", even if its player has several.
    found = reasons(sight, move, Names(names.given, view.viewer))
    return Hint(move, advice, " ".join(islice(found, _MOST_REASONS)))
