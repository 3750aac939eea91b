"""`witchtable export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from witchtable.cli.output import write_document
from witchtable.cli.parameters import Database, open_saves
from witchtable.core.errors import BadFile, BadRecord

if TYPE_CHECKING:
    from witchtable.core.game import Game


def export(
    context: typer.Context,
    record: Annotated[
        str, typer.Argument(metavar="RECORD", help="A record file, or a saved game's number.")
    ],
    form: Annotated[
        Literal["markdown", "html", "lonelog", "obsidian"],
        typer.Option("--as", case_sensitive=False, help="The format to write."),
    ],
    fiction_only: Annotated[
        bool, typer.Option("--fiction-only", help="Keep only the title, scenes and prose.")
    ] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write it to this file.")
    ] = None,
    database: Database = None,
) -> None:
    """Write a Death Shroud story as Markdown, a web page, Lonelog or an Obsidian folder."""
    from witchtable.core.files import write_bytes
    from witchtable.games.shroud import exports
    from witchtable.games.shroud.web.art import oracle_svg

    game, source = _open(context, record, database)
    if output and _same_file(output, source):
        raise BadFile(f"{output} is where the story itself is kept. Give -o another file.")
    if game.name != "shroud":
        cause = "This is Curses & Covens, and only a Death Shroud story can be exported."
        raise BadRecord(f"{record}: {cause}")
    if form != "obsidian":
        text = exports.export(game, form, fiction_only=fiction_only, art=oracle_svg)
        write_document(text, output)
    elif output:
        write_bytes(output, exports.export_folder(game, fiction_only=fiction_only))
    else:
        raise BadFile("An Obsidian folder is a zip file. Name it with -o, as in -o story.zip.")


def _open(context: typer.Context, record: str, database: str | None) -> tuple["Game[Any]", Path]:
    """The game, and the file that holds it."""
    from witchtable.core.catalogue import load

    number = record[:20]  # longer than any game's, and short enough for a file's name
    if record.isdecimal() and not Path(number).is_file():
        store = open_saves(context, database)
        return store.read(int(number)).replay(), store.sql.database.path
    try:
        return load(record), Path(record)
    except BadRecord as error:
        raise BadRecord(f"{record}: {error}") from None


def _same_file(output: Path, source: Path) -> bool:
    try:
        return output.samefile(source)
    except OSError:
        return False
