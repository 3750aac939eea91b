"""`witchtable review`."""

from typing import Annotated

import typer

from witchtable.cli.output import print_json
from witchtable.cli.parameters import Database, Record, naming, open_record
from witchtable.cli.progress import progress_bar
from witchtable.core.words import harmless


def review(
    context: typer.Context,
    record: Record,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
    seat: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Tell it for this seat; 0 is the Hunter. By default, the towns."
        ),
    ] = None,
    database: Database = None,
) -> None:
    """Look back on a game: who stood to win, the Hunter's odds, and where it turned."""
    from witchtable.games.covens.advice import review as reviewing
    from witchtable.games.covens.terminal.review import review_text

    game, _ = open_record(context, record, database)
    with naming(record):
        reviewing.check_reviewable(game)
        if seat is not None:
            game.view(seat)  # which refuses one that the game lacks, before any work is done
        with progress_bar() as update:
            found = reviewing.review(game, lambda done, of: update(completed=done, total=of))
    if as_json:
        print_json(found)
    else:
        print(harmless(review_text(game, found, seat)))
