"""`witchtable replay`, as docs/records.md fixes it."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from witchtable.cli.output import complain, print_json
from witchtable.core.errors import BadRecord, NoSuchSeat
from witchtable.core.words import harmless, one_line

if TYPE_CHECKING:
    from witchtable.core.game import Game
    from witchtable.core.rules import Viewer


def replay(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Game records.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one line of JSON for each file.")
    ] = False,
    seat: Annotated[
        str | None,
        typer.Option(metavar="N|spectator", help="Tell only what this seat may know."),
    ] = None,
) -> None:
    """Check game records, and tell them in words or as JSON."""
    from witchtable.core.catalogue import load

    viewer, failed = _viewer(seat), False
    for path in files:
        try:
            game = load(path)
            if as_json:
                print_json(game.summary() if viewer is None else game.sight(viewer))
            else:
                _tell(game, viewer, heading=path if len(files) > 1 else None)
        except (BadRecord, NoSuchSeat) as error:
            failed = True
            if as_json:
                print_json({"error": one_line(str(error)), "move": getattr(error, "move", None)})
            else:
                complain(f"{path}: {error}")
    raise typer.Exit(int(failed))


def _viewer(seat: str | None) -> "Viewer | None":
    if seat is None:
        return None
    if seat.lower() == "spectator":
        return "spectator"
    try:
        return int(seat)
    except ValueError:
        raise typer.BadParameter(
            "give a seat's number, or spectator", param_hint="--seat"
        ) from None


def _tell(game: "Game[Any]", viewer: "Viewer | None", heading: str | None) -> None:
    from witchtable.core.game import rules_in

    rules = rules_in(game)
    if viewer is None:
        story = [rules.narrate(event, "spectator") for event in game.events()]
    else:
        story = game.story(viewer)
    lines = [rules.title, "", *story, "", f"{game.status}."]
    if isinstance(viewer, int) and (prompt := game.prompt(viewer)):
        lines.append(f"Your move: {prompt.question}")
    print(harmless("\n".join([f"== {one_line(heading)} ==", *lines, ""] if heading else lines)))
