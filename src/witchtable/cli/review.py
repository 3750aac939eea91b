"""`witchtable review`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from witchtable.cli.output import print_json
from witchtable.cli.progress import progress_bar
from witchtable.core.errors import BadRecord
from witchtable.core.words import harmless, sentence

if TYPE_CHECKING:
    from witchtable.core.game import Game
    from witchtable.lab.review import Review
    from witchtable.lab.review.verdicts import Verdict

_BAR = 20


def review(
    record: Annotated[str, typer.Argument(metavar="RECORD", help="A game of Curses & Covens.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Look back on a game: who stood to win, the Hunter's odds, and where it turned."""
    from witchtable.games import load
    from witchtable.lab import review as reviewing

    try:
        game = load(record)
        with progress_bar() as update:
            found = reviewing.review(game, lambda done, of: update(completed=done, total=of))
    except BadRecord as error:
        raise BadRecord(f"{record}: {error}") from None
    if as_json:
        print_json(found)
    else:
        print(harmless("\n".join([*_steps(game, found), *_conclusions(game, found)])))


def _steps(game: "Game[Any]", found: "Review") -> list[str]:
    from witchtable.covens.rules import COVENS

    lines = ["The towns' chance to win after each step, and what moved it", ""]
    hunts, timeline = {hunt.place: hunt for hunt in found.hunts}, game.timeline()
    for step in found.steps:
        if hunt := hunts.get(step.end - 1):
            lines += _odds(hunt)
        events = (event for place, event in timeline if step.start <= place < step.end)
        first, *rest = "\n".join(COVENS.narrate(each, "spectator") for each in events).split("\n")
        bar = "#" * round(step.chance * _BAR)
        figures = f"{bar:.<{_BAR}}{step.chance:>5.0%} {step.change * 100:>+4.0f} {step.cause:<7}"
        lines += [figures + first, *(" " * len(figures) + line for line in rest)]
    return lines


def _odds(hunt: "Verdict") -> list[str]:
    kinds = "".join(f"{kind:>10}" for kind in hunt.odds[0].reveals)
    rows = [
        f"  Town {hand.town}" + "".join(f"{p:>10.0%}" for p in (*hand.reveals.values(), hand.coven))
        for hand in hunt.odds
    ]
    heading = "  What a hunt would turn up, as far as the Hunter could know:"
    return ["", heading, f"{'':<8}{kinds}{'a coven':>10}", *rows, ""]


def _conclusions(game: "Game[Any]", found: "Review") -> list[str]:
    from witchtable.covens.seats import seat_name

    lines = ["", f"{game.status}.", found.verdict, "", "Turning points"]
    rounds = {step.end - 1: step.round for step in found.steps}
    for point in found.turning_points:
        lines += [
            f"  Round {rounds[point.place]}, {sentence(seat_name(point.seat))}: {point.played}.",
            f"    Better by {point.cost * 100:.0f} points: {point.better}. {point.why}",
        ]
    return lines if found.turning_points else [*lines, "  None: no choice was clearly a mistake."]
