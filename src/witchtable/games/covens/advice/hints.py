"""What `cunning` would do in a person's seat, knowing only what that person may know."""

from msgspec import Struct

from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.games.covens.advice.wording.hints import told
from witchtable.games.covens.rules.move_names import move_name
from witchtable.games.covens.rules.view import View


class Hint(Struct, frozen=True):
    move: Entry
    advice: str
    reason: str


def hint(sight: Sight[View]) -> Hint:
    """The same each time that it is asked for."""
    # Only now, since it imports NumPy.
    from witchtable.games.covens.advice.hint_reasons import advised

    move, claims = advised(sight)
    return Hint(move, f"{move_name(move, sight.view)}.", told(claims, sight.view))
