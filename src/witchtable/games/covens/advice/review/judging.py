"""Judging a choice by what its seat could know when it was made."""

from collections.abc import Iterable, Iterator

from witchtable.core.game import Game, Sight
from witchtable.core.rules import Entry, maker_of
from witchtable.games.covens.advice.chances import Chances
from witchtable.games.covens.advice.review.comparison import Comparison
from witchtable.games.covens.advice.review.conclusions import Verdict
from witchtable.games.covens.advice.review.voice import Voice, worth
from witchtable.games.covens.bots.cunning import town
from witchtable.games.covens.bots.cunning.appraisal import appraise
from witchtable.games.covens.bots.cunning.opinions import favourite_move
from witchtable.games.covens.rules.move_names import move_name
from witchtable.games.covens.rules.moves import Deal, Hunt, Nominate, Rehome
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.view import View


def judge(game: Game[View], places: Iterable[int]) -> Iterator[Verdict]:
    """In the record's order."""
    entries, then = game.entries(), game.rewound(0)
    for place in sorted(places):
        for entry in entries[then.position : place]:
            then.play(entry)
        move = entries[place]
        yield _verdict(place, move, then.sight(int(maker_of(move))))


def _verdict(place: int, move: Entry, sight: Sight[View]) -> Verdict:
    seat, played = int(sight.view.viewer), move_name(move, sight.view)
    rivals = _rivals(move, sight)
    if not (rivals or isinstance(move, Hunt)):
        return Verdict(place, seat, played, None, None, 0, [])
    known = Chances(sight)
    odds = known.hand_odds() if isinstance(move, Hunt) else []
    own, *chances = appraise(known.beliefs, [move, *rivals])
    gains = [own - chance if seat == HUNTER else chance - own for chance in chances]
    if (cost := round(max(gains, default=0), 4)) <= 0:
        return Verdict(place, seat, played, None, None, 0, odds)
    better = rivals[gains.index(max(gains))]
    claims = Comparison(known, move, better).reasons(max(gains))
    why = f"{Voice().reason(claims) or worth(cost)} {Voice().chains(claims)}".rstrip()
    return Verdict(place, seat, played, move_name(better, sight.view), why, cost, odds, claims)


def _rivals(move: Entry, sight: Sight[View]) -> list[Entry]:
    """Where no search is made, a move is faulted only if the policy would not make it either."""
    if isinstance(move, (Hunt, Rehome)):
        return [other for other in sight.moves if other != move]
    liked = [favourite_move(sight)] if isinstance(move, Deal) else town.move_mix(sight)[0]
    return [] if move in liked else [each for each in liked if not isinstance(each, Nominate)]
