"""Looking back on a game of Covens: its chart, the Hunter's odds, and where it turned."""

from collections.abc import Callable
from typing import Any

from witchtable.core import limits
from witchtable.core.errors import BadRecord
from witchtable.core.game import Game
from witchtable.games.covens.advice.review.conclusions import Review
from witchtable.games.covens.advice.review.drafts import Draft, worked_on
from witchtable.games.covens.rules.engine import COVENS

__all__ = ["Review", "check_reviewable", "review"]


def review(game: Game[Any], advance: Callable[[int, int], None] = lambda *_: None) -> Review:
    """`advance` is told how many choices have been judged, and of how many."""
    check_reviewable(game)
    draft = Draft()
    while not (found := draft.finished()):
        draft = worked_on(draft, game)
        advance(len(draft.verdicts), len(draft.places))
    return found


def check_reviewable(game: Game[Any]) -> None:
    if game.name != COVENS.name:
        raise BadRecord(
            f"That is a story. Only a game of {COVENS.title} can be reviewed. "
            'Use "Open a story from its file", on the home page.'
        )
    if game.view("spectator").phase == "setup":
        raise BadRecord("That game has not begun, so there is nothing to review.")
    if game.position > (most := limits.MOST_REVIEWED_MOVES):
        raise BadRecord(f"That game is too long to review: the limit is {most:,} moves.")
