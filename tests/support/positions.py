"""Games of Covens at the moments that bots and reviews are asked about."""

import witchtable
from tests.support.covens import play


def at_census(*hands, woods="folk", **options):
    game = witchtable.new_game("covens", towns=len(hands), **options)
    return play(game, f"draw {woods} {' '.join(hands)}")


def at_travel(hands, arrivals, hat, *talk, woods="folk"):
    game = at_census(*hands, woods=woods)
    for note in talk:
        game.play(note)
    nominations = (f"{town} nominate {hat}" for town in range(1, len(hands) + 1))
    return play(game, *nominations, f"draw {arrivals}")


def decisions(finished):
    """The same game before each choice in it, with the move that was made."""
    game = finished.rewound(0)
    for entry in finished.entries():
        if hasattr(entry, "seat") and entry in game.moves(entry.seat):
            yield game, entry
        game.play(entry)
