"""The `witchtable` command. Heavy imports stay inside the commands, so that help is instant."""

import os
import sys
from typing import Annotated

import typer

from witchtable.cli import (
    backup,
    export,
    owner_link,
    play,
    replay,
    review,
    rulings,
    saves,
    serve,
    simulate,
)
from witchtable.cli.output import complain
from witchtable.cli.streams import prepare_streams
from witchtable.core.errors import WitchtableError

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,  # Rich's help pages take longer to import than all the rest
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve.serve)
app.add_typer(play.app, name="play")
app.command()(play.resume)
app.command()(saves.saves)
app.command()(saves.record)
app.command()(saves.delete)
app.command()(saves.bring_back)
app.command()(saves.seat_link)
app.command()(owner_link.owner_link)
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(replay.replay)
app.command()(review.review)
app.command()(export.export)
app.add_typer(simulate.app, name="simulate")
app.command()(rulings.rulings)


@app.callback(invoke_without_command=True)
def witchtable(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Two tabletop games about witches: Curses & Covens, and A Death Shroud on the World Entire.

    With no command, it opens them in your browser.
    """
    if version:
        from importlib import metadata

        print(f"Witchtable {metadata.version('witchtable')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.as_if_typed(context)


def main() -> None:
    prepare_streams()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on small arrays, more threads only spin
    try:
        app(prog_name="witchtable")
    except WitchtableError as error:
        complain(str(error))
        sys.exit(1)
