"""`witchtable export`."""

from typing import Annotated, Literal

import typer

from witchtable.cli.output import write_document
from witchtable.cli.parameters import Database, Output, Record, check_spares, open_record
from witchtable.core.errors import BadFile, BadRecord


def export(
    context: typer.Context,
    record: Record,
    form: Annotated[
        Literal["markdown", "html", "lonelog", "obsidian"],
        typer.Option("--as", case_sensitive=False, help="The format to write."),
    ],
    fiction_only: Annotated[
        bool, typer.Option("--fiction-only", help="Keep only the title, scenes and prose.")
    ] = False,
    output: Output = None,
    database: Database = None,
) -> None:
    """Write a Death Shroud story as Markdown, a web page, Lonelog or an Obsidian folder."""
    from witchtable.core.files import write_bytes
    from witchtable.games.shroud import exports
    from witchtable.games.shroud.web.art import oracle_svg

    game, source = open_record(context, record, database)
    check_spares(output, source, "the story itself is")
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
